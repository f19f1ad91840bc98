import { connect } from "takeback/client";
import { expect, onTestFinished, test, vi } from "vitest";
import { serve } from "../support/serve.ts";

const AT_ONCE = 20;
const MB = 1024 * 1024;

test("memory returns to its level after 2,000 matches have come and gone", async () => {
  const server = await serve([], {
    NODE_OPTIONS: "--expose-gc --import ./test/fixtures/memory-probe.js",
    LOG_LEVEL: "warn",
  });
  onTestFinished(server.kill);
  const remote = connect(server.url);

  const playOne = async () => {
    const ada = await remote.create({ game: "heist", name: "Ada", players: 2, turnSeconds: 3600 });
    const bo = await remote.join(ada.invite, { name: "Bo" });
    await ada.start();
    const [command] = await ada.options(ada.view.actors[0], "move");
    const replies = await Promise.all([ada.queue(command), ada.endTurn(), bo.endTurn()]);
    expect(replies).toEqual(Array(3).fill({ ok: true }));
    await Promise.all([ada.close(), bo.close()]);
  };
  const play = async (matches: number) => {
    const table = async () => {
      for (let played = 0; played < matches / AT_ONCE; played++) await playOne();
    };
    await Promise.all(Array.from({ length: AT_ONCE }, table));
  };
  const readings = () => [...server.output().matchAll(/memory (.*)\n/g)].map(([, json]) => JSON.parse(json));
  const measure = async () => {
    const count = readings().length;
    process.kill(server.pid, "SIGUSR2");
    await expect.poll(() => readings().length, { timeout: 10_000 }).toBe(count + 1);
    const { heapUsed, external, rss } = readings()[count];
    return { heap: heapUsed / MB, buffers: external / MB, resident: rss / MB };
  };

  // The level is taken once the code has been compiled and the caches are full.
  await play(400);
  const before = await measure();
  await play(2000);
  const after = await vi.waitFor(
    async () => {
      const now = await measure();
      expect(now.heap + now.buffers).toBeLessThan(before.heap + before.buffers + 4);
      return now;
    },
    { timeout: 20_000, interval: 1000 },
  );
  console.log({ before, after });
  // Loosely, because the resident size swings by a third with the moment at which V8 gives pages back.
  expect(after.resident).toBeLessThan(before.resident * 1.5);
}, 600_000);
