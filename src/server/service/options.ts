import type { Logger } from "pino";
import type { Quotas } from "../../../shared/protocol/limits.ts";
import type { AccountOptions } from "../accounts/options.ts";
import type { Game } from "../engine/definition/game.ts";
import type { Retention } from "../lobby/sweeper.ts";
import type { OutboxTiming } from "../outbox/worker.ts";
import type { PushOptions } from "../push/subscriptions.ts";
import type { ResultHook } from "../results/destination.ts";
import type { WebhookOptions } from "../results/webhook-options.ts";
import type { Journal } from "../store/journal.ts";
import type { StoreLocation } from "../store/sql-journal.ts";

/** What `serve` and `mount` both take. */
export interface GameServerOptions extends StoreLocation, AccountOptions {
  readonly games: readonly Game[];
  /** The path of a level file, or of a folder of them, for the first game. The first becomes its default level. */
  readonly level?: string | undefined;
  /** The Tiled layer that holds the walls of those levels. */
  readonly walls?: string | undefined;
  /** The name of the game that the home page leads with, unless there is a `level`. Programs that name none still get the first. */
  readonly featured?: string | undefined;
  /** An author's mode, in which whoever connects from this machine may inspect any match. */
  readonly dev?: boolean | undefined;
  /** Opens the admin API, the metrics and the inspector to whoever has it. Without one, they are off. */
  readonly adminToken?: string | undefined;
  /** What a player must give to create a match. Joining takes only the invite. */
  readonly password?: string | undefined;
  /** Other origins whose pages may use this server, such as "https://example.com". */
  readonly allowedOrigins?: readonly string[];
  /** The addresses or subnets of proxies whose `X-Forwarded-For` is to be believed. None by default. */
  readonly trustedProxies?: readonly string[];
  /** Notifications by Web Push, which need no setting. With false, the server sends none. */
  readonly push?: PushOptions | false | undefined;
  /** Given each match's result at least once, also across a crash. If it throws, it is called again later. */
  readonly onResult?: ResultHook | undefined;
  /** Where each match's result is posted, signed by Standard Webhooks. */
  readonly webhook?: WebhookOptions | undefined;
  readonly quotas?: Partial<Quotas>;
  readonly retention?: Partial<Retention>;
  readonly log?: Logger;
}

export interface ServeOptions extends GameServerOptions {
  /** 2567 by default; 0 picks a free one. */
  readonly port?: number;
  /** 127.0.0.1 by default. */
  readonly host?: string;
  /** A second port, on which `/metrics` needs no token. Keep it from the public. */
  readonly metricsPort?: number | undefined;
  /** What invite links begin with, given the port. By default, the address in the host's browser. */
  readonly shareAddress?: (port: number) => string | undefined;
  /** Makes this server one node of several, which share that Redis and the Postgres at `databaseUrl`. */
  readonly cluster?: { readonly redisUrl: string; readonly nodeName: string } | undefined;
}

/** What tests replace. */
export interface TestOverrides {
  /** Given the real journal, it returns the one to use. */
  readonly journal?: (real: Journal) => Journal;
  readonly newSeed?: () => string;
  readonly pushTiming?: Partial<OutboxTiming>;
  readonly resultTiming?: Partial<OutboxTiming>;
}
