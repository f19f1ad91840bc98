/** What happened while a seat's player was away. All of it comes from the side's own frame. */
import { useLayoutEffect, useState } from "preact/hooks";
import type { Away, Seen } from "../../../../shared/protocol/away.ts";
import type { Player, View } from "../../connection/index.ts";
import { matchTurnOf } from "../match/describe.ts";
import { type LogEntry, mergeNotices } from "../match/side-panel/log-lines.ts";
import { hasJustLeft, lastSeen, noteLeaving, saveSeen } from "../storage/seen-storage.ts";

const LINES_SHOWN = 6;

export interface Missed {
  readonly firstTurn: number;
  /** The latest. */
  readonly lines: readonly LogEntry[];
  /** Whether the side was told more than these. */
  readonly isCut: boolean;
  readonly stoodIn: boolean;
}

/** Undefined if the side's view is as it was. `here` is how far this browser has watched, which may be further. */
export function missedIn(
  { tick, log }: Pick<View, "tick" | "log">,
  { since, stoodIn }: Away,
  here: Seen | undefined,
): Missed | undefined {
  const seen = here && here.tick > since.tick ? here : since;
  const notices = log.filter(({ id }) => id > seen.notice);
  if (tick <= seen.tick && notices.length === 0 && !stoodIn) return undefined;
  const lines = mergeNotices([], notices, 0);
  const hasLostSome = (notices[0]?.id ?? 0) > Math.max(seen.notice, 0) + 1;
  const isCut = lines.length > LINES_SHOWN || hasLostSome;
  return { firstTurn: seen.turn, lines: lines.slice(-LINES_SHOWN), isCut, stoodIn };
}

/** What this player had missed on arriving. From then on it keeps track of what they see. */
export function useMissed(player: Player): Missed | undefined {
  const [missed] = useState(() =>
    player.away && !hasJustLeft(player) ? missedIn(player.view, player.away, lastSeen(player)) : undefined,
  );
  useLayoutEffect(() => (player.ticket ? trackSeen(player) : undefined), [player]);
  return missed;
}

/** Stores how far the match had got whenever the player stops looking. Returns the function that ends this. */
function trackSeen(player: Player): () => void {
  let isLooking = !document.hidden;
  function note(): void {
    const { view } = player;
    if (isLooking) {
      saveSeen(player, { turn: matchTurnOf(view), tick: view.tick, notice: view.log.at(-1)?.id ?? -1 });
      noteLeaving(player);
    }
    isLooking = !document.hidden;
  }
  const listening = new AbortController();
  document.addEventListener("visibilitychange", note, { signal: listening.signal });
  window.addEventListener("pagehide", note, { signal: listening.signal });
  window.addEventListener("blur", note, { signal: listening.signal });
  return () => {
    listening.abort();
    note();
  };
}
