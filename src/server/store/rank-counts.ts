/**
 * How many rows of a board have a higher value, in a time that does not grow with the board. A value is written as 16
 * hexadecimal digits that sort as it does, and each board keeps a count for each prefix: a trie. The higher values are
 * those that share some prefix and go on with a higher digit, so a rank sums at most 16 × 15 counts.
 */
import { type Kysely, sql } from "kysely";
import type { Tables } from "./tables.ts";

type Count = Tables["leaderboard_counts"];

/** The bits of a double sort as its magnitude does. Unlike a complement, the subtraction keeps a round number's zeros. */
function digitsOf(value: number): string {
  const bits = new DataView(new ArrayBuffer(8));
  bits.setFloat64(0, Math.abs(value));
  const magnitude = bits.getBigUint64(0);
  return (2n ** 63n + (value < 0 ? -magnitude : magnitude)).toString(16).padStart(16, "0");
}

/** What changes when rows of these values are added and removed. A 0 is never the higher digit, so it needs no count. */
export function countChanges(board: string, added: readonly number[], removed: readonly number[]): Count[] {
  const changes = new Map<string, number>();
  const note = (value: number, change: number): void => {
    const digits = digitsOf(value);
    for (let length = 1; length <= digits.length; length++) {
      const path = digits.slice(0, length);
      if (!path.endsWith("0")) changes.set(path, (changes.get(path) ?? 0) + change);
    }
  };
  for (const value of added) note(value, 1);
  for (const value of removed) note(value, -1);
  return [...changes]
    .filter(([, players]) => players !== 0)
    .map(([path, players]) => ({ board, prefix: path.slice(0, -1), digit: path.slice(-1), players }));
}

export async function applyCountChanges(db: Kysely<Tables>, changes: readonly Count[]): Promise<void> {
  if (changes.length === 0) return;
  const counts = await db
    .insertInto("leaderboard_counts")
    .values(changes)
    .onConflict((conflict) =>
      conflict
        .columns(["board", "prefix", "digit"])
        .doUpdateSet({ players: sql`leaderboard_counts.players + excluded.players` }),
    )
    .returningAll()
    .execute();
  const empty = counts.filter(({ players }) => players === 0);
  if (empty.length === 0) return;
  await db
    .deleteFrom("leaderboard_counts")
    .where("board", "in", [...new Set(empty.map(({ board }) => board))])
    .where("prefix", "in", [...new Set(empty.map(({ prefix }) => prefix))])
    .where("players", "=", 0)
    .execute();
}

/** How many rows a board has, and how many of them are higher than a value. No value within ±2^53 begins with a 0. */
export async function countRows(
  db: Kysely<Tables>,
  board: string,
  value: number,
): Promise<{ all: number; higher: number }> {
  const digits = digitsOf(value);
  const prefixes = Array.from(digits, (_, length) => digits.slice(0, length));
  const isHigher = sql`digit > substr(${digits}, length(prefix) + 1, 1)`;
  const sums = await db
    .selectFrom("leaderboard_counts")
    .select([
      sql<number | null>`cast(sum(case when prefix = '' then players end) as integer)`.as("all"),
      sql<number | null>`cast(sum(case when ${isHigher} then players end) as integer)`.as("higher"),
    ])
    .where("board", "=", board)
    .where("prefix", "in", prefixes)
    .executeTakeFirst();
  return { all: sums?.all ?? 0, higher: sums?.higher ?? 0 };
}
