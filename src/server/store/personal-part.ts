import type { Kysely } from "kysely";
import type { Tables } from "./tables.ts";

/** One part of what is kept of a player. `members` are the ids that have been joined into one profile. Each call is safe to repeat. */
export interface PersonalData {
  /** For the player's download, as JSON: no secret, no id of a profile, and nothing that they may not know. */
  read(db: Kysely<Tables>, members: readonly string[]): Promise<unknown>;
  /** Afterwards no row holds one of these ids, or a name that they had. */
  erase(db: Kysely<Tables>, members: readonly string[]): Promise<void>;
  rename?(db: Kysely<Tables>, members: readonly string[], name: string): Promise<void>;
}
