import { hostname } from "node:os";
import { Command } from "commander";
import { type DestinationStream, destination, type Logger, pino } from "pino";
import { WEBHOOK_SECRET_FORM } from "../results/webhook-options.ts";
import { isLoopback, networkAddresses } from "../service/addresses.ts";
import type { RunningServer, ServeOptions } from "../service/index.ts";
import { codeOf } from "../store/errors.ts";
import { BUNDLED, FEATURED } from "./bundled-games.ts";
import { importGame } from "./import-game.ts";
import { readSettings, type Settings } from "./settings.ts";
import { UsageError } from "./usage-error.ts";
import { isWatched, reportServing, watch } from "./watch.ts";

interface Flags {
  readonly game?: string;
  readonly level?: string;
  readonly walls?: string;
  readonly host?: boolean;
  readonly dev?: boolean;
}

/** Docker kills a container 10 s after asking it to stop. */
const STOP_TIMEOUT_MS = 9000;
const SHORTEST_SAFE_TOKEN = 16;
const LOG_BUFFER_BYTES = 1024 * 1024;

const DEV_SHOWS_ALL =
  "--dev shows every match's secrets to whoever connects from this machine, or through it";

export const serveCommand = new Command("serve")
  .description("run the server")
  .option("--game <file>", "serve the game in this TypeScript or JavaScript file")
  .option(
    "--level <path>",
    "offer this Tiled, ASCII or Moving AI level, or all in this folder, as the default",
  )
  .option("--walls <layer>", "the Tiled layer that holds the walls of the levels given by --level")
  .option(
    "--dev",
    "an author's mode: restart when the game or level changes, and let this machine inspect any match",
  )
  .option("--host", "open the server to the local network, and print the address to share")
  .action(run);

async function run(given: Flags): Promise<void> {
  const settings = readSettings();
  const { PORT, HOST, PUBLIC_ADDRESS, ALLOWED_ORIGINS, LOG_LEVEL } = settings;
  const flags = { game: settings.GAME, level: settings.LEVELS, ...given };
  if (flags.dev && PUBLIC_ADDRESS)
    throw new UsageError(`${DEV_SHOWS_ALL}. So it is refused with PUBLIC_ADDRESS set.`);
  if (flags.dev && !isWatched()) return watch(flags);
  const host = flags.host ? "0.0.0.0" : HOST;
  const addressesToShare = (port: number): string[] => {
    if (PUBLIC_ADDRESS) return [PUBLIC_ADDRESS];
    return flags.host ? networkAddresses(port) : [];
  };
  const cluster = clusterOf(settings);
  const webhook = webhookOf(settings);
  const signIn = signInOf(settings);
  const log = pino({ level: LOG_LEVEL, base: cluster ? { node: cluster.nodeName } : null }, standardOutput());
  // Not before now, so that a bad setting is refused at once, and the watcher of --dev never loads it.
  const { serve } = await import("../service/index.ts");
  const server = await serve({
    games: flags.game === undefined ? BUNDLED : [await importGame(flags.game)],
    featured: flags.game === undefined ? FEATURED : undefined,
    level: flags.level,
    walls: flags.walls,
    dev: flags.dev,
    adminToken: settings.ADMIN_TOKEN,
    password: settings.SERVER_PASSWORD,
    port: PORT,
    metricsPort: settings.METRICS_PORT,
    host,
    shareAddress: (port) => addressesToShare(port)[0],
    allowedOrigins: PUBLIC_ADDRESS ? [...ALLOWED_ORIGINS, new URL(PUBLIC_ADDRESS).origin] : ALLOWED_ORIGINS,
    push: settings.PUSH === "on" && { services: settings.PUSH_SERVICES, contact: settings.PUSH_CONTACT },
    webhook,
    signIn,
    cluster,
    ...storageOptions(settings),
    log,
  }).catch((error: unknown) => {
    throw explained(error, host, settings);
  });

  void new Promise((asked) => process.on("SIGINT", asked).on("SIGTERM", asked)).then(() => stop(server, log));
  reportServing(server.url);
  if ((settings.ADMIN_TOKEN?.length ?? Infinity) < SHORTEST_SAFE_TOKEN)
    log.warn("ADMIN_TOKEN is short enough to be guessed. Make one with: openssl rand -hex 24");
  const shares = addressesToShare(Number(new URL(server.url).port || 80));
  const lines = [
    `Takeback is running. Play at ${server.url}`,
    ...shares.map((address) => `Others can join at ${address}`),
  ];
  if (flags.host && shares.length === 0)
    lines.push("This machine is on no network, so there is no address to share.");
  if (flags.dev && !isLoopback(host))
    lines.push(`Warning: the server is open to the network, and ${DEV_SHOWS_ALL}.`);
  // In production a program reads the output, and every line of it is JSON.
  if (process.env.NODE_ENV === "production") for (const line of lines) log.info(line);
  else console.log(lines.join("\n"));
}

