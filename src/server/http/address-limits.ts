import type { IncomingMessage } from "node:http";
import type { Duplex } from "node:stream";
import ipaddr from "ipaddr.js";
import proxyAddr from "proxy-addr";
import { RateLimiterMemory } from "rate-limiter-flexible";
import { LIMITS, type Quotas } from "../../../shared/protocol/limits.ts";
import { type Refusal, RefusedError, refuse } from "../../../shared/protocol/reply.ts";
import { bearerOf, matchesSecret } from "./secrets.ts";

const WRONG_GUESSES: ReadonlySet<string> = new Set(["unknown-invite", "unknown-code", "wrong-password"]);

/** A rate limit's refusal, with the time until a retry may pass. */
export class TooOftenError extends RefusedError {
  constructor({ code, message }: Refusal, waitMs: number) {
    super(code, message, Math.ceil(waitMs / 1000));
  }
}

/** A rate limit per address. */
class Quota {
  readonly #limiter: RateLimiterMemory;
  readonly #refusal: Refusal;

  constructor(points: number, seconds: number, refusal: Refusal) {
    this.#limiter = new RateLimiterMemory({ points, duration: seconds });
    this.#refusal = refusal;
  }

  async spend(address: string): Promise<void> {
    const { consumedPoints, msBeforeNext } = await this.#limiter.penalty(address);
    if (consumedPoints > this.#limiter.points) throw new TooOftenError(this.#refusal, msBeforeNext);
  }

  /** Refuses if nothing is left, and spends nothing. */
  async check(address: string): Promise<void> {
    const used = await this.#limiter.get(address);
    if (used && used.remainingPoints === 0) throw new TooOftenError(this.#refusal, used.msBeforeNext);
  }
}

/** Counts what each address does, and refuses what is beyond its quota. */
export class AddressLimits {
  readonly calls: Quota;
  readonly matches: Quota;
  readonly deviceChanges: Quota;
  readonly subscriptions: Quota;
  readonly dataRequests: Quota;
  readonly rowReports: Quota;
  readonly logins: Quota;
  readonly #wrongGuesses: Quota;
  /** Apart from players' guesses, which would lock out an operator who shares their address. */
  readonly #wrongTokens: Quota;
  readonly #socketsAllowed: number;
  readonly #sockets = new Map<string, number>();
  readonly #isProxy: (address: string, hop: number) => boolean;

  constructor(quotas: Quotas, trustedProxies: readonly string[]) {
    const { callsPerMinute, matchesPerHour, wrongInvitesPerMinute, sockets } = quotas;
    const atMost = (code: string, what: string): Refusal => refuse(code, `One address may ${what}.`);
    this.calls = new Quota(
      callsPerMinute,
      60,
      atMost("too-many-calls", `make at most ${callsPerMinute} calls a minute`),
    );
    this.matches = new Quota(
      matchesPerHour,
      3600,
      atMost("too-many-matches", `create at most ${matchesPerHour} matches an hour`),
    );
    this.deviceChanges = new Quota(
      LIMITS.deviceChangesPerHour,
      3600,
      atMost(
        "too-many-calls",
        `ask for at most ${LIMITS.deviceChangesPerHour} codes, links and keys an hour`,
      ),
    );
    this.subscriptions = new Quota(
      LIMITS.subscriptionsPerHour,
      3600,
      atMost(
        "too-many-calls",
        `subscribe to notifications at most ${LIMITS.subscriptionsPerHour} times an hour`,
      ),
    );
    this.dataRequests = new Quota(
      LIMITS.dataRequestsPerHour,
      3600,
      atMost("too-many-calls", `download or erase data at most ${LIMITS.dataRequestsPerHour} times an hour`),
    );
    this.rowReports = new Quota(
      LIMITS.rowReportsPerHour,
      3600,
      atMost("too-many-calls", `report at most ${LIMITS.rowReportsPerHour} names on leaderboards an hour`),
    );
    this.logins = new Quota(
      LIMITS.loginCallsPerHour,
      3600,
      atMost("too-many-calls", `begin or finish a sign-in at most ${LIMITS.loginCallsPerHour} times an hour`),
    );
    this.#wrongGuesses = new Quota(
      wrongInvitesPerMinute,
      60,
      atMost("too-many-guesses", `try at most ${wrongInvitesPerMinute} wrong invites a minute`),
    );
    this.#wrongTokens = new Quota(
      wrongInvitesPerMinute,
      60,
      atMost("too-many-guesses", `try at most ${wrongInvitesPerMinute} wrong tokens a minute`),
    );
    this.#socketsAllowed = sockets;
    this.#isProxy = proxyAddr.compile([...trustedProxies]);
  }

  /** Who a request counts against. `X-Forwarded-For` is trusted only as far as trusted proxies wrote it. */
  addressOf(request: IncomingMessage): string {
    const address = proxyAddr(request, this.#isProxy);
    if (!ipaddr.isValid(address)) return request.socket.remoteAddress ?? "";
    const parsed = ipaddr.process(address);
    // One IPv6 subscriber has a whole /64 to choose from.
    return parsed instanceof ipaddr.IPv6 ? parsed.parts.slice(0, 4).join(":") : parsed.toString();
  }

  /** Tries a secret that an address has sent. Wrong ones count against it, and after too many, none is tried. */
  async guess<T>(address: string, attempt: () => Promise<T>): Promise<T> {
    await this.#wrongGuesses.check(address);
    return attempt().catch(async (error: unknown) => {
      if (error instanceof RefusedError && WRONG_GUESSES.has(error.code))
        await this.#wrongGuesses.spend(address);
      throw error;
    });
  }

  /**
   * Whether a request has the admin token. After too many wrong ones from its address it is refused even with the right
   * one, or the answer would still tell them apart.
   */
  async hasToken(request: IncomingMessage, adminToken: string | undefined): Promise<boolean> {
    const address = this.addressOf(request);
    await this.#wrongTokens.check(address);
    if (matchesSecret(bearerOf(request), adminToken)) return true;
    await this.#wrongTokens.spend(address);
    return false;
  }

  /** Why an address may open no further socket, if so. */
  socketRefusal(address: string): Refusal | undefined {
    if ((this.#sockets.get(address) ?? 0) < this.#socketsAllowed) return undefined;
    return refuse("too-many-sockets", `One address may have at most ${this.#socketsAllowed} sockets open.`);
  }

  countSocket(address: string, socket: Duplex): void {
    const count = (change: number): void => {
      const total = (this.#sockets.get(address) ?? 0) + change;
      if (total > 0) this.#sockets.set(address, total);
      else this.#sockets.delete(address);
    };
    count(1);
    socket.once("close", () => count(-1));
  }
}

/** Whether a text names proxies: an address, a subnet, or `loopback`, `linklocal` or `uniquelocal`. */
export function isProxyRule(text: string): boolean {
  try {
    proxyAddr.compile(text);
    return true;
  } catch {
    return false;
  }
}
