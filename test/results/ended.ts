import { pino } from "pino";
import { onTestFinished, vi } from "vitest";
import type { OutboxTiming } from "../../src/server/outbox/worker.ts";
import { destinationsOf, ResultSender } from "../../src/server/results/sender.ts";
import type { Journal, Write } from "../../src/server/store/journal.ts";
import { nth } from "../store/journal-suite.ts";
import { webhookReceiver } from "../support/webhook-receiver.ts";

export const NEVER_MS = 3_600_000;

export const eventually = <T>(check: () => T) => vi.waitFor(check, { timeout: 20_000, interval: 10 });

/** The write of a match that ends as it is created. */
export function ending(id: string, profile: string | null = null): Write {
  const played = {
    resigned: false,
    score: 7,
    isFirstTry: false,
    picks: {},
    statistics: {},
    achievements: [],
  };
  const seats = [{ side: "blue", name: "Zoë 🎲", profile, isBot: false, ...played }];
  const outcome = { winners: ["blue"], text: "Blue wins." };
  const result = { level: "yard", day: null, policy: "together", picks: {}, turns: 3, outcome, seats };
  return nth(id, 0, { indexed: { stage: "over", dueAt: null }, result });
}

export const idsOf = (count: number) => Array.from({ length: count }, (_, index) => `m${index}`);

export const endAll = (journal: Journal, ids: string[]) =>
  Promise.all(ids.map((id) => journal.write(ending(id))));

export const rowsIn = (journal: Journal) => journal.resultOutbox.list({ limit: 1000 });

export async function receiverForTest() {
  const receiver = await webhookReceiver();
  onTestFinished(receiver.close);
  return receiver;
}

type Options = Parameters<typeof destinationsOf>[0] & Partial<OutboxTiming> & { isShared?: boolean };

/** A sender that has started, and stops with the test. */
export async function sending(journal: Journal, { onResult, webhook, isShared = false, ...timing }: Options) {
  const logged: string[] = [];
  const sender = new ResultSender({
    journal,
    destinations: await destinationsOf({ onResult, webhook }),
    isShared,
    metrics: undefined,
    timing: { pollMs: 10, retryMs: [10, 20], ...timing },
    log: pino({ level: "debug" }, { write: (line) => logged.push(line) }),
  });
  await sender.start();
  onTestFinished(() => sender.close());
  return { sender, logged };
}