function signInOf(settings: Settings): ServeOptions["signIn"] {
  const { OIDC_ISSUER: issuer, OIDC_CLIENT_ID: clientId, OIDC_CLIENT_SECRET: clientSecret } = settings;
  const required = settings.SIGN_IN === "required";
  if (issuer && clientId && clientSecret)
    return { required, oidc: { issuer, clientId, clientSecret, days: settings.SIGN_IN_DAYS } };
  const names = ["OIDC_ISSUER", "OIDC_CLIENT_ID", "OIDC_CLIENT_SECRET"] as const;
  const given = required ? "SIGN_IN=required" : names.find((name) => settings[name]);
  if (given === undefined) return undefined;
  throw new UsageError(`${given} needs ${names.filter((name) => !settings[name]).join(" and ")} too.`);
}

/** Without a name of its own, a node goes by its machine's and its port. */
function clusterOf({ REDIS_URL, NODE_NAME, PORT }: Settings): ServeOptions["cluster"] {
  if (REDIS_URL === undefined) return undefined;
  const nodeName = NODE_NAME ?? `${hostname().replace(/[^\w-]/g, "-")}-${PORT || process.pid}`;
  return { redisUrl: REDIS_URL, nodeName };
}

function webhookOf({ WEBHOOK_URL: url, WEBHOOK_SECRET: secret }: Settings): ServeOptions["webhook"] {
  if (url && secret) return { url, secret };
  if (url) throw new UsageError(`WEBHOOK_URL needs WEBHOOK_SECRET too, which takes ${WEBHOOK_SECRET_FORM}.`);
  if (secret) throw new UsageError("WEBHOOK_SECRET needs WEBHOOK_URL too, or no result would be posted.");
  return undefined;
}

/** The options that say where matches are kept, for how long, and how many. */
function storageOptions(settings: Settings): Partial<ServeOptions> {
  return {
    dataDir: settings.DATA_DIR,
    databaseUrl: settings.DATABASE_URL,
    trustedProxies: settings.TRUSTED_PROXIES,
    retention: {
      lobbyDays: settings.KEEP_LOBBY_DAYS,
      abandonedDays: settings.KEEP_ABANDONED_DAYS,
      finishedDays: settings.KEEP_FINISHED_DAYS,
    },
    quotas: {
      openMatches: settings.MAX_OPEN_MATCHES,
      entriesPerMatch: settings.MAX_ENTRIES_PER_MATCH,
      matchesPerHour: settings.MAX_MATCHES_PER_HOUR,
      sockets: settings.MAX_SOCKETS,
      callsPerMinute: settings.MAX_CALLS_PER_MINUTE,
      wrongInvitesPerMinute: settings.MAX_WRONG_INVITES_PER_MINUTE,
      waitMs: settings.MAX_WAIT_MS,
      hangSeconds: settings.MAX_HANG_SECONDS,
    },
  };
}

/** The log may be on the disk that is full. It then loses lines, and the server goes on. */
function standardOutput(): DestinationStream {
  return destination({ maxLength: LOG_BUFFER_BYTES }).on("error", () => undefined);
}

function stop(server: RunningServer, log: Logger): void {
  log.info("Stopping");
  setTimeout(() => {
    // All that was confirmed is stored, so this loses nothing.
    log.error("The store did not finish in time. Stopping without it.");
    process.exit(1);
  }, STOP_TIMEOUT_MS);
  void server.close().then(() => process.exit());
}

function explained(error: unknown, host: string, { PORT, METRICS_PORT }: Settings): unknown {
  const code = codeOf(error);
  const isMetrics =
    METRICS_PORT !== undefined && error instanceof Error && "port" in error && error.port === METRICS_PORT;
  const [name, port] = isMetrics ? ["METRICS_PORT", METRICS_PORT] : ["PORT", PORT];
  if (code === "EADDRINUSE") return new UsageError(`Port ${port} is in use. Set ${name} to another.`);
  if (code === "EACCES")
    return new UsageError(`This user may not listen on port ${port}. Set ${name} to another.`);
  if (code === "EADDRNOTAVAIL" || code === "ENOTFOUND" || code === "EAI_AGAIN") {
    return new UsageError(
      `HOST is ${JSON.stringify(host)}, which is not an address of this machine. An address in PORT also sets it.`,
    );
  }
  return error;
}
