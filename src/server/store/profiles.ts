import type { Kysely } from "kysely";
import type { Career, Profile } from "../../../shared/protocol/profile.ts";
import { membersOf } from "./profile-joins.ts";
import type { ProfileCredit, Tables } from "./tables.ts";

export async function readProfile(db: Kysely<Tables>, profile: string): Promise<Profile> {
  const query = db
    .selectFrom("merits")
    .select(({ fn }) => ["game", "kind", "name", fn.sum<number>("amount").as("amount")])
    .where("profile", "in", membersOf(profile))
    .groupBy(["game", "kind", "name"]);
  const credits = (await query.execute()).sort((a, b) => (a.name < b.name ? -1 : 1));
  const games = [...new Set(credits.map(({ game }) => game))];
  const careers = games.map((name) => [name, careerOf(credits.filter(({ game }) => game === name))]);
  return { games: Object.fromEntries(careers) };
}

function careerOf(credits: readonly Omit<ProfileCredit, "profile">[]): Career {
  const amounts = (wanted: ProfileCredit["kind"]): [string, number][] =>
    credits.filter(({ kind }) => kind === wanted).map(({ name, amount }) => [name, amount]);
  return {
    learnt: amounts("learnt").map(([name]) => name),
    achievements: amounts("achievement").map(([name]) => name),
    statistics: Object.fromEntries(amounts("statistic")),
    levelsWon: Object.fromEntries(amounts("won")),
  };
}
