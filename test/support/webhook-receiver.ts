/** A receiver of webhooks on loopback. It is written from the specification, and shares no code with the sender. */
import { createHmac, randomBytes } from "node:crypto";
import { once } from "node:events";
import { createServer, type IncomingHttpHeaders, type ServerResponse } from "node:http";
import { text } from "node:stream/consumers";
import type { ResultEvent } from "takeback/server";

const TOLERANCE_SECONDS = 300;

export interface Received {
  readonly id: string;
  readonly event: ResultEvent;
  readonly body: string;
  readonly headers: IncomingHttpHeaders;
  readonly path: string | undefined;
  /** By `performance.now`. */
  readonly at: number;
  readonly response: ServerResponse;
}

export const newWebhookSecret = (): string => `whsec_${randomBytes(32).toString("base64")}`;

export function signatureOf(secret: string, id: unknown, timestamp: unknown, body: string): string {
  const key = Buffer.from(secret.slice("whsec_".length), "base64");
  return `v1,${createHmac("sha256", key).update(`${id}.${timestamp}.${body}`).digest("base64")}`;
}

export async function webhookReceiver() {
  const receiver = {
    url: "",
    secret: newWebhookSecret(),
    /** Every request that was verified, whatever it was answered. */
    received: [] as Received[],
    /** How many were not. They got 401. */
    unverified: 0,
    /** One that does not end the response hangs. */
    answer: ({ response }: Received): unknown => response.writeHead(204).end(),
    close: () => http.close().closeAllConnections(),
  };
  const http = createServer(async (request, response) => {
    const body = await text(request).catch(() => undefined);
    // The sender was killed.
    if (body === undefined) return;
    const { headers, method, url: path } = request;
    const [id, timestamp] = [String(headers["webhook-id"]), headers["webhook-timestamp"]];
    const signatures = String(headers["webhook-signature"]).split(" ");
    const isFresh = Math.abs(Date.now() / 1000 - Number(timestamp)) < TOLERANCE_SECONDS;
    const isSigned = signatures.includes(signatureOf(receiver.secret, id, timestamp, body));
    if (method !== "POST" || !isFresh || !isSigned) {
      receiver.unverified += 1;
      response.writeHead(401).end();
      return;
    }
    const received = { id, event: JSON.parse(body), body, headers, path, at: performance.now(), response };
    receiver.received.push(received);
    receiver.answer(received);
  });
  await once(http.listen(0, "127.0.0.1"), "listening");
  receiver.url = `http://127.0.0.1:${Object(http.address()).port}/private-path`;
  return receiver;
}
