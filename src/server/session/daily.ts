/** Whose try of a daily level counts. It is settled as the match starts, and journaled with the entry that starts it. */
import { ok, type Reply, refuse } from "../../../shared/protocol/reply.ts";
import { dayOf } from "../store/daily-tries.ts";
import type { JournalEntry } from "../store/entry.ts";
import type { Journal, MatchRecord, Write } from "../store/journal.ts";

export interface FirstTries {
  /** For the entry. */
  readonly seats: readonly number[];
  /** For the write, which is stale if another match has taken one of them since. */
  readonly tries: NonNullable<Write["tries"]>;
}

const NONE: FirstTries = { seats: [], tries: [] };

type StartingEntry = Extract<JournalEntry, { type: "join" | "intent" }>;

export function mayStart(entry: JournalEntry): entry is StartingEntry {
  if (entry.type !== "intent") return entry.type === "join";
  return entry.intent.action.type === "start" || entry.intent.action.type === "addBot";
}

/**
 * The seats whose try would count if the match started now, given each seat's profile. None does once the level's day is
 * over, as its seed can then be exported. A profile with two seats has its try in the first.
 */
export async function firstTriesOf(
  journal: Journal,
  { day, game, level }: MatchRecord,
  seated: readonly (string | undefined)[],
): Promise<FirstTries> {
  if (day !== dayOf(Date.now())) return NONE;
  // A profile may have been joined into another since its player sat down.
  const profiles = await Promise.all(seated.map((id) => id && journal.profiles.profileOf(id)));
  const known = [...new Set(profiles.filter((profile) => profile !== undefined))];
  if (known.length === 0) return NONE;
  const daily = { day, game, level_name: level.name };
  const tried = await journal.whoHasTried(daily, known);
  const fresh = known.filter((profile) => !tried.includes(profile));
  return {
    seats: fresh.map((profile) => profiles.indexOf(profile)),
    tries: fresh.map((profile) => ({ ...daily, profile })),
  };
}

/** An export holds the level's seed, from which all of the day's floors follow. */
export function checkDayIsOver({ day }: MatchRecord): Reply {
  if (day === undefined || day < dayOf(Date.now())) return ok;
  return refuse("day-not-over", `A daily match can be exported once its day, ${day}, has ended in UTC.`);
}
