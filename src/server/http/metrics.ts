import type { RequestListener } from "node:http";
import pTimeout from "p-timeout";
import { Counter, collectDefaultMetrics, Gauge, Histogram, Registry } from "prom-client";
import type { TryResult } from "../results/sender.ts";
import type { MatchRunner } from "../session/match-runner.ts";
import type { IntentResult, SessionMetrics, ShedWork, UnloadableReason } from "../session/metrics.ts";
import type { MatchStatus, WriteResult } from "../store/journal.ts";
import { type Backlog, DESTINATIONS, type DestinationName } from "../store/result-outbox.ts";
import type { Checks } from "./health.ts";

/** What is read at each scrape. */
interface Gauged {
  readonly runners: () => Iterable<MatchRunner>;
  readonly waitingJobs: () => number;
  readonly isOverloaded: () => boolean;
  readonly storeBytes: () => Promise<number>;
  readonly resultBacklog: () => Promise<readonly Backlog[]>;
  readonly checks: Checks;
}

const SECONDS = [0.0005, 0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5];
const RESULTS: readonly IntentResult[] = ["accepted", "refused", "unavailable", "repeated"];
const SHED: readonly ShedWork[] = ["match", "request"];
const UNLOADABLE: readonly UnloadableReason[] = ["damaged", "set-aside", "fault"];
const STATUSES: readonly MatchStatus[] = ["lobby", "playing", "over"];
const TRIES: readonly TryResult[] = ["delivered", "retrying", "failed"];
const STORE_TIMEOUT = { milliseconds: 2000 };

