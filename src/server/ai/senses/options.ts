export interface SenseOptions {
  /** What memories and events call it. By default, its kind: "sight", "sphere" and so on. */
  readonly name?: string;
  /** It finds only entities that have an aspect with one of these tags. */
  readonly tags?: readonly string[];
}

export function checkSize(sizes: Readonly<Record<string, number>>): void {
  for (const [name, size] of Object.entries(sizes)) {
    if (!(size >= 0)) throw new RangeError(`A sense's ${name} must be 0 or more, not ${size}.`);
  }
}
