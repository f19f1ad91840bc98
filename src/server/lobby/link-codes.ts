/** Link codes and recovery keys: secrets that a person reads from a screen or from paper, and types. */
import { randomInt } from "node:crypto";
import { hashOf } from "../store/hash.ts";

const ALPHABET = "0123456789ACDEFHJKMNPRTVWXY";
/** Each letter that the alphabet lacks is read as what it looks like. */
const LOOK_ALIKES: Readonly<Record<string, string>> = {
  O: "0",
  Q: "0",
  I: "1",
  L: "1",
  Z: "2",
  S: "5",
  G: "6",
  B: "8",
  U: "V",
};

/** Of four characters each, which makes 57 and 114 bits. */
const GROUPS = { link: 3, recovery: 6 } as const;

export function newCode(kind: keyof typeof GROUPS): string {
  const group = (): string => Array.from({ length: 4 }, () => ALPHABET[randomInt(ALPHABET.length)]).join("");
  return Array.from({ length: GROUPS[kind] }, group).join("-");
}

/** What the store knows a code by, however it was typed. */
export function idOfCode(typed: string): string {
  const characters = typed
    .normalize("NFKC")
    .toUpperCase()
    .replace(/[\s\p{Pd}]/gu, "");
  return hashOf(`code ${characters.replace(/[A-Z]/g, (letter) => LOOK_ALIKES[letter] ?? letter)}`);
}
