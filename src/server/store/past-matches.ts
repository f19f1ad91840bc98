/** A profile's finished matches. `members` are the ids that have been joined into it. */
import { type Kysely, sql } from "kysely";
import type { PastMatch } from "../../../shared/protocol/leaderboards.ts";
import { ERASED } from "../../../shared/protocol/moderation.ts";
import type { Standing } from "../../../shared/protocol/my-matches.ts";
import { textFor, verdictFor } from "../../../shared/protocol/outcome.ts";
import { readResults, type StoredResult } from "./match-results.ts";
import { URGENCY } from "./seats.ts";
import type { Tables } from "./tables.ts";

/** A place in a history. */
export type Cursor = Pick<PastMatch, "endedAt" | "matchId">;

const START: Cursor = { endedAt: Number.MAX_SAFE_INTEGER, matchId: "" };

/** The latest first. It has a match once, however many of its seats were theirs. */
export async function readHistory(
  db: Kysely<Tables>,
  members: readonly string[],
  limit: number,
  after = START,
): Promise<PastMatch[]> {
  const ends = db
    .selectFrom("match_result_seats")
    .select(["ended_at as endedAt", "match_id as matchId"])
    .where("profile", "in", members)
    .where("ended_at", "<=", after.endedAt);
  // A match that ended before results were stored is known from the index of seats, for as long as it is kept.
  const earlier = db
    .selectFrom("seats")
    .select((seats) => [seats.fn.max("changed_at").as("endedAt"), "match_id as matchId"])
    .where("profile", "in", members)
    .where("urgency", "=", URGENCY.over)
    .where(sql<boolean>`not exists (select 1 from match_results where match_id = seats.match_id)`)
    .groupBy("match_id");
  const page = await db
    .selectFrom(ends.union(earlier).as("ends"))
    .select("matchId")
    .where(sql<boolean>`("endedAt", "matchId") < (${after.endedAt}, ${after.matchId})`)
    .orderBy("endedAt", "desc")
    .orderBy("matchId", "desc")
    .limit(limit)
    .execute();
  const ids = page.map(({ matchId }) => matchId);
  return readPastMatches(db, members, ids);
}

/** In the order of the ids, without those in which they had no seat or that are not over. */
export async function readPastMatches(
  db: Kysely<Tables>,
  members: readonly string[],
  ids: readonly string[],
): Promise<PastMatch[]> {
  if (ids.length === 0) return [];
  const results = await readResults(db, ids);
  const kept = await db
    .selectFrom("seats")
    .innerJoin("matches", "matches.id", "seats.match_id")
    .select(["matches.id as matchId", "game", "level_name as level", "changed_at as endedAt", "data"])
    .where("match_id", "in", ids)
    .where("profile", "in", members)
    .orderBy("changed_at", "desc")
    .execute();
  return ids.flatMap((id) => {
    const result = results.find(({ matchId }) => matchId === id);
    const seat = kept.find(({ matchId }) => matchId === id);
    if (result) return fromResult(result, members, seat !== undefined) ?? [];
    return (seat && fromStanding(seat, JSON.parse(seat.data))) ?? [];
  });
}

function fromResult(
  result: StoredResult,
  members: readonly string[],
  isKept: boolean,
): PastMatch | undefined {
  const { matchId, game, level, day, endedAt, outcome, seats } = result;
  const own = seats.find(({ profile }) => profile !== null && members.includes(profile));
  if (!own) return undefined;
  const { side, score, rating } = own;
  const others = seats
    .filter((seat) => seat !== own)
    .map(({ name, side, isBot }) => ({ name: name ?? ERASED.name, side, isBot }));
  const hasLeft = own.resigned && seats.some((seat) => !seat.resigned);
  const verdict = verdictFor(outcome, side, [...new Set(seats.map((seat) => seat.side))]);
  const words =
    hasLeft && verdict !== "lost" && !outcome.stopped
      ? ({ verdict: "lost", text: "You resigned." } as const)
      : { verdict, text: textFor(outcome, side) };
  return { matchId, game, level, day, endedAt, side, ...words, others, score, rating, isKept };
}

function fromStanding(
  { matchId, game, level, endedAt }: Pick<PastMatch, "matchId" | "game" | "level" | "endedAt">,
  { outcome, side, others }: Standing,
): PastMatch | undefined {
  if (!outcome) return undefined;
  return {
    ...{ matchId, game, level, endedAt, side },
    verdict: verdictFor(outcome, side, [...new Set([side, ...others.map((other) => other.side)])]),
    text: textFor(outcome, side),
    others: others.map(({ name, side, isBot }) => ({ name, side, isBot })),
    ...{ day: null, score: null, rating: null, isKept: true },
  };
}
