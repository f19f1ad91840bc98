import type { Kysely } from "kysely";
import { isCorruption, reasonOf } from "../errors.ts";
import type { Tables } from "../tables.ts";
import type { Report } from "./report.ts";

const PROFILES_AT_ONCE = 200;

/** Whether each profile's progress, and each gain that waits for it, is still JSON. */
export async function checkProgress(db: Kysely<Tables>, report: Report): Promise<void> {
  for (const table of ["profile_progress", "profile_gains"] as const) {
    try {
      for await (const { profile, game, data } of rowsOf(db, table))
        if (!isJson(data))
          report.database(`${table}: The data of profile ${profile} in ${game} is not JSON.`);
    } catch (error) {
      if (!isCorruption(error)) throw error;
      report.database(`${table}: ${reasonOf(error)}`);
    }
  }
}

async function* rowsOf(
  db: Kysely<Tables>,
  table: "profile_progress" | "profile_gains",
): AsyncGenerator<{ profile: string; game: string; data: string }> {
  const rows = db.selectFrom(table);
  const profiles = rows.select("profile").distinct().orderBy("profile").limit(PROFILES_AT_ONCE);
  for (let after = ""; ; ) {
    const last = (await profiles.where("profile", ">", after).execute()).at(-1)?.profile;
    if (last === undefined) return;
    const page = rows.where("profile", ">", after).where("profile", "<=", last);
    yield* await page.select(["profile", "game", "data"]).execute();
    after = last;
  }
}

function isJson(text: string): boolean {
  try {
    JSON.parse(text);
    return true;
  } catch {
    return false;
  }
}
