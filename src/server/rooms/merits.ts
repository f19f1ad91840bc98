import type { Merit } from "../store/journal.ts";
import type { HostedMatch } from "./hosted-match.ts";

/**
 * All that a match has earned its players' profiles so far. A player can read his profile at any time, so until the
 * match is over that is only the achievements, which he was told of. The rest may tell of hidden things.
 */
export function meritsOf(hosted: HostedMatch): Merit[] {
  const { match, record } = hosted;
  if (!match) return [];
  const totals = new Map<string, Merit>();
  for (const [seat, profile] of hosted.profiles.entries()) {
    if (profile === undefined) continue;
    const earn = (kind: Merit["kind"], name: string, amount = 1): void => {
      const merit = { profile, game: record.game, kind, name, amount };
      // One profile may have two seats. Their statistics add up, but they win the level once.
      const earlier = kind === "statistic" ? (totals.get(keyOf(merit))?.amount ?? 0) : 0;
      if (Number.isFinite(amount)) totals.set(keyOf(merit), { ...merit, amount: earlier + amount });
    };
    const { learnt, achievements, statistics } = match.ledger(seat);
    for (const title of achievements) earn("achievement", title);
    if (!match.outcome) continue;
    for (const key of learnt) earn("learnt", key);
    for (const [name, amount] of Object.entries(statistics)) earn("statistic", name, amount);
    if (match.outcome.winners.includes(hosted.sideOf(seat))) earn("won", record.level.name);
  }
  return [...totals.values()];
}

/** What must be added to the profiles, given what they have been credited with already. */
export function gains(earned: readonly Merit[], credited: readonly Merit[]): Merit[] {
  const before = new Map(credited.map((merit) => [keyOf(merit), merit.amount]));
  return earned
    .map((merit) => ({ ...merit, amount: merit.amount - (before.get(keyOf(merit)) ?? 0) }))
    .filter(({ amount }) => amount !== 0);
}

function keyOf({ profile, kind, name }: Merit): string {
  return `${profile} ${kind} ${name}`;
}
