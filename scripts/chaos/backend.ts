import { setTimeout as sleep } from "node:timers/promises";
import type { ResultEvent } from "takeback/server";
import { type Received, webhookReceiver } from "../../test/support/webhook-receiver.ts";
import type { Played } from "./crowd.ts";

const STALL_MS = 60_000;

/**
 * An author's backend. It leaves the first request of every second result unanswered, so that the next kill comes while
 * that result is being sent. Only a request that it has answered counts as arrived.
 */
export async function startBackend() {
  const receiver = await webhookReceiver();
  const seen = new Set<string>();
  const arrived = new Map<string, ResultEvent>();
  const held: Received[] = [];
  const take = ({ event, response }: Received): void => {
    if (response.destroyed) return;
    arrived.set(event.data.matchId, event);
    response.writeHead(204).end();
  };
  receiver.answer = (received) => {
    const isFirst = !seen.has(received.id);
    seen.add(received.id);
    return isFirst && seen.size % 2 === 1 ? held.push(received) : take(received);
  };
  return {
    env: { WEBHOOK_URL: receiver.url, WEBHOOK_SECRET: receiver.secret },
    close: receiver.close,
    requests: (): number => receiver.received.length,

    /** Answers every request from now on, and waits for these matches' results. `faults` names any that stay away. */
    async finish(played: readonly Played[]): Promise<void> {
      receiver.answer = take;
      held.forEach(take);
      const givesUpAt = performance.now() + STALL_MS;
      while (played.some(({ id }) => !arrived.has(id)) && performance.now() < givesUpAt) await sleep(20);
    },

    faults(played: readonly Played[]): string[] {
      const faults = played.flatMap(({ id, outcome }) => {
        const requests = receiver.received.filter(({ event }) => event.data.matchId === id);
        const text = arrived.get(id)?.data.outcome.text;
        if (text === undefined) return `Match ${id}: Its result did not arrive.`;
        if (new Set(requests.map((each) => `${each.id} ${each.body}`)).size > 1)
          return `Match ${id}: Its result came under several ids, or with several bodies.`;
        return text === outcome?.text ? [] : `Match ${id}: Its result is not what its players saw.`;
      });
      const ids = new Set(receiver.received.map(({ id }) => id));
      if (ids.size !== played.length) faults.push(`${played.length} matches had ${ids.size} ids of results.`);
      if (receiver.unverified > 0) faults.push(`${receiver.unverified} requests were badly signed.`);
      return faults;
    },
  };
}
