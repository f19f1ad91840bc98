import { randomInt } from "node:crypto";
import { LRUMap } from "mnemonist";
import { LIMITS } from "../../../shared/protocol/limits.ts";
import { RefusedError } from "../../../shared/protocol/reply.ts";

/** Without the letters and digits that are mistaken for each other. */
const ALPHABET = "ABCDEFGHJKLMNPQRSTUVWXYZ23456789";
const CODE_LENGTH = 10;
const CODES_KEPT = 20_000;

/** Codes short enough to type, each of which is good for one ticket, once. They are kept in memory only. */
export class Handovers {
  readonly #codeOfTicket = new LRUMap<string, string>(CODES_KEPT);
  readonly #offers = new LRUMap<string, { readonly ticket: string; expiresAt: number }>(CODES_KEPT);

  /** The ticket's earlier code is good no more. */
  issue(ticket: string): string {
    const earlier = this.#offers.peek(this.#codeOfTicket.get(ticket) ?? "");
    if (earlier) earlier.expiresAt = 0;
    const code = Array.from({ length: CODE_LENGTH }, () => ALPHABET[randomInt(ALPHABET.length)]).join("");
    this.#codeOfTicket.set(ticket, code);
    this.#offers.set(code, { ticket, expiresAt: Date.now() + LIMITS.codeSeconds * 1000 });
    return `${code.slice(0, CODE_LENGTH / 2)}-${code.slice(CODE_LENGTH / 2)}`;
  }

  /** A code whose ticket could not be used just now stays good. */
  async redeem<T>(typed: string, use: (ticket: string) => Promise<T>): Promise<T> {
    const offer = this.#offers.peek(typed.toUpperCase().replace(/[\s-]/g, ""));
    if (!offer || offer.expiresAt <= Date.now())
      throw new RefusedError("unknown-code", "That code is wrong, used or too old.");
    const { ticket, expiresAt } = offer;
    offer.expiresAt = 0;
    return use(ticket).catch((error: unknown) => {
      offer.expiresAt = expiresAt;
      throw error;
    });
  }
}
