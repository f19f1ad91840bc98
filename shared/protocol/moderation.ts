/** Reports, what an operator can do to a player, and a player's own data. docs/moderation.md has the rules. */
import { z } from "zod";
import type { Json } from "../json.ts";
import { leaderboardSchema } from "./leaderboards.ts";
import { LIMITS } from "./limits.ts";
import { plainText } from "./requests.ts";

/** A form sends an empty one for none. */
const reason = z.preprocess(
  (text) => (text === "" ? undefined : text),
  plainText("A reason", LIMITS.reasonLength).optional(),
);

/** Over a match's socket: the `id` of a line that the sender has heard, or the arrival of a seat whose name is meant. */
export const reportSchema = z.union([
  z.strictObject({ line: z.int().positive(), reason }),
  z.strictObject({ arrival: z.int().nonnegative(), reason }),
]);

/** A leaderboard, and the row on it whose name is meant. A rank would not do, as it moves with the others' matches. */
export const rowReportSchema = leaderboardSchema.omit({ limit: true }).extend({
  row: z.strictObject({ name: plainText("A name", LIMITS.nameLength), value: z.number() }),
  reason,
});

/** Without `hours`, it lasts until it is lifted. */
export const sanctionSchema = z.strictObject({
  hours: z.number().positive().max(LIMITS.sanctionHours).optional(),
  reason,
});
export const renameSchema = z.strictObject({ name: plainText("A name", LIMITS.nameLength) });

export type ReportRequest = z.infer<typeof reportSchema>;
export type RowReportRequest = z.infer<typeof rowReportSchema>;
export type SanctionRequest = z.infer<typeof sanctionSchema>;

/** What a player who has been erased is called, and what stands for each of their lines. */
export const ERASED = { name: "Former player", text: "(erased)" } as const;

/** Times are milliseconds since 1970. */
export interface Report {
  readonly id: string;
  /** Null for a name on a leaderboard. */
  readonly matchId: string | null;
  readonly game: string;
  /** The id of the player who was reported, and their name at the time. */
  readonly player: string;
  readonly name: string;
  /** The server's own copy of the line. Null if it is the name that was reported. */
  readonly text: string | null;
  /** Null for a spectator, and for a reader of a leaderboard who has not played. */
  readonly reporter: { readonly player: string; readonly name: string } | null;
  readonly reason: string | null;
  readonly madeAt: number;
  readonly closedAt: number | null;
}

export type SanctionKind = "mute" | "ban" | "rename";

export interface Sanction {
  readonly kind: SanctionKind;
  /** Null if it lasts until it is lifted. */
  readonly until: number | null;
  /** The player is told it. */
  readonly reason: string | null;
  /** Of a `rename`: what the player is called from then on, whatever name they give. */
  readonly name: string | null;
}

/** In the list of all that are in force. */
export interface SanctionOf extends Sanction {
  readonly player: string;
  /** Their name in one of their matches, while one is kept. */
  readonly knownAs: string | null;
}

/** A player whom an operator has searched for. */
export interface FoundPlayer {
  readonly player: string;
  /** Null for an account that has not played. */
  readonly name: string | null;
  /** The first of these places that has what was searched for. */
  readonly foundIn: "account" | "leaderboard" | "match";
}

export interface FoundPlayers {
  readonly players: readonly FoundPlayer[];
  /** Whether the limit left some out. */
  readonly hasMore: boolean;
}

/** A player, as an operator sees them. */
export interface PlayerReport {
  readonly player: string;
  /** Their latest, also when none of their matches is kept. Null if they have not played. */
  readonly name: string | null;
  /** Those that are in force. */
  readonly sanctions: readonly Sanction[];
  /** First those that are not over, and then the newest. */
  readonly matches: readonly {
    readonly matchId: string;
    readonly game: string;
    readonly stage: "lobby" | "playing" | "over";
    readonly name: string;
  }[];
}

/** A line of a match's whole chat, as an operator reads it. */
export interface ChatRecord {
  /** Null once they have been erased. */
  readonly player: string | null;
  readonly name: string;
  readonly to: "side" | "all";
  readonly text: string;
}

/** All that the server keeps of a player, by the name of each part. */
export type PlayerData = Readonly<Record<string, Json>>;
