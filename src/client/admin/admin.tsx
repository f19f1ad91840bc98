/** The admin page's entry point. It and all that it imports are loaded on demand. */
import type { VNode } from "preact";
import { useEffect, useLayoutEffect, useState } from "preact/hooks";
import { RefusedError } from "../../../shared/protocol/reply.ts";
import { Card, PageFrame, Problem } from "../screens/widgets/card.tsx";
import { messageOf, useAttempt, useObservable } from "../screens/widgets/hooks.ts";
import { Icon } from "../screens/widgets/icon.tsx";
import { useTabTitle } from "../screens/widgets/tab-title.ts";
import { serverUrl } from "../server-address.ts";
import { lastChange, send } from "./api.ts";
import { MatchList } from "./match-list.tsx";
import { MatchView } from "./match-view.tsx";
import { PlayerList } from "./player-list.tsx";
import { PlayerView } from "./player-view.tsx";
import { ReportList } from "./report-list.tsx";
import { adminFragment } from "./routes.ts";
import { SanctionList } from "./sanction-list.tsx";
import { adminToken, TokenForm } from "./token.tsx";
import "./admin.css";

export function Admin({ place }: { place: URLSearchParams }): VNode {
  useTabTitle("Admin", false);
  if (new URL(serverUrl()).origin !== location.origin) {
    return (
      <Card>
        <h1>Admin</h1>
        <p>The admin API answers only the server's own pages.</p>
        <a href={serverUrl(`#${place}`)}>Open this page on the server</a>
      </Card>
    );
  }
  return <Guarded place={place} />;
}

function Guarded({ place }: { place: URLSearchParams }): VNode {
  return useObservable(adminToken) ? <Page key={`${place}`} place={place} /> : <TokenPrompt />;
}

function Page({ place }: { place: URLSearchParams }): VNode {
  const { words } = useObservable(lastChange);
  const view = place.get("admin") || "reports";
  const id = place.get("id");
  useLayoutEffect(() => () => void (lastChange.value.words && lastChange.set({})), []);

  function content(): VNode {
    if (view === "match" && id) return <MatchView id={id} />;
    if (view === "player" && id) return <PlayerView id={id} />;
    if (view === "players") return <PlayerList place={place} />;
    if (view === "sanctions") return <SanctionList place={place} />;
    return view === "matches" ? <MatchList place={place} /> : <ReportList place={place} />;
  }

  return (
    <PageFrame wide>
      <div class="card admin" onClickCapture={dropRepeat}>
        <nav aria-label="Admin">
          <a class="button" href={adminFragment("reports")} aria-current={view === "reports"}>
            Reports
          </a>
          <a class="button" href={adminFragment("matches")} aria-current={view === "matches"}>
            Matches
          </a>
          <a class="button" href={adminFragment("players")} aria-current={view === "players"}>
            Players
          </a>
          <a class="button" href={adminFragment("sanctions")} aria-current={view === "sanctions"}>
            Sanctions
          </a>
          <button
            type="button"
            class="square"
            aria-label="Refresh"
            title="Refresh"
            onClick={() => lastChange.set({})}
          >
            <Icon name="refresh" />
          </button>
        </nav>
        {content()}
        <p class="done" role="status">
          {words}
        </p>
      </div>
    </PageFrame>
  );
}

/** The first click of two may bring another row's button or link under the pointer. */
function dropRepeat(event: MouseEvent): void {
  if (event.detail <= 1 || !(event.target instanceof Element && event.target.closest("button, a"))) return;
  event.preventDefault();
  event.stopPropagation();
}

/** Why the server does not take a token, if so. */
function refusalOf(token: string): Promise<RefusedError | undefined> {
  return send({ path: ["reports"], query: { limit: "1" } }, token).then(
    () => undefined,
    (error: unknown) => (error instanceof RefusedError ? error : new RefusedError("fault", messageOf(error))),
  );
}

function TokenPrompt(): VNode {
  const { busy, problem, run } = useAttempt();
  const [isOff, setOff] = useState(false);
  useEffect(() => void refusalOf("").then((refusal) => setOff(refusal?.code === "not-found")), []);

  async function tryToken(token: string): Promise<void> {
    const refusal = await refusalOf(token);
    if (!refusal) return adminToken.set(token);
    throw refusal.code === "wrong-token" ? new Error("That is not this server's admin token.") : refusal;
  }

  return (
    <Card>
      <h1>Admin</h1>
      {isOff ? (
        <Problem text="This server has no admin token. Set ADMIN_TOKEN, and start it again." />
      ) : (
        <>
          <TokenForm action="Open" busy={busy} onSubmit={(token) => run(() => tryToken(token))} />
          <Problem text={problem} />
        </>
      )}
    </Card>
  );
}
