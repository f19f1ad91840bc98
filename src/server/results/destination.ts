import pTimeout from "p-timeout";
import { NO_ANSWER } from "../outbox/request.ts";
import type { DestinationName } from "../store/result-outbox.ts";
import type { MatchResult } from "./payload.ts";

/**
 * Called at least once for each match that ends, and again later if it throws or outlasts its time limit. `signal` is
 * aborted at that limit, and when the server stops.
 */
export type ResultHook = (result: MatchResult, context: { readonly signal: AbortSignal }) => unknown;

export interface Failure {
  /** It is stored and logged, so it names no player and no address. */
  readonly reason: string;
  /** For the log alone. */
  readonly err?: unknown;
  /** The least that this result is to wait. */
  readonly retryAfterMs?: number | undefined;
  /** What the destination asks for all results: to be left alone for a while, or for good. */
  readonly asks?: "pause" | "stop" | undefined;
}

export interface Destination {
  readonly name: DestinationName;
  /** Undefined once the result has been taken. It never rejects, and ends when the signal is aborted. */
  deliver(result: MatchResult, signal: AbortSignal): Promise<Failure | undefined>;
}

export function hookDestination(onResult: ResultHook): Destination {
  if (typeof onResult !== "function") throw new Error("onResult must be a function.");
  return {
    name: "hook",
    async deliver(result, signal) {
      try {
        // The hook may pay no heed to its signal.
        await pTimeout(Promise.resolve(onResult(result, { signal })), { milliseconds: Infinity, signal });
        return undefined;
      } catch (err) {
        return signal.aborted ? { reason: NO_ANSWER } : { reason: "onResult threw", err };
      }
    },
  };
}
