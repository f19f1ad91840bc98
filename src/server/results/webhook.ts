/** A result as a request, by version 1.0.0 of Standard Webhooks. */
import { isSuccess, postOnce } from "../outbox/request.ts";
import type { Destination, Failure } from "./destination.ts";
import type { ResultEvent } from "./payload.ts";
import {
  areWebhookSecrets,
  isWebhookUrl,
  WEBHOOK_SECRET_FORM,
  WEBHOOK_URL_FORM,
  type WebhookOptions,
} from "./webhook-options.ts";

/** The statuses that speak of the endpoint, and not of one result. */
const ASKS: Readonly<Record<number, Failure["asks"]>> = {
  410: "stop",
  429: "pause",
  502: "pause",
  503: "pause",
  504: "pause",
};

/** It rejects if an option is malformed, and does not repeat its value. */
export async function webhookDestination({ url, secret }: WebhookOptions): Promise<Destination> {
  const secrets = [secret].flat();
  if (!isWebhookUrl(url)) throw new Error(`webhook.url takes ${WEBHOOK_URL_FORM}.`);
  if (!areWebhookSecrets(secrets)) throw new Error(`webhook.secret takes ${WEBHOOK_SECRET_FORM}.`);
  const { Webhook } = await import("standardwebhooks");
  const signers = secrets.map((each) => new Webhook(each));
  return {
    name: "webhook",
    async deliver(result, signal) {
      const event: ResultEvent = { type: "match.ended", timestamp: result.endedAt, data: result };
      const body = JSON.stringify(event);
      const now = new Date();
      const headers = {
        "content-type": "application/json",
        "user-agent": "Takeback",
        "webhook-id": result.id,
        "webhook-timestamp": `${Math.floor(now.getTime() / 1000)}`,
        "webhook-signature": signers.map((signer) => signer.sign(result.id, now, body)).join(" "),
      };
      const answer = await postOnce(url, { headers, body, signal });
      const { status = 0, reason, retryAfterMs } = answer;
      return isSuccess(answer) ? undefined : { reason, retryAfterMs, asks: ASKS[status] };
    },
  };
}
