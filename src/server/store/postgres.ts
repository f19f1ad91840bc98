import { Socket } from "node:net";
import { type Dialect, PostgresDialect } from "kysely";
import type { Logger } from "pino";

const CONNECT_TIMEOUT_MS = 3000;
/** A connection that is silent for so long is cut. Below the 10 s after which a client asks again. */
const SILENCE_MS = 8000;

export async function postgresDialect(url: string, log: Logger, connections = 10): Promise<Dialect> {
  // Only those who use Postgres wait for its driver to load.
  const { Pool } = await import("pg");
  const pool = new Pool({
    connectionString: url,
    max: connections,
    application_name: "takeback",
    connectionTimeoutMillis: CONNECT_TIMEOUT_MS,
    idleTimeoutMillis: SILENCE_MS / 2,
    // A transaction whose process has vanished must not keep its matches locked.
    idle_in_transaction_session_timeout: SILENCE_MS / 2,
    stream: () => {
      const socket = new Socket();
      return socket.setTimeout(SILENCE_MS, () => socket.destroy(new Error("Postgres did not answer.")));
    },
  });
  // Without these listeners, a lost connection would end the process. The query on it fails all the same.
  pool.on("error", ({ message }) =>
    log.debug({ reason: message }, "An idle connection to Postgres was lost"),
  );
  pool.on("connect", (client) => client.on("error", () => undefined));
  return new PostgresDialect({ pool });
}
