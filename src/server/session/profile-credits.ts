import { gainOf } from "../engine/definition/progress.ts";
import { readVariable } from "../engine/definition/variable.ts";
import type { ProfileCredit } from "../store/journal.ts";
import type { ProfileGain } from "../store/profile-data.ts";
import type { MatchSession } from "./match-session.ts";

/**
 * What a match has earned its players' profiles. A profile can be read at any time and any of this may leak hidden
 * state, so it is empty until the match is over.
 */
export function creditsOf(session: MatchSession): ProfileCredit[] {
  const { match, record } = session;
  if (!match?.outcome) return [];
  const totals = new Map<string, ProfileCredit>();
  for (const [seat, { guest, side }] of session.roster.all.entries()) {
    const profile = guest?.profile;
    if (profile === undefined) continue;
    const earn = (kind: ProfileCredit["kind"], name: string, amount = 1): void => {
      const credit = { profile, game: record.game, kind, name, amount };
      // One profile may have two seats. Their statistics add up, but they win the level once.
      const earlier = kind === "statistic" ? (totals.get(keyOf(credit))?.amount ?? 0) : 0;
      if (Number.isFinite(amount)) totals.set(keyOf(credit), { ...credit, amount: earlier + amount });
    };
    const { learnt, achievements, statistics } = match.ledger(seat);
    for (const title of achievements) earn("achievement", title);
    for (const key of learnt) earn("learnt", key);
    for (const [name, amount] of Object.entries(statistics)) earn("statistic", name, amount);
    if (match.outcome.winners.includes(side)) earn("won", record.level.name);
  }
  return [...totals.values()];
}

/** What a finished match adds to its players' progress. A profile with two seats gets the gain of the first that has one. */
export function gainsOf({ match, roster }: MatchSession): ProfileGain[] {
  if (!match) return [];
  const { notes } = match.facts;
  const gains = new Map<string, ProfileGain>();
  for (const [seat, { guest }] of roster.all.entries()) {
    const gain = readVariable(notes, gainOf(seat));
    if (guest && gain && !gains.has(guest.profile))
      gains.set(guest.profile, { profile: guest.profile, ...gain });
  }
  return [...gains.values()];
}

/** What must be added to the profiles, given what they have been credited with already. */
export function uncredited(
  earned: readonly ProfileCredit[],
  credited: readonly ProfileCredit[],
): ProfileCredit[] {
  const before = new Map(credited.map((credit) => [keyOf(credit), credit.amount]));
  return earned
    .map((credit) => ({ ...credit, amount: credit.amount - (before.get(keyOf(credit)) ?? 0) }))
    .filter(({ amount }) => amount !== 0);
}

function keyOf({ profile, kind, name }: ProfileCredit): string {
  return `${profile} ${kind} ${name}`;
}
