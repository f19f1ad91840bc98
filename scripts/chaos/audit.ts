import { isDeepStrictEqual } from "node:util";
import type { Rating } from "openskill";
import { pino } from "pino";
import type { Game } from "takeback";
import { finish } from "../../shared/coroutine.ts";
import { creditsOf } from "../../src/server/session/profile-credits.ts";
import { restore } from "../../src/server/session/restore.ts";
import { resultOf } from "../../src/server/session/result.ts";
import { Counter } from "../../src/server/standings/counter.ts";
import { rateTeams, shownRating, teamsOf, UNRATED } from "../../src/server/standings/ratings.ts";
import { hashOf } from "../../src/server/store/hash.ts";
import type { Journal, ProfileCredit } from "../../src/server/store/journal.ts";
import { openJournal, type StoreLocation } from "../../src/server/store/sql-journal.ts";
import { itemsOf } from "../../test/support/pages.ts";
import type { Played } from "./crowd.ts";

interface Findings {
  readonly intents: number;
  readonly faults: readonly string[];
}

/** Compares what the players were told with what is stored, and that with a run that nothing disturbed. */
export async function audit(store: StoreLocation, game: Game, played: readonly Played[]): Promise<Findings> {
  const journal = await openJournal(store, pino({ level: "silent" }));
  try {
    const faults: string[] = [];
    const credits: ProfileCredit[] = [];
    for (const match of played) {
      const found = await auditMatch(journal, game, match);
      faults.push(...found.faults.map((fault) => `Match ${match.id}: ${fault}`));
      credits.push(...found.credits);
    }
    faults.push(...(await auditRatings(journal, game, played)));
    const seats = played.flatMap((match) => match.seats);
    for (const profile of new Set(seats.map((seat) => hashOf(seat.profile)))) {
      const own = credits.filter((credit) => credit.profile === profile);
      if (!(await holdsExactly(journal, game, profile, own)))
        faults.push(`Profile ${profile} is miscounted.`);
    }
    return { intents: seats.reduce((sum, { confirmed }) => sum + confirmed.length, 0), faults };
  } finally {
    await journal.close();
  }
}

async function auditMatch(
  journal: Journal,
  game: Game,
  { id, seats }: Played,
): Promise<{ faults: string[]; credits: ProfileCredit[] }> {
  const latest = await journal.load(id);
  if (!latest) return { faults: ["It is not stored."], credits: [] };
  const whole = { ...latest, snapshot: null, entries: await itemsOf(journal.entries(id, latest.position)) };
  const faults: string[] = [];
  for (const [seat, { confirmed }] of seats.entries()) {
    const stored = whole.entries.flatMap((entry) =>
      entry.type === "intent" && entry.seat === seat ? [entry.intent.action] : [],
    );
    if (!isDeepStrictEqual(stored, confirmed))
      faults.push(
        `Seat ${seat} had ${confirmed.length} intents confirmed; ${stored.length} others are stored.`,
      );
  }
  const onFault = (error: unknown): void => void faults.push(`The game threw: ${error}`);
  const disturbed = finish(restore(latest, game, onFault)).session;
  const undisturbed = finish(restore(whole, game, onFault)).session;
  if (disturbed.match?.hash() !== undisturbed.match?.hash()) faults.push("Its hash differs from a replay's.");
  const [stored, replayed] = [await journal.results.read(id), resultOf(undisturbed)];
  if (JSON.stringify(stored?.outcome) !== JSON.stringify(replayed?.outcome))
    faults.push("Its stored result differs from a replay's.");
  return { faults, credits: creditsOf(undisturbed) };
}

/** Each rating must be what rating each result once gives. A profile plays one match at a time, in the order of `played`. */
async function auditRatings(journal: Journal, game: Game, played: readonly Played[]): Promise<string[]> {
  await new Counter(journal.leaderboards, pino({ level: "silent" })).catchUp();
  const ratings = new Map<string, Rating>();
  for (const { id } of played) {
    const result = await journal.results.read(id);
    const teams = result ? teamsOf(result.outcome, result.seats) : [];
    for (const next of await rateTeams(teams, (profile) => ratings.get(profile) ?? UNRATED))
      ratings.set(...next);
  }
  const faults: string[] = [];
  for (const [profile, rating] of ratings) {
    const { you, players } = await journal.leaderboards.page({ game: game.name }, 0, profile);
    if (you?.value !== shownRating(rating) || players !== ratings.size)
      faults.push(`Profile ${profile} is misrated.`);
  }
  return faults;
}

async function holdsExactly(
  journal: Journal,
  game: Game,
  profile: string,
  credits: ProfileCredit[],
): Promise<boolean> {
  const career = (await journal.profile(profile)).games[game.name];
  const totals = (wanted: ProfileCredit["kind"]): Record<string, number> => {
    const sums: Record<string, number> = {};
    for (const { kind, name, amount } of credits) {
      if (kind === wanted && amount !== 0) sums[name] = (sums[name] ?? 0) + amount;
    }
    return sums;
  };
  const expected = {
    learnt: Object.keys(totals("learnt")).sort(),
    achievements: Object.keys(totals("achievement")).sort(),
    statistics: totals("statistic"),
    levelsWon: totals("won"),
  };
  return isDeepStrictEqual(
    career ?? { learnt: [], achievements: [], statistics: {}, levelsWon: {} },
    expected,
  );
}
