/** What results and leaderboards hold of a player. */
import { boardOf, oriented, removeRows } from "./board-rows.ts";
import { type Cursor, readHistory } from "./past-matches.ts";
import type { PersonalData } from "./personal-part.ts";

const PAGE = 500;

export const historyData: PersonalData = {
  async read(db, members) {
    const matches = [];
    for (let after: Cursor | undefined; ; after = matches.at(-1)) {
      const page = await readHistory(db, members, PAGE, after);
      if (page.length === 0) return matches;
      matches.push(...page);
    }
  },
  async erase(db, members) {
    await db
      .updateTable("match_result_seats")
      .set({ profile: null, name: null, rating: null })
      .where("profile", "in", members)
      .execute();
  },
  async rename(db, members, name) {
    await db.updateTable("match_result_seats").set({ name }).where("profile", "in", members).execute();
  },
};

export const leaderboardData: PersonalData = {
  async read(db, members) {
    const rows = await db
      .selectFrom("leaderboard_rows")
      .selectAll()
      .where("profile", "in", members)
      .execute();
    return rows.map(({ board: key, name, value, matches, mu, sigma }) => {
      const board = boardOf(key);
      return {
        game: board.game,
        ...(board.score ?? { mu, sigma }),
        name,
        value: oriented(board, value),
        matches,
      };
    });
  },
  async erase(db, members) {
    await removeRows(db, members);
    await db.deleteFrom("rating_concessions").where("profile", "in", members).execute();
  },
  async rename(db, members, name) {
    for (const table of ["leaderboard_rows", "rating_concessions"] as const)
      await db.updateTable(table).set({ name }).where("profile", "in", members).execute();
  },
};
