/** A POST to an address that is a secret, and whose answer may never end. */
import { codeOf } from "../store/errors.ts";

interface Answer {
  /** Undefined if there was no answer. */
  readonly status?: number;
  /** For the log. It never holds the address. */
  readonly reason: string;
  /** From `Retry-After`. */
  readonly retryAfterMs?: number | undefined;
}

/** What an answer may ask for, at most. */
const LONGEST_WAIT_MS = 24 * 60 * 60 * 1000;

export const NO_ANSWER = "no answer in time";

/** It follows no redirect, reads no body, and never rejects. */
export async function postOnce(
  url: string,
  request: Required<Pick<RequestInit, "headers" | "body" | "signal">>,
): Promise<Answer> {
  try {
    const { status, headers, body } = await fetch(url, { ...request, method: "POST", redirect: "manual" });
    await body?.cancel().catch(() => undefined);
    return { status, reason: `status ${status}`, retryAfterMs: waitOf(headers.get("Retry-After") ?? "") };
  } catch (error) {
    // Not the error's own text, which may hold the address.
    const cause = error instanceof Error ? codeOf(error.cause) : "";
    return { reason: request.signal?.aborted ? NO_ANSWER : cause || "no connection" };
  }
}

export function isSuccess({ status = 0 }: Answer): boolean {
  return status >= 200 && status < 300;
}

/** The header has a number of seconds, or a date. */
function waitOf(header: string): number | undefined {
  const waitMs = /^\d+$/.test(header) ? Number(header) * 1000 : Date.parse(header) - Date.now();
  return Number.isNaN(waitMs) ? undefined : Math.min(Math.max(waitMs, 0), LONGEST_WAIT_MS);
}
