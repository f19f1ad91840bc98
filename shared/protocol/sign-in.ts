/** Signing in, as it goes over the wire. A browser imports only the types. */
import { z } from "zod";
import { key } from "./requests.ts";

/** The answer to `POST /api/account`. */
export interface Account {
  /** It tells one account from another, and opens nothing. It is another after an erasure. */
  readonly id: string;
  /** A name to offer the player. The server never seats anyone under it by itself. */
  readonly name: string | null;
}

/** The answer to `POST /api/sign-in/begin`. */
export interface SignInStart {
  /** The provider's page, to send the browser to. */
  readonly url: string;
  /** The provider's answer has it as its `state` parameter. */
  readonly state: string;
}

const page = z.url({ protocol: /^https?$/, abort: true }).max(500);

export const beginSchema = z.strictObject({
  /** A secret that the browser keeps until it is back. Only who has it can finish the login. */
  attempt: key,
  /** Where the provider sends the browser back to. It must be registered there. */
  page: page.regex(/^[^?#]*$/, "Expected an address with no query and no fragment"),
  /** Whether the provider is to ask who this is even if it remembers somebody. */
  fresh: z.boolean().optional(),
});
export const finishSchema = beginSchema.omit({ fresh: true }).extend({
  /** The query string that the browser came back with. */
  answer: z.string(),
});
export const signOutSchema = z.strictObject({ profile: key, everywhere: z.boolean().optional() });

export type BeginRequest = z.infer<typeof beginSchema>;
export type FinishRequest = z.infer<typeof finishSchema>;
