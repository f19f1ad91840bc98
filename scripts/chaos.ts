// Real clients play while the built server is killed at seeded random moments. Then the journal is audited, and so are
// the results that it posted.
//   npm run chaos -- [--sqlite KILLS] [--postgres KILLS] [--seed TEXT] [--game FILE]
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { parseArgs } from "node:util";
import { importGame } from "../src/server/cli/import-game.ts";
import type { StoreLocation } from "../src/server/store/sql-journal.ts";
import { startPostgres } from "../test/support/postgres.ts";
import { seeded } from "../test/support/random.ts";
import { serve } from "../test/support/serve.ts";
import { audit } from "./chaos/audit.ts";
import { startBackend } from "./chaos/backend.ts";
import { Crowd } from "./chaos/crowd.ts";

const { values: flags } = parseArgs({
  options: {
    sqlite: { type: "string", default: "200" },
    postgres: { type: "string", default: "50" },
    seed: { type: "string", default: "1" },
    game: { type: "string", default: "src/server/games/heist/index.ts" },
  },
});
const game = await importGame(flags.game);

/** A kill comes after up to so many replies, and then up to so many milliseconds. */
const LONGEST_LIFE = { replies: 250, ms: 10 };

async function run(label: string, kills: number, store: StoreLocation): Promise<void> {
  const random = seeded(`${flags.seed} ${label}`);
  const backend = await startBackend();
  const env = {
    DATA_DIR: store.dataDir ?? "",
    DATABASE_URL: store.databaseUrl ?? "",
    LOG_LEVEL: "error",
    ...backend.env,
  };
  let server = await serve(["--game", flags.game], env);
  const PORT = new URL(server.url).port;
  const crowd = new Crowd(server.url, game.name, `${flags.seed} ${label}`);
  const caught = { unanswered: 0, resolving: 0 };
  try {
    for (let kill = 1; kill <= kills; kill++) {
      await crowd.replies(1 + random.below(LONGEST_LIFE.replies));
      await sleep(random.below(LONGEST_LIFE.ms));
      caught.unanswered += Number(crowd.awaitsReplies);
      caught.resolving += Number(crowd.isResolving);
      await server.kill();
      if (server.output().includes('"level":50')) throw new Error(`The server logged:\n${server.output()}`);
      server = await serve(["--game", flags.game], { ...env, PORT });
      if (kill % 10 === 0) console.error(`${label}: ${kill} of ${kills} kills`);
    }
    await crowd.finish();
    await backend.finish(crowd.played);
  } finally {
    await server.stop();
    backend.close();
  }
  const { intents, faults: inStore } = await audit(store, game, crowd.played);
  const faults = [...inStore, ...backend.faults(crowd.played)];
  console.log(
    `${label}: ${kills} kills, ${caught.unanswered} with intents unanswered and ${caught.resolving} in mid-resolve; ` +
      `${crowd.played.length} matches, ${intents} confirmed intents, ${backend.requests()} requests with results, ` +
      `${faults.length} faults`,
  );
  if (faults.length > 0) throw new Error(`With --seed ${flags.seed}:\n${faults.join("\n")}`);
}

function killsOf(name: "sqlite" | "postgres"): number {
  if (/^\d+$/.test(flags[name])) return Number(flags[name]);
  throw new Error(`--${name} takes a number of kills.`);
}

const kills = { sqlite: killsOf("sqlite"), postgres: killsOf("postgres") };
// First, so that a missing Postgres is reported before the long run on SQLite.
const postgres = kills.postgres > 0 ? await startPostgres() : undefined;
const dataDir = mkdtempSync(join(tmpdir(), "takeback-chaos-"));
try {
  if (kills.sqlite > 0) await run("SQLite", kills.sqlite, { dataDir });
  if (postgres) await run("Postgres", kills.postgres, { databaseUrl: await postgres.newDatabase() });
} finally {
  await postgres?.stop();
  rmSync(dataDir, { recursive: true });
}
