/** From what can be seen of a player, a name or a row of a leaderboard, to their id. */
import { type Kysely, sql } from "kysely";
import type { LeaderboardRow } from "../../../shared/protocol/leaderboards.ts";
import type { FoundPlayer } from "../../../shared/protocol/moderation.ts";
import { bannedProfiles } from "./board-pages.ts";
import { type Board, keyOf, oriented } from "./board-rows.ts";
import { nameHashOf } from "./players.ts";
import { membersOf, profileOf } from "./profile-joins.ts";
import { inSteps } from "./steps.ts";
import type { Tables } from "./tables.ts";

/** A row with a name. `first` and `second` are its table's primary key. */
interface Named {
  readonly first: string;
  readonly second: string;
  readonly player: string;
  readonly name: string;
}

/** What indexes the players of an earlier release's matches. */
interface Backfill {
  finish(): Promise<void>;
}

const ROWS_AT_ONCE = 1000;

/** Each call rejects if the store fails. */
export class PlayerSearch {
  readonly #db: Kysely<Tables>;
  readonly #backfill: Backfill;

  constructor(db: Kysely<Tables>, backfill: Backfill) {
    this.#db = db;
    this.#backfill = backfill;
  }

  /** Each player once: those whose account has this subject, then those of this name on a board, and then in a match. */
  async find(text: string, limit: number): Promise<FoundPlayer[]> {
    await this.#backfill.finish();
    const found = new Map<string, FoundPlayer>();
    for (const player of await this.#withSubject(text, limit))
      found.set(player, { player, name: await this.nameOf(player), foundIn: "account" });

    // The two databases fold case differently, and SQLite only that of ASCII, so names are compared here.
    const hash = nameHashOf(text);
    const pages = [
      ["leaderboard", (after?: Named) => this.#onBoards(after)],
      ["match", (after?: Named) => this.#inMatches(hash, after)],
    ] as const;
    for (const [foundIn, pageAfter] of pages) {
      let last: Named | undefined;
      await inSteps(async () => {
        if (found.size >= limit) return false;
        const rows = await pageAfter(last);
        for (const { player, name } of rows)
          if (!found.has(player) && nameHashOf(name) === hash) found.set(player, { player, name, foundIn });
        last = rows.at(-1);
        return rows.length === ROWS_AT_ONCE;
      });
    }
    return [...found.values()].slice(0, limit);
  }

  /** A profile has no name of its own. This is the one in its newest kept match, or else in its latest result. */
  async nameOf(profile: string): Promise<string | null> {
    const inMatch = this.#db
      .selectFrom("player_matches")
      .innerJoin("matches", "matches.id", "player_matches.match_id")
      .select("name")
      .where("player", "in", membersOf(profile))
      .orderBy("created_at", "desc");
    const inResult = this.#db
      .selectFrom("match_result_seats")
      .select("name")
      .where("profile", "in", membersOf(profile))
      .orderBy("ended_at", "desc");
    const onBoard = this.#db.selectFrom("leaderboard_rows").select("name").where("profile", "=", profile);
    for (const query of [inMatch.limit(1), inResult.limit(1), onBoard.limit(1)]) {
      const row = await query.executeTakeFirst();
      if (row?.name) return row.name;
    }
    return null;
  }

  /** The first two profiles whose row a board shows with this name and value, as one of them may be the asker's. */
  async withRow(board: Board, { name, value }: Pick<LeaderboardRow, "name" | "value">): Promise<string[]> {
    const rows = await this.#db
      .selectFrom("leaderboard_rows")
      .select("profile")
      .where("board", "=", keyOf(board))
      .where("value", "=", oriented(board, value))
      .where("name", "=", name)
      .where("profile", "not in", bannedProfiles(Date.now()))
      .orderBy("reached_at")
      .limit(2)
      .execute();
    return rows.map(({ profile }) => profile);
  }

  async #withSubject(subject: string, limit: number): Promise<string[]> {
    const accounts = await this.#db
      .selectFrom("player_accounts")
      .select("profile")
      .where("subject", "=", subject)
      .limit(limit)
      .execute();
    return Promise.all(accounts.map(({ profile }) => profileOf(this.#db, profile)));
  }

  #onBoards(after: Named | undefined): Promise<Named[]> {
    return this.#db
      .selectFrom("leaderboard_rows")
      .select(["profile as first", "board as second", "profile as player", "name"])
      .where(sql<boolean>`(profile, board) > (${after?.first ?? ""}, ${after?.second ?? ""})`)
      .orderBy("profile")
      .orderBy("board")
      .limit(ROWS_AT_ONCE)
      .execute();
  }

  /** All the players of the matches in which somebody has the name. */
  #inMatches(hash: string, after: Named | undefined): Promise<Named[]> {
    const matches = this.#db.selectFrom("players").select("match_id").where("name_hash", "=", hash);
    return this.#db
      .selectFrom("player_matches")
      .leftJoin("profile_joins", "member", "player")
      .select(["match_id as first", "player_matches.player as second", "name"])
      .select(({ fn }) => fn.coalesce("profile", "player").as("player"))
      .where("match_id", "in", matches)
      .where(sql<boolean>`(match_id, player) > (${after?.first ?? ""}, ${after?.second ?? ""})`)
      .orderBy("first")
      .orderBy("second")
      .limit(ROWS_AT_ONCE)
      .execute();
  }
}
