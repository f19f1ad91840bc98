/** How many standard deviations either way hold 95% of a normal distribution. */
const Z = 1.96;

/** A share of matches won, from 0 to 1, with its 95% interval. */
export interface WinRate {
  readonly matches: number;
  readonly wins: number;
  readonly rate: number;
  readonly low: number;
  readonly high: number;
}

export interface Mean {
  readonly mean: number;
  /** Half of the 95% interval, by the normal approximation. Null for a single value. */
  readonly margin: number | null;
}

/** By Wilson's score interval, which also holds for few matches, and near 0 and 1. There must be a match. */
export function winRate(wins: number, matches: number): WinRate {
  const centre = (wins + Z ** 2 / 2) / (matches + Z ** 2);
  const margin = (Z * Math.sqrt((wins * (matches - wins)) / matches + Z ** 2 / 4)) / (matches + Z ** 2);
  const [low, high] = [Math.max(0, centre - margin), Math.min(1, centre + margin)];
  return { matches, wins, rate: wins / matches, low, high };
}

export function average(values: readonly number[]): number {
  return values.reduce((sum, value) => sum + value, 0) / values.length;
}

export function meanOf(values: readonly number[]): Mean {
  const mean = average(values);
  const spread = average(values.map((value) => (value - mean) ** 2));
  return { mean, margin: values.length > 1 ? Z * Math.sqrt(spread / (values.length - 1)) : null };
}
