/// <reference path="./siphash.d.ts" />
import { sha256 } from "@noble/hashes/sha2.js";
import siphash from "siphash";

const encoder = new TextEncoder();
const BITS_53 = 2 ** 53;

/**
 * Dice without a stream: a roll is a keyed hash of what it is for. So one actor's rolls say nothing of
 * another's, there is no generator to store, and no number of rolls seen gives away the seed.
 */
export class Dice {
  readonly #key: readonly number[];

  constructor(seed: string) {
    const digest = sha256(encoder.encode(seed));
    const words = new DataView(digest.buffer, digest.byteOffset);
    this.#key = [0, 4, 8, 12].map((offset) => words.getUint32(offset));
  }

  /** From 0 up to 1, and always the same for the same purpose. */
  roll(...purpose: readonly (string | number)[]): number {
    return siphash.hash_uint(this.#key, encoder.encode(purpose.join("/"))) / BITS_53;
  }

  /** Numbered rolls, for work that no player watches, such as furnishing a level. */
  series(purpose: string): () => number {
    let draw = 0;
    return () => this.roll(purpose, draw++);
  }
}
