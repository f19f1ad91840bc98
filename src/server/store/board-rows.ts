/** The rows of leaderboards: one for each board and profile. Whoever changes them holds the lock on profiles. */
import type { Kysely } from "kysely";
import type { Picks } from "../../../shared/protocol/choice.ts";
import { applyCountChanges, countChanges } from "./rank-counts.ts";
import type { Tables } from "./tables.ts";

/** A game's ratings, or with `score` one board of its own score. */
export interface Board {
  readonly game: string;
  readonly score?: {
    readonly level: string;
    readonly day: string | null;
    readonly picks: Picks;
    readonly best: "highest" | "lowest";
  };
}

export type BoardRow = Tables["leaderboard_rows"];

export function keyOf({ game, score }: Board): string {
  if (!score) return JSON.stringify([game]);
  const picks = Object.entries(score.picks).sort(([a], [b]) => (a < b ? -1 : 1));
  return JSON.stringify([game, score.level, score.day, picks, score.best]);
}

export function boardOf(key: string): Board {
  const [game, level, day, picks, best] = JSON.parse(key);
  return level === undefined
    ? { game }
    : { game, score: { level, day, picks: Object.fromEntries(picks), best } };
}

/** From a score to a row's value, of which the higher is always the better, and back. */
export function oriented({ score }: Board, value: number): number {
  return score?.best === "lowest" ? 0 - value : value;
}

export function rowOf(db: Kysely<Tables>, board: string, profile: string): Promise<BoardRow | undefined> {
  return db
    .selectFrom("leaderboard_rows")
    .selectAll()
    .where("profile", "=", profile)
    .where("board", "=", board)
    .executeTakeFirst();
}

/** `former` is what its board has for that profile now. */
export async function putRow(db: Kysely<Tables>, row: BoardRow, former: BoardRow | undefined): Promise<void> {
  const { board, profile: _, ...rest } = row;
  await db
    .insertInto("leaderboard_rows")
    .values(row)
    .onConflict((conflict) => conflict.columns(["profile", "board"]).doUpdateSet(rest))
    .execute();
  await applyCountChanges(db, countChanges(board, [row.value], former ? [former.value] : []));
}

/** Keeps one of this row and the one that its profile has on that board, with the matches of both. */
export async function addRow(db: Kysely<Tables>, row: BoardRow): Promise<void> {
  const former = await rowOf(db, row.board, row.profile);
  const kept = former && !replaces(row, former) ? former : row;
  await putRow(db, { ...kept, name: row.name, matches: row.matches + (former?.matches ?? 0) }, former);
}

/**
 * Two ratings, or two tries of one day, come from profiles that were joined. Keeping the better would make a second
 * device a second chance.
 */
function replaces(row: BoardRow, former: BoardRow): boolean {
  const { score } = boardOf(row.board);
  if (!score && row.matches !== former.matches) return row.matches > former.matches;
  if (!score || score.day !== null) return row.value < former.value;
  return row.value > former.value;
}

/** Returns what it has removed. */
export async function removeRows(db: Kysely<Tables>, profiles: readonly string[]): Promise<BoardRow[]> {
  const rows = await db
    .deleteFrom("leaderboard_rows")
    .where("profile", "in", profiles)
    .returningAll()
    .execute();
  for (const { board, value } of rows) await applyCountChanges(db, countChanges(board, [], [value]));
  return rows;
}

/** Unlike a match, a row is only ever written under a profile's present id, so it can move when that changes. */
export async function joinRows(db: Kysely<Tables>, from: string, into: string): Promise<void> {
  for (const row of await removeRows(db, [from])) {
    const { name } = (await rowOf(db, row.board, into)) ?? row;
    await addRow(db, { ...row, profile: into, name });
  }
}
