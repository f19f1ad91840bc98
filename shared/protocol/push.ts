/** Notifications by Web Push. A browser imports only the types. */
import { z } from "zod";
import { LIMITS } from "./limits.ts";
import { profileSchema } from "./requests.ts";

function base64url(bytes: number): z.ZodString {
  const pattern = new RegExp(`^[\\w-]{${Math.ceil((bytes * 4) / 3)}}=?=?$`);
  return z.string().regex(pattern, `Expected ${bytes} bytes in base64url`);
}

/** Not strict, since it is what a browser's `PushSubscription.toJSON` gives, and that may grow. */
const subscription = z.object({
  endpoint: z.string().max(LIMITS.pushEndpointLength),
  keys: z.object({ p256dh: base64url(65), auth: base64url(16) }),
});

export const subscribeSchema = profileSchema.extend({ subscription });

/** Where a browser takes pushes, and the keys to encrypt them with. */
export interface PushAddress {
  readonly endpoint: string;
  readonly keys: { readonly p256dh: string; readonly auth: string };
}

/** What a push holds, as JSON. Its texts are plain, and not markup. */
export interface PushMessage {
  /** It is the player's move; the time for that move is short; the match is over. */
  readonly kind: "move" | "reminder" | "over";
  readonly matchId: string;
  readonly invite: string;
  readonly title: string;
  readonly body: string;
  /** When the time for the move is up, in milliseconds since 1970. */
  readonly deadline: number | null;
}
