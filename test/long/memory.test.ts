import { connect } from "takeback/client";
import { expect, onTestFinished, test, vi } from "vitest";
import { serve } from "../support/serve.ts";

const AT_ONCE = 20;
const MB = 1024 * 1024;

test("memory returns to its level after 2,000 matches have come and gone", async () => {
  const server = await serve([], {
    NODE_OPTIONS: "--expose-gc --import ./test/fixtures/memory-probe.js",
    LOG_LEVEL: "warn",
    // Matches are opened as fast as the server takes them, which is overload.
    MAX_WAIT_MS: "600000",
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
    const { heapUsed, external, code, rss } = readings()[count];
    return { data: (heapUsed + external - code) / MB, code: code / MB, resident: rss / MB };
  };

  // The level is taken once the caches are full.
  await play(400);
  // Another thread gives back the pages that a collection frees, so a first reading may count up to 85 MB of them.
  await measure();
  const before = await measure();
  await play(2000);
  const after = await vi.waitFor(
    async () => {
      const now = await measure();
      expect(now.data).toBeLessThan(before.data + 2);
      // V8 goes on optimising for thousands of matches, and its code adds about 1.5 MB to the heap over these.
      expect(now.data + now.code).toBeLessThan(before.data + before.code + 4);
      expect(now.resident).toBeLessThan(before.resident * 1.25);
      return now;
    },
    { timeout: 20_000, interval: 1000 },
  );
  console.log({ before, after });
}, 600_000);
