/** Whose try of a daily level counts. It is settled as the match starts, and journaled with the entry that starts it. */
import { type Answer, ok, type Reply, refuse } from "../../../shared/protocol/reply.ts";
import { HOST_SEAT } from "../../../shared/protocol/socket.ts";
import { dayOf } from "../store/daily-tries.ts";
import type { JoinEntry, JournalEntry } from "../store/entry.ts";
import type { Journal, MatchRecord, Write } from "../store/journal.ts";

export interface FirstTries {
  /** For the entry. */
  readonly seats: readonly number[];
  /** For the write, which is stale if another match has taken one of them since. */
  readonly tries: NonNullable<Write["tries"]>;
}

type Player = Pick<JoinEntry, "name" | "guest">;

const NONE: Answer<FirstTries> = { ok: true, seats: [], tries: [] };

type StartingEntry = Extract<JournalEntry, { type: "join" | "intent" }>;

export function mayStart(entry: JournalEntry): entry is StartingEntry {
  if (entry.type !== "intent") return entry.type === "join";
  return entry.intent.action.type === "start" || entry.intent.action.type === "addBot";
}

/** Whether an entry would start a match that has so many seats left. */
export function wouldStart(entry: StartingEntry, { terms }: MatchRecord, vacancies: number): boolean {
  if (entry.type === "intent" && entry.seat !== HOST_SEAT) return false;
  if (entry.type === "intent" && entry.intent.action.type === "start") return true;
  return terms.startsWhenFull && vacancies === 1;
}

/**
 * The seats whose try would count if the match started now. None does once the level's day is over, as its seed can
 * then be exported. A profile with two seats has its try in the first. While a player's first try is running, the
 * start is refused, since he could scout for that try.
 */
export async function firstTriesOf(
  journal: Journal,
  { day, game, level }: MatchRecord,
  players: readonly Player[],
): Promise<Answer<FirstTries>> {
  if (day === undefined) return NONE;
  // A profile may have been joined into another since its player sat down.
  const profiles = await Promise.all(
    players.map(({ guest }) => guest?.profile && journal.profiles.profileOf(guest.profile)),
  );
  const known = [...new Set(profiles.filter((profile) => profile !== undefined))];
  if (known.length === 0) return NONE;
  const daily = { day, game, level_name: level.name };
  const tried = await journal.whoHasTried(daily, known);
  const running = tried.find(({ isRunning }) => isRunning);
  if (running) {
    const name = players[profiles.indexOf(running.profile)]?.name;
    return refuse(
      "try-running",
      `${name}'s first try of this daily level is still running. Finish or resign it before playing the level again.`,
    );
  }
  if (day !== dayOf(Date.now())) return NONE;
  const fresh = known.filter((profile) => tried.every((each) => each.profile !== profile));
  return {
    ok: true,
    seats: fresh.map((profile) => profiles.indexOf(profile)),
    tries: fresh.map((profile) => ({ ...daily, profile })),
  };
}

/** An export holds the level's seed, from which all of the day's floors follow. */
export function checkDayIsOver({ day }: MatchRecord): Reply {
  if (day === undefined || day < dayOf(Date.now())) return ok;
  return refuse("day-not-over", `A daily match can be exported once its day, ${day}, has ended in UTC.`);
}
