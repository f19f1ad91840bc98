import type { ErrorRequestHandler } from "express";
import type { Logger } from "pino";
import { LIMITS } from "../../../shared/protocol/limits.ts";
import { type Refusal, RefusedError, refuse } from "../../../shared/protocol/reply.ts";
import { TooOftenError } from "./address-limits.ts";

const STATUS: Readonly<Record<string, number>> = {
  "unknown-invite": 404,
  "unknown-ticket": 404,
  "unknown-code": 404,
  "unknown-match": 404,
  "unknown-link": 404,
  "unknown-player": 404,
  "unknown-report": 404,
  "unknown-row": 404,
  "unknown-seat": 404,
  over: 409,
  banned: 403,
  expired: 410,
  "wrong-token": 401,
  "sign-in-required": 401,
  "sign-in-failed": 401,
  "sign-in-cancelled": 403,
  "sign-in-off": 403,
  "sign-in-unavailable": 503,
  "signed-in": 409,
  revoked: 403,
  "unknown-device": 404,
  "own-code": 409,
  "last-device": 409,
  "key-in-use": 409,
  "too-many-devices": 409,
  "too-many-joins": 409,
  "settings-too-large": 413,
  "not-started": 409,
  "too-long": 409,
  host: 409,
  outdated: 409,
  "no-spectators": 403,
  "push-off": 403,
  "unknown-push-service": 403,
  "wrong-password": 403,
  "not-inspectable": 403,
  "dev-only": 403,
  "other-version": 409,
  "inspector-busy": 503,
  "not-over": 409,
  "no-destination": 409,
  "day-not-over": 409,
  "try-running": 409,
  locked: 403,
  "side-full": 409,
  full: 409,
  started: 409,
  replaced: 409,
  stopped: 410,
  damaged: 410,
  "too-many-sockets": 429,
  unavailable: 503,
  "server-full": 503,
  overloaded: 503,
};

/** Turns whatever a route throws into a refusal, and tells `onRefusal` its code. */
export function errorHandler(
  log: Logger,
  onRefusal: ((code: string) => void) | undefined,
): ErrorRequestHandler {
  return (err: unknown, _request, response, _next) => {
    const [status, refusal] = refusalFor(err);
    if (status === 500) log.error({ err }, "A request failed");
    if (refusal.retryAfterSeconds !== undefined) response.set("Retry-After", `${refusal.retryAfterSeconds}`);
    onRefusal?.(refusal.code);
    response.status(status).json(refusal);
  };
}

function refusalFor(error: unknown): [status: number, Refusal] {
  if (error instanceof RefusedError) {
    const { code, message, retryAfterSeconds } = error;
    const status = error instanceof TooOftenError ? 429 : (STATUS[code] ?? 400);
    return [status, { ...refuse(code, message), retryAfterSeconds }];
  }
  const status = error instanceof Error && "status" in error ? Number(error.status) : 500;
  if (status === 413)
    return [413, refuse("too-large", `A request's body has at most ${LIMITS.bodyBytes} bytes.`)];
  if (status < 500) return [status, refuse("invalid", "The request is malformed. A body must be JSON.")];
  return [500, refuse("fault", "The server met a fault.")];
}
