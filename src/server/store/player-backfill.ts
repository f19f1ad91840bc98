import { type Kysely, sql } from "kysely";
import pLimit from "p-limit";
import type { Database } from "./database.ts";
import type { JournalEntry } from "./entry.ts";
import { DamageError, isCorruption, StoreError } from "./errors.ts";
import { entryPages } from "./history.ts";
import type { Position } from "./journal.ts";
import { type Join, joinsIn, playerSteps } from "./players.ts";
import { statement } from "./statement.ts";
import { inSteps } from "./steps.ts";
import type { Tables } from "./tables.ts";

const MATCHES_AT_ONCE = 20;

/** A guard, since a match may be deleted while its entries are read. */
const markIndexed = statement(
  { id: "text" },
  ({ from }) => `update matches set players_indexed = 1 ${from} where matches.id = :id`,
  { isGuard: true },
);

/** Indexes the players of the matches that an earlier release created. It reads their first entries, and runs no rules. */
export class PlayerBackfill {
  readonly #database: Database;
  readonly #queue = pLimit(1);

  constructor(database: Database) {
    this.#database = database;
  }

  finish(signal?: AbortSignal): Promise<void> {
    return inSteps(() => this.#queue(() => this.#step()), signal);
  }

  async #step(): Promise<boolean> {
    const { db, transact } = this.#database;
    const matches = await db
      .selectFrom("matches")
      .select(["id", "revision", "length"])
      // Not a parameter, or the partial index would not apply.
      .where("players_indexed", "=", sql.lit(0))
      .orderBy("id")
      .limit(MATCHES_AT_ONCE)
      .execute();
    if (matches.length === 0) return false;
    const joins: Join[] = [];
    for (const match of matches) joins.push(...(await joinsOf(db, match.id, match)));
    const outcome = await transact(
      [markIndexed(matches), ...playerSteps(joins)].filter((step) => step.rows.length > 0),
    );
    if (typeof outcome === "object") throw new StoreError(`Players could not be indexed: ${outcome.reason}`);
    return true;
  }
}

/** Of a damaged match, those who joined before the damage. */
async function joinsOf(db: Kysely<Tables>, id: string, position: Position): Promise<Join[]> {
  const joins: Join[] = [];
  try {
    for await (const page of entryPages(db, id, position)) {
      for (const entry of page) {
        if (followsStart(entry)) return joins;
        joins.push(...joinsIn(id, [entry]));
      }
    }
  } catch (error) {
    if (!(error instanceof DamageError || isCorruption(error))) throw error;
  }
  return joins;
}

/** Nobody joins after such an entry. */
function followsStart(entry: JournalEntry): boolean {
  const type = entry.type === "intent" ? entry.intent.action.type : entry.type;
  return ["start", "queue", "endTurn", "bot", "tick", "timeUp"].includes(type);
}
