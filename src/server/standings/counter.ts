/**
 * Folds results into ratings and leaderboards. The write that ends a match leaves its result waiting, and the transaction
 * that counts it also marks it. So it counts once, whichever node takes it and wherever that one dies.
 */
import type { Rating } from "openskill";
import type { Logger } from "pino";
import { type Board, type BoardRow, keyOf, oriented } from "../store/board-rows.ts";
import type { Counting, LeaderboardStore, StoredConcession } from "../store/leaderboard-store.ts";
import type { FinalSeat, StoredResult } from "../store/match-results.ts";
import { afterConceding, rateTeams, shownRating, teamsOf, UNRATED } from "./ratings.ts";

/** Results in one transaction. On SQLite, every match's write waits for it. */
const AT_ONCE = 10;

export class Counter {
  readonly #store: LeaderboardStore;
  readonly #log: Logger;

  constructor(store: LeaderboardStore, log: Logger) {
    this.#store = store;
    this.#log = log;
  }

  /** Once it resolves, every match that had ended when it was called has been counted. */
  async catchUp(signal?: AbortSignal): Promise<void> {
    let hasMore = await this.#store.hasWaiting();
    while (hasMore && !signal?.aborted) hasMore = await this.#store.count((each) => this.#countSome(each));
  }

  /** Whether more may be waiting. */
  async #countSome(counting: Counting): Promise<boolean> {
    for (const concession of await counting.takeConcessions()) await countConcession(counting, concession);
    const { ids, results } = await counting.takeResults(AT_ONCE);
    for (const match of ids.filter((id) => !results.some(({ matchId }) => matchId === id)))
      this.#log.error({ match }, "A stored result cannot be read, and is not counted");
    for (const result of results) {
      const seats: FinalSeat[] = [];
      for (const seat of result.seats)
        seats.push({ ...seat, profile: seat.profile && (await counting.profileOf(seat.profile)) });
      await countRatings(counting, result, seats);
      await countScores(counting, result, seats);
    }
    return ids.length === AT_ONCE;
  }
}

/** The board on which a seat's score is ranked, if it is. */
export function scoreBoardOf(result: StoredResult, seat: FinalSeat): Board | undefined {
  const { game, level, day, leaderboard, outcome } = result;
  if (!leaderboard || seat.score === null || outcome.stopped) return undefined;
  if (day !== null && !seat.isFirstTry) return undefined;
  const picks = Object.entries({ ...result.picks, ...seat.picks }).filter(([name]) =>
    leaderboard.per.includes(name),
  );
  return { game, score: { level, day, picks: Object.fromEntries(picks), best: leaderboard.best } };
}

async function countScores(
  counting: Counting,
  result: StoredResult,
  seats: readonly FinalSeat[],
): Promise<void> {
  for (const seat of seats) {
    const { profile, name, score } = seat;
    const board = scoreBoardOf(result, seat);
    if (!board || profile === null || name === null || score === null) continue;
    const value = oriented(board, score);
    const row = { board: keyOf(board), profile, name, value, reached_at: result.endedAt };
    await counting.add({ ...row, matches: 1, mu: null, sigma: null });
  }
}

async function countRatings(
  counting: Counting,
  result: StoredResult,
  seats: readonly FinalSeat[],
): Promise<void> {
  const teams = teamsOf(result.outcome, seats);
  if (teams.length === 0) return;
  const board = keyOf({ game: result.game });
  const rows = new Map<string, BoardRow | undefined>();
  for (const { profile } of teams.flatMap(({ players }) => players))
    rows.set(profile, await counting.row(board, profile));
  for (const [profile, rating] of await rateTeams(teams, (each) => ratingIn(rows.get(each)))) {
    const seat = seats.findIndex((each) => each.profile === profile);
    const former = rows.get(profile);
    const name = seats[seat]?.name ?? "";
    await putRating(counting, { board, profile, name, reached_at: result.endedAt }, rating, former);
    const change = { before: shownRating(ratingIn(former)), after: shownRating(rating) };
    await counting.noteRating(result.matchId, seat, change);
  }
}

async function countConcession(counting: Counting, concession: StoredConcession): Promise<void> {
  const { game, name, made_at: reached_at } = concession;
  const [board, profile] = [keyOf({ game }), await counting.profileOf(concession.profile)];
  const former = await counting.row(board, profile);
  await putRating(
    counting,
    { board, profile, name, reached_at },
    await afterConceding(ratingIn(former)),
    former,
  );
}

function ratingIn(row: BoardRow | undefined): Rating {
  return { mu: row?.mu ?? UNRATED.mu, sigma: row?.sigma ?? UNRATED.sigma };
}

function putRating(
  counting: Counting,
  row: Pick<BoardRow, "board" | "profile" | "name" | "reached_at">,
  { mu, sigma }: Rating,
  former: BoardRow | undefined,
): Promise<void> {
  const matches = (former?.matches ?? 0) + 1;
  return counting.put({ ...row, mu, sigma, matches, value: shownRating({ mu, sigma }) }, former);
}
