/** Draws that are more than yes or no. Each takes numbers from 0 up to 1 from `next`. */

export function pickFrom<T>(items: readonly T[], next: () => number): T {
  const index = Math.floor(next() * items.length);
  for (const item of items.slice(index, index + 1)) return item;
  throw new RangeError("There is nothing to pick from.");
}

export function rollBetween(least: number, most: number, next: () => number): number {
  if (!Number.isSafeInteger(least) || !Number.isSafeInteger(most) || least > most)
    throw new RangeError(
      `A roll is between two whole numbers, the lower first, and not from ${least} to ${most}.`,
    );
  return least + Math.floor(next() * (most - least + 1));
}

/** By a random key for each, so that every order is as likely. */
export function shuffled<T>(items: readonly T[], next: () => number): T[] {
  const keyed = items.map((item) => ({ item, key: next() }));
  return keyed.sort((a, b) => a.key - b.key).map(({ item }) => item);
}
