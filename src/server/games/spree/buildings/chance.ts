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

/** A building takes thousands of draws, and a match's source hashes for each. This is sfc32, seeded from it. */
export function quickened(random: Random): Random {
  const word = (): number => Math.floor(random() * 2 ** 32);
  let [a, b, c, count] = [word(), word(), word(), word()];
  return () => {
    const sum = (a + b + count) | 0;
    count = (count + 1) | 0;
    a = b ^ (b >>> 9);
    b = (c + (c << 3)) | 0;
    c = (((c << 21) | (c >>> 11)) + sum) | 0;
    return (sum >>> 0) / 2 ** 32;
  };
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
