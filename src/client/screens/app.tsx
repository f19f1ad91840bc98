import type { VNode } from "preact";
import { useEffect, useErrorBoundary, useState } from "preact/hooks";
import type { Catalogue } from "../../../shared/protocol/game-info.ts";
import { adminPlaceIn } from "../admin/routes.ts";
import type { Player, Server } from "../connection/index.ts";
import { replayKeyIn } from "../connection/recording.ts";
import { inspectedIn } from "../inspector/routes.ts";
import { AppContext, useApp } from "./app-context.ts";
import { ConnectionBanner } from "./common/connection-status.tsx";
import { Home } from "./home/home.tsx";
import { inPlayingOrder } from "./level-order.ts";
import { Join } from "./lobby/join.tsx";
import { Lobby } from "./lobby/lobby.tsx";
import { Watch } from "./lobby/watch.tsx";
import { Match } from "./match/match.tsx";
import { MatchNotifications } from "./notifications/match-notifications.tsx";
import { OpenMatch, openedIn } from "./notifications/open-match.tsx";
import { SharedReplay } from "./replay/replay.tsx";
import { fragmentFor, inviteIn, watchingIn } from "./routes.ts";
import { startSignIn } from "./sign-in/parts.tsx";
import { signInState } from "./sign-in/state.ts";
import { restoreMutes } from "./storage/mute-storage.ts";
import { forgetSeat, saveSeat } from "./storage/seat-storage.ts";
import { Card, Problem } from "./widgets/card.tsx";
import { messageOf, useUpdates } from "./widgets/hooks.ts";
import { onDemand } from "./widgets/on-demand.tsx";

const Loading = (): VNode => <Card>Loading…</Card>;
const Inspector = onDemand(async () => (await import("../inspector/inspector.tsx")).Inspector, Loading);
const Admin = onDemand(async () => (await import("../admin/admin.tsx")).Admin, Loading);
const SignInScreen = onDemand(
  async () => (await import("./sign-in/sign-in-screen.tsx")).SignInScreen,
  Loading,
);
const DevBar = onDemand(async () => (await import("../inspector/dev-bar.tsx")).DevBar);

/** Picks the screen from the address and from the seat, if one is taken. */
export function App({ server, address }: { server: Server; address: string }): VNode {
  const [crash] = useErrorBoundary((error) => console.error(error));
  const [catalogue, setCatalogue] = useState<Catalogue | null>(null);
  const [problem, setProblem] = useState<string | null>(null);
  const [fragment, setFragment] = useState(location.hash);
  const [player, setPlayer] = useState<Player | null>(null);
  const [notice, setNotice] = useState<string | undefined>();

  useEffect(() => {
    server
      .catalogue()
      .then(async (offered) => {
        await startSignIn(server, offered.signIn);
        // A login comes back to where it began.
        setFragment(location.hash);
        return inPlayingOrder(offered);
      })
      .then(setCatalogue, (error: unknown) => setProblem(messageOf(error)));
  }, [server]);

  useEffect(() => {
    const navigate = (): void => {
      setFragment(location.hash);
      setPlayer(null);
    };
    window.addEventListener("hashchange", navigate);
    return () => window.removeEventListener("hashchange", navigate);
  }, []);

  useEffect(() => () => void player?.close(), [player]);

  // The button that leads to a screen may lie far down a phone's page.
  useEffect(() => void window.scrollTo(0, 0), [player, fragment]);

  function enterMatch(seated: Player, lobbyNotice?: string): void {
    restoreMutes(seated);
    setPlayer(seated);
    setNotice(lobbyNotice);
    // A spectator has no ticket, and the address says already what is watched.
    if (!seated.ticket) return;
    const { invite, ticket, game, view } = seated;
    saveSeat({ invite, ticket, name: view.seats[seated.seat]?.name ?? "", title: game.title });
    if (inviteIn(location.hash) !== seated.invite) history.pushState(null, "", fragmentFor(seated.invite));
  }

  if (crash) return <Failure text={`Something went wrong: ${messageOf(crash)}`} />;
  if (problem !== null) return <Failure text={problem} />;
  if (!catalogue) return <Loading />;

  function screen(): VNode {
    const invite = inviteIn(fragment);
    const watching = watchingIn(fragment);
    const replayKey = replayKeyIn(fragment);
    const inspected = inspectedIn(fragment);
    const adminPlace = adminPlaceIn(fragment);
    const opened = openedIn(fragment);
    if (player) return <Seated key={player.matchId + player.ticket} player={player} notice={notice} />;
    if (replayKey !== null) return <SharedReplay key={replayKey} replayKey={replayKey} />;
    if (inspected) return <Inspector key={inspected} match={inspected} />;
    if (adminPlace) return <Admin place={adminPlace} />;
    const { info, account } = signInState.value ?? {};
    if (info?.required && !account)
      return <SignInScreen info={info} isInvited={Boolean(opened || invite || watching)} />;
    if (opened) return <OpenMatch key={opened} matchId={opened} />;
    if (invite) return <Join key={invite} invite={invite} />;
    return watching ? <Watch {...watching} /> : <Home />;
  }

  const app = { server, catalogue, enterMatch, address: catalogue.shareAddress ?? address };
  return <AppContext.Provider value={app}>{screen()}</AppContext.Provider>;
}

function Seated({ player, notice }: { player: Player; notice: string | undefined }): VNode {
  useUpdates(player);
  const { catalogue } = useApp();
  const { invite, ticket, view, status } = player;
  useEffect(() => {
    if (status === "kicked") forgetSeat(invite, ticket);
  }, [status]);
  return (
    <>
      {view.phase === "lobby" ? <Lobby player={player} notice={notice} /> : <Match player={player} />}
      {catalogue.dev && <DevBar player={player} />}
      <MatchNotifications player={player} />
      <ConnectionBanner player={player} />
    </>
  );
}

function Failure({ text }: { text: string }): VNode {
  return (
    <Card>
      <Problem text={text} />
      <button type="button" class="primary" onClick={() => location.reload()}>
        Try again
      </button>
    </Card>
  );
}
