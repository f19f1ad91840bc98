import { createHmac } from "node:crypto";
import { dayOf } from "../store/daily-tries.ts";
import type { Journal } from "../store/journal.ts";

/** The daily levels of one day. */
export interface DailySeeds {
  readonly day: string;
  seedOf(game: string, level: string): string;
}

/** Each is an HMAC under the server's secret, so the seeds that exports give away tell nothing of any other. */
export async function todaysSeeds(journal: Journal): Promise<DailySeeds> {
  const key = await journal.secret("daily levels");
  const day = dayOf(Date.now());
  return {
    day,
    seedOf: (game, level) =>
      createHmac("sha256", key)
        .update(JSON.stringify([day, game, level]))
        .digest("base64url"),
  };
}
