/** One request to a push service, as RFC 8030 has it. */
import { createHmac } from "node:crypto";
import type { PushMessage } from "../../../shared/protocol/push.ts";
import { isSuccess, postOnce } from "../outbox/request.ts";
import type { Subscription } from "../store/push-store.ts";
import type { VapidKeys } from "./vapid.ts";

/** For a server that has no public address to give. */
const NO_CONTACT = "mailto:nobody@example.com";
/** A topic has at most 32 characters. */
const TOPIC_LENGTH = 32;

export interface Push {
  readonly subscription: Subscription;
  readonly message: PushMessage;
  /** Until when the service is to keep it for a device that is offline. */
  readonly expiresAt: number;
}

export type Delivery =
  | { readonly result: "sent" | "gone" }
  | {
      readonly result: "refused" | "failed";
      readonly reason: string;
      readonly retryAfterMs?: number | undefined;
    };

interface Sender {
  readonly keys: VapidKeys;
  readonly contact: string | undefined;
  readonly signal: AbortSignal;
}

/** `failed` may pass at another try, and `refused` will not. */
export async function post(push: Push, { keys, contact, signal }: Sender): Promise<Delivery> {
  const { subscription, message, expiresAt } = push;
  // Not before now, so that a server without subscribers never loads it.
  const { generateRequestDetails } = await import("web-push");
  const { headers, body } = generateRequestDetails(subscription, JSON.stringify(message), {
    vapidDetails: { ...keys, subject: contact ?? subscription.site ?? NO_CONTACT },
    TTL: Math.max(0, Math.floor((expiresAt - Date.now()) / 1000)),
    urgency: message.kind === "reminder" ? "high" : "normal",
    topic: topicOf(push),
  });
  // The package's own `sendNotification` would read an answer of any length, for as long as it trickles in.
  const answer = await postOnce(subscription.endpoint, { headers, body, signal });
  const { status, reason, retryAfterMs } = answer;
  if (isSuccess(answer)) return { result: "sent" };
  if (status === 404 || status === 410) return { result: "gone" };
  if (status && status !== 408 && status !== 429 && status < 500) return { result: "refused", reason };
  return { result: "failed", reason, retryAfterMs };
}

/** A later push of a match replaces one that still waits. It is keyed, so that the service cannot tell who plays whom. */
function topicOf({ subscription, message }: Push): string {
  const hash = createHmac("sha256", subscription.keys.auth).update(message.matchId);
  return hash.digest("base64url").slice(0, TOPIC_LENGTH);
}
