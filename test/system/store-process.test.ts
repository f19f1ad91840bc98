import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { connect } from "takeback/client";
import { expect, onTestFinished, test } from "vitest";
import WebSocket from "ws";
import { reserve } from "../support/raw.ts";
import { pair, statusOf, waiting } from "../support/running.ts";
import { scratchFolder } from "../support/scratch.ts";
import { serve } from "../support/serve.ts";

const GAME = ["--game", "test/fixtures/sandbox-game.ts"];

async function started(env: Record<string, string>) {
  const server = await serve(GAME, env);
  onTestFinished(server.kill);
  return server;
}

async function playersOn(url: string) {
  const { ada, bo } = await pair(connect(url));
  onTestFinished(() => Promise.all([ada.close(), bo.close()]).then(() => undefined));
  return { ada, bo };
}

/** Makes the process's writes fail as on a full disk, beyond so many bytes of any file. */
function limitFiles(pid: number, bytes: number | "unlimited") {
  try {
    execFileSync("prlimit", ["--pid", `${pid}`, `--fsize=${bytes}:`]);
  } catch (cause) {
    throw new Error("This needs Linux's prlimit. Get it with `apt-get install util-linux`.", { cause });
  }
}

test("when the disk takes no more, an intent is refused and changes nothing; play resumes when it does", async () => {
  const DATA_DIR = scratchFolder();
  const server = await started({ DATA_DIR });
  const { ada } = await playersOn(server.url);
  await ada.queue(waiting(ada));
  limitFiles(server.pid, 1);
  for (const refused of await Promise.all([ada.undo(), ada.queue(waiting(ada)), ada.endTurn()]))
    expect(refused).toMatchObject({ code: "unavailable" });
  const create = connect(server.url).create({ game: "sandbox", name: "Cy" });
  await expect(create).rejects.toMatchObject({ code: "unavailable" });
  expect(ada.view.plan).toHaveLength(1);

  limitFiles(server.pid, "unlimited");
  expect(await ada.queue(waiting(ada))).toEqual({ ok: true });
  await server.kill();
  await started({ DATA_DIR, PORT: new URL(server.url).port });
  expect([await ada.undo(), ada.view.plan.length]).toEqual([{ ok: true }, 1]);
});

test("SIGTERM ends the process within 10 s, whatever its clients do, and their calls go on in the next", async () => {
  const DATA_DIR = scratchFolder();
  const server = await started({ DATA_DIR });
  const { ada } = await playersOn(server.url);
  const { ticket, socketUrl } = await reserve(server.url);
  const deaf = new WebSocket(socketUrl).on("error", () => undefined);
  await once(deaf, "message");
  deaf.pause();
  await reserve(server.url, ticket);

  const calls = Array.from({ length: 200 }, () => [ada.queue(waiting(ada)), ada.undo()]).flat();
  await calls[0];
  const asked = performance.now();
  expect(await server.stop()).toBe(0);
  expect(performance.now() - asked).toBeLessThan(10_000);
  await statusOf(ada, "reconnecting");
  deaf.terminate();

  await started({ DATA_DIR, PORT: new URL(server.url).port });
  expect([await Promise.all(calls), ada.view.plan]).toEqual([Array(400).fill({ ok: true }), []]);
});
