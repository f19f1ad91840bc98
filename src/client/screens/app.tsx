import type { VNode } from "preact";
import { useEffect, useErrorBoundary, useState } from "preact/hooks";
import type { Catalogue } from "../../../shared/protocol/game-info.ts";
import type { Player, Server } from "../connection/index.ts";
import { fragmentFor, inviteIn, inviteLink } from "./address.ts";
import { Card, Problem } from "./card.tsx";
import { Home } from "./home.tsx";
import { messageOf, useUpdates } from "./hooks.ts";
import { Join } from "./join.tsx";
import { Lobby } from "./lobby.tsx";
import { Match } from "./match/match.tsx";
import { keepTicket } from "./memory.ts";
import { LostSeat } from "./status.tsx";

/** Picks the screen from the address and from the seat, if one is taken. */
export function App({ server }: { server: Server }): VNode {
  const [crash] = useErrorBoundary((error) => console.error(error));
  const [catalogue, setCatalogue] = useState<Catalogue | null>(null);
  const [problem, setProblem] = useState<string | null>(null);
  const [invite, setInvite] = useState(inviteIn(location.hash));
  const [player, setPlayer] = useState<Player | null>(null);

  useEffect(() => {
    server.catalogue().then(setCatalogue, (error: unknown) => setProblem(messageOf(error)));
  }, [server]);

  useEffect(() => {
    const navigate = (): void => {
      setInvite(inviteIn(location.hash));
      setPlayer(null);
    };
    window.addEventListener("hashchange", navigate);
    return () => window.removeEventListener("hashchange", navigate);
  }, []);

  useEffect(() => () => void player?.close(), [player]);

  function sit(seated: Player): void {
    keepTicket(seated.invite, seated.ticket);
    if (inviteIn(location.hash) !== seated.invite) history.pushState(null, "", fragmentFor(seated.invite));
    setPlayer(seated);
  }

  if (crash) return <Failure text={`Something went wrong: ${messageOf(crash)}`} />;
  if (problem !== null) return <Failure text={problem} />;
  if (!catalogue) return <Card>Loading…</Card>;
  if (player) {
    return (
      <Seated player={player} link={inviteLink(catalogue.shareAddress ?? location.origin, player.invite)} />
    );
  }
  if (invite) return <Join key={invite} server={server} invite={invite} onSeated={sit} />;
  return <Home server={server} catalogue={catalogue} onSeated={sit} />;
}

function Seated({ player, link }: { player: Player; link: string }): VNode {
  useUpdates(player);
  return (
    <>
      {player.view.phase === "lobby" ? <Lobby player={player} link={link} /> : <Match player={player} />}
      <LostSeat player={player} />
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
