/** Where a click on a notification leads. public/service-worker.js is the other half. */
import type { VNode } from "preact";
import { useEffect } from "preact/hooks";
import type { Player } from "../../connection/index.ts";
import { useApp } from "../app-context.ts";
import { fragmentFor } from "../routes.ts";
import { withKey } from "../storage/profile-sync.ts";
import { Card, Problem } from "../widgets/card.tsx";
import { useAttempt } from "../widgets/hooks.ts";

let seated: Player | undefined;

/** The id opens nothing without the key of a profile that has a seat there. */
export function openedIn(fragment: string): string | null {
  return new URLSearchParams(fragment.replace(/^#/, "")).get("open") || null;
}

/** Returns the function to call when the page leaves the match. */
export function noteOpenMatch(player: Player): () => void {
  seated = player;
  return () => {
    if (seated === player) seated = undefined;
  };
}

/** The worker first asks each page where it is, and then tells one of them where to go. */
export function answerWorker(): void {
  if (!("serviceWorker" in navigator)) return;
  navigator.serviceWorker.addEventListener("message", ({ data, ports: [port] }) => {
    if (port) return port.postMessage(location.hash);
    const isThere = seated?.matchId === data?.matchId && seated?.status === "connected";
    if (!isThere && typeof data?.fragment === "string") location.hash = data.fragment;
  });
}

/** Takes the profile's seat, for which this browser need have no ticket. */
export function OpenMatch({ matchId }: { matchId: string }): VNode {
  const { server, enterMatch } = useApp();
  const attempt = useAttempt();

  function open(): void {
    attempt.run(async () => {
      const player = await withKey(server, (key) => server.open(matchId, key));
      // Or going back would lead straight in again.
      history.replaceState(null, "", fragmentFor(player.invite));
      enterMatch(player);
    });
  }

  useEffect(open, []);

  if (attempt.problem === null) return <Card>Returning to your seat…</Card>;
  return (
    <Card>
      <Problem text={attempt.problem} />
      <button type="button" class="primary" onClick={open}>
        Try again
      </button>
      <a href="./">Go to your matches</a>
    </Card>
  );
}
