/**
 * How the connection stands: always as a word, as a banner while something is wrong or has just changed, and as a
 * dialog once it is lost.
 */
import type { VNode } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { Player } from "../../connection/index.ts";
import { NewGame } from "../widgets/card.tsx";
import { Dialog } from "../widgets/dialog.tsx";
import { Icon } from "../widgets/icon.tsx";

const WORDS: Readonly<Record<Player["status"], string>> = {
  connected: "Online",
  reconnecting: "Reconnecting…",
  replaced: "Opened elsewhere",
  gone: "Match gone",
  kicked: "Removed",
  outdated: "Out of date",
  closed: "Offline",
};

const RESTART_SHOWS_MS = 12_000;

const reload = (): void => location.reload();

export function Status({ status }: { status: Player["status"] }): VNode {
  return (
    <span class="status" data-status={status} role="status" aria-label="Connection">
      {WORDS[status]}
    </span>
  );
}

export function ConnectionBanner({ player }: { player: Player }): VNode {
  const { status, restarts } = player;
  const [restartsSeen, setRestartsSeen] = useState(0);
  const [stale, setStale] = useState(false);

  useEffect(() => {
    if (restarts === 0) return;
    void isPageStale().then(setStale);
    const timer = setTimeout(() => setRestartsSeen(restarts), RESTART_SHOWS_MS);
    return () => clearTimeout(timer);
  }, [restarts]);

  function news(): VNode | undefined {
    if (status === "reconnecting") {
      return <p data-tone="warning">The connection is lost. Trying again; your plan is kept.</p>;
    }
    if (status !== "connected") return undefined;
    if (stale) {
      return (
        <p data-tone="warning">
          The server has a newer version of this page.
          <button type="button" onClick={reload}>
            Reload
          </button>
        </p>
      );
    }
    if (restarts === restartsSeen) return undefined;
    return (
      <p>
        The server restarted. The match is as you left it.
        <button type="button" class="square" aria-label="Dismiss" onClick={() => setRestartsSeen(restarts)}>
          <Icon name="close" />
        </button>
      </p>
    );
  }

  return (
    <>
      <div class="banner" role="status" aria-label="News of the connection">
        {news()}
      </div>
      <LostSeat player={player} />
    </>
  );
}

/** A script's name changes with its contents, so a page is current while the server's own still names it. */
async function isPageStale(): Promise<boolean> {
  const scripts = [...document.querySelectorAll("script[type=module]")].map(
    (script) => script.getAttribute("src") ?? "",
  );
  try {
    const response = await fetch("./", { cache: "no-store" });
    const page = await response.text();
    return response.ok && !scripts.every((script) => page.includes(script));
  } catch {
    return false;
  }
}

/** Covers the screen when the connection will not come back by itself. */
function LostSeat({ player }: { player: Player }): VNode | null {
  const { status, view, problem } = player;
  if (status === "replaced") {
    return (
      <Dialog title="Your seat is open elsewhere">
        <p class="pitch">Another tab or device took it over, with your plan.</p>
        <button type="button" class="primary" onClick={reload}>
          Play here instead
        </button>
      </Dialog>
    );
  }
  if (status === "outdated") {
    return (
      <Dialog title="This page is out of date">
        <p class="pitch">The server has been upgraded. Your seat and your plan are kept.</p>
        <button type="button" class="primary" onClick={reload}>
          Reload
        </button>
      </Dialog>
    );
  }
  if (status === "closed" && problem) {
    return (
      <Dialog title="The server does not let you back in">
        <p class="pitch">{problem}</p>
        <button type="button" class="primary" onClick={reload}>
          Reload
        </button>
      </Dialog>
    );
  }
  // A finished match has nothing left to lose.
  const isGone = status === "gone" && view.phase !== "over";
  if (!isGone && status !== "kicked") return null;
  return (
    <Dialog title={isGone ? "This match is gone" : "You were removed from this match"}>
      {isGone && <p class="pitch">{problem ?? "The server no longer has it."}</p>}
      <NewGame primary />
    </Dialog>
  );
}
