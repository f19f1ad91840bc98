/** What is taken from a provider or from `authenticate`, and how the author's hooks are kept from doing harm. */
import pTimeout from "p-timeout";
import type { Logger } from "pino";
import { z } from "zod";
import { LIMITS } from "../../../shared/protocol/limits.ts";
import { refuse } from "../../../shared/protocol/reply.ts";
import { plainText } from "../../../shared/protocol/requests.ts";
import { type AccountValue, isAccountValue } from "../engine/definition/account.ts";
import { refused } from "../session/refusals.ts";

export interface Person {
  /** "" for one from `authenticate`. */
  readonly issuer: string;
  readonly subject: string;
  readonly name: string | null;
  /** Only fields that some game declares. Null is a value that no game could take. */
  readonly data: Readonly<Record<string, AccountValue | null>>;
}

export const UNCHECKED = refuse(
  "sign-in-unavailable",
  "The server cannot check sign-ins just now. Try again.",
);

export const subjectSchema = z.string().regex(/^[^\p{Cc}\p{Cs}]{1,255}$/u);

const nameSchema = plainText("A name", LIMITS.nameLength).regex(/^[^@]*$/);

/** The first that a player could go by. Providers put email addresses and subjects into any of these claims. */
export function nameAmong(candidates: readonly unknown[], subject?: string): string | null {
  const names = candidates.map((candidate) => nameSchema.safeParse(candidate).data);
  return names.find((name) => name !== undefined && name !== subject) ?? null;
}

export function onlyFields(
  fields: ReadonlySet<string>,
  data: Readonly<Record<string, unknown>> | null | undefined,
): Person["data"] {
  const entries = [...fields].flatMap((field) => {
    const value = data?.[field] ?? null;
    return value === null ? [] : [[field, isAccountValue(value) ? value : null]];
  });
  return Object.fromEntries(entries);
}

/** It rejects with a refusal if the hook throws or hangs. */
export async function fromHook<T>(hook: string, call: () => T | Promise<T>, log: Logger): Promise<T> {
  try {
    return await pTimeout(Promise.resolve().then(call), { milliseconds: LIMITS.signInSeconds * 1000 });
  } catch (error) {
    // The message may quote the token or its claims, so only the kind and the place are logged.
    const { name, stack = "" } = error instanceof Error ? error : { name: typeof error };
    log.error({ error: name, at: stack.match(/(?<=^ {4}at ).*/gm)?.slice(0, 5) }, `${hook} threw or hung`);
    throw refused(UNCHECKED);
  }
}
