/** Draws from a seeded source, and the way to give up on a drawing. */

export type Random = () => number;

/** The least and the most. */
export type Range = readonly [number, number];

/** What has been drawn so far has no room for something. The building is then drawn afresh. */
export class NoRoom extends Error {}

export function needed<T>(value: T | undefined, what: string): T {
  if (value === undefined) throw new NoRoom(`There is no room for ${what}.`);
  return value;
}

export function between([least, most]: Range, random: Random): number {
  return least + Math.floor(random() * (most - least + 1));
}

export function pick<T>(items: readonly T[], random: Random): T | undefined {
  return items[Math.floor(random() * items.length)];
}

/** The highest score first. Each item is scored once, so a score may be random. */
export function ranked<T>(items: readonly T[], score: (item: T) => number): T[] {
  const scored = items.map((item) => ({ item, score: score(item) }));
  return scored.sort((a, b) => b.score - a.score).map(({ item }) => item);
}
