import { RefusedError } from "../../../shared/protocol/reply.ts";
import type { ServedGame } from "./served-game.ts";

export function canPlay(served: ServedGame | undefined, clientLevel: number): boolean {
  return (served?.game.info.clientLevel ?? 1) <= clientLevel;
}

/** A client that would miss a prompt, or show no hand, must not be left holding a seat. */
export function checkClientLevel(served: ServedGame | undefined, clientLevel: number): void {
  if (canPlay(served, clientLevel)) return;
  throw new RefusedError(
    "outdated",
    `${served?.game.info.title} needs a newer client. Reload the page, or upgrade takeback/client.`,
  );
}