/** One process's figures, for Prometheus. No label holds anything that a player chose. */
export class Metrics implements SessionMetrics {
  readonly #registry = new Registry();
  readonly #intents = this.#counter("intents_total", "Intents answered.", "result", RESULTS);
  readonly #questions = this.#counter("questions_total", "Requests on sockets, other than intents.", "type");
  readonly #shed = this.#counter("shed_total", "Work refused because there was too much.", "work", SHED);
  readonly #unloadable = this.#counter("unloadable_total", "Failed loads of a match.", "reason", UNLOADABLE);
  readonly #refusals = this.#counter("http_refusals_total", "HTTP requests refused.", "code");
  readonly #leasesLost = new Counter(this.#named("leases_lost_total", "Leases that this node has lost."));
  readonly #ticks = this.#histogram("tick_seconds", "Time to compute a tick.");
  readonly #waits = this.#histogram("wait_seconds", "Time that a slice of work waited for the thread.");
  readonly #writes = this.#histogram(
    "write_seconds",
    "Time from asking for a write to its result.",
    "result",
  );
  readonly #matches = this.#gauge("matches", "Matches in memory.", "stage");
  readonly #seats = this.#gauge("seats", "Seats in those matches.", "state");
  readonly #spectators = this.#gauge("spectators", "Spectators of those matches.");
  readonly #waiting = this.#gauge("waiting_jobs", "Matches and requests that wait for the thread.");
  readonly #overloaded = this.#gauge("overloaded", "1 while work keeps waiting too long for the thread.");
  readonly #storeBytes = this.#gauge("store_bytes", "The size of the store on disk.");
  readonly #ready = this.#gauge("ready", "1 for each check of /readyz that passes.", "check");
  readonly #resultTries = new Counter({
    ...this.#named("result_tries_total", "Tries to deliver a match's result."),
    labelNames: ["destination", "result"],
  });
  readonly #resultsWaiting = this.#gauge(
    "results_waiting",
    "Results that are yet to be delivered.",
    "destination",
  );
  readonly #resultsFailed = this.#gauge(
    "results_failed",
    "Results that have run out of tries.",
    "destination",
  );
  readonly #resultsOldest = this.#gauge(
    "results_oldest_seconds",
    "The longest that one has waited.",
    "destination",
  );

  constructor() {
    // The event loop's lag, memory and CPU.
    collectDefaultMetrics({ register: this.#registry });
    for (const destination of DESTINATIONS)
      for (const result of TRIES) this.#resultTries.inc({ destination, result }, 0);
  }

  intent(result: IntentResult): void {
    this.#intents.inc({ result });
  }

  question(type: string): void {
    this.#questions.inc({ type });
  }

  shed(work: ShedWork): void {
    this.#shed.inc({ work });
  }

  unloadable(reason: UnloadableReason): void {
    this.#unloadable.inc({ reason });
  }

  refusal(code: string): void {
    this.#refusals.inc({ code });
  }

  leaseLost(): void {
    this.#leasesLost.inc();
  }

  resultTried(destination: DestinationName, result: TryResult): void {
    this.#resultTries.inc({ destination, result });
  }

  tick(seconds: number): void {
    this.#ticks.observe(seconds);
  }

  wait(seconds: number): void {
    this.#waits.observe(seconds);
  }

  write(result: WriteResult, seconds: number): void {
    this.#writes.observe({ result }, seconds);
  }

  /** Answers a scrape. If the store does not answer, its figures stay as they were last read. */
  listener({
    runners,
    waitingJobs,
    isOverloaded,
    storeBytes,
    resultBacklog,
    checks,
  }: Gauged): RequestListener {
    return async (_, response) => {
      const [results, bytes, backlog] = await Promise.all([
        checks(),
        pTimeout(storeBytes(), STORE_TIMEOUT).catch(() => undefined),
        pTimeout(resultBacklog(), STORE_TIMEOUT).catch(() => undefined),
      ]);
      for (const [check, passes] of Object.entries(results)) this.#ready.set({ check }, Number(passes));
      if (bytes !== undefined) this.#storeBytes.set(bytes);
      if (backlog) this.#setBacklog(backlog);
      this.#waiting.set(waitingJobs());
      this.#overloaded.set(Number(isOverloaded()));
      this.#count([...runners()]);
      const text = await this.#registry.metrics();
      response.writeHead(200, { "Content-Type": this.#registry.contentType }).end(text);
    };
  }

  #count(runners: readonly MatchRunner[]): void {
    for (const stage of STATUSES)
      this.#matches.set({ stage }, runners.filter(({ session }) => session.indexed.stage === stage).length);
    const seats = { connected: 0, away: 0, bot: 0 };
    for (const runner of runners) {
      for (const [seat, { ticketHash }] of runner.session.roster.all.entries()) {
        if (ticketHash === null) seats.bot += 1;
        else seats[runner.isConnected(seat) ? "connected" : "away"] += 1;
      }
    }
    for (const [state, count] of Object.entries(seats)) this.#seats.set({ state }, count);
    this.#spectators.set(runners.reduce((sum, { spectators }) => sum + spectators, 0));
  }

  #setBacklog(backlog: readonly Backlog[]): void {
    for (const destination of DESTINATIONS) {
      const {
        waiting = 0,
        failed = 0,
        oldestQueuedAt,
      } = backlog.find((each) => each.destination === destination) ?? {};
      this.#resultsWaiting.set({ destination }, waiting);
      this.#resultsFailed.set({ destination }, failed);
      this.#resultsOldest.set({ destination }, oldestQueuedAt ? (Date.now() - oldestQueuedAt) / 1000 : 0);
    }
  }

  /** The values that are known start at zero, or Prometheus would miss the first rise of each. */
  #counter(name: string, help: string, label: string, values: readonly string[] = []): Counter {
    const counter = new Counter({ ...this.#named(name, help), labelNames: [label] });
    for (const value of values) counter.inc({ [label]: value }, 0);
    return counter;
  }

  #histogram(name: string, help: string, ...labelNames: string[]): Histogram {
    return new Histogram({ ...this.#named(name, help), labelNames, buckets: SECONDS });
  }

  #gauge(name: string, help: string, ...labelNames: string[]): Gauge {
    return new Gauge({ ...this.#named(name, help), labelNames });
  }

  #named(name: string, help: string): { name: string; help: string; registers: Registry[] } {
    return { name: `takeback_${name}`, help, registers: [this.#registry] };
  }
}
