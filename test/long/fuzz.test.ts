import { expect, onTestFinished, test } from "vitest";
import { fuzz } from "../support/fuzz.ts";
import { serve } from "../support/serve.ts";

const SEED = Number(process.env.FUZZ_SEED ?? 1);

test("100,000 malformed inputs are each refused, the process stays up, and a match next door plays on", async () => {
  // Quotas would refuse most of the input before it is parsed.
  const quotas = { MAX_CALLS_PER_MINUTE: "1000000", MAX_WRONG_INVITES_PER_MINUTE: "1000000" };
  const server = await serve(["--game", "test/fixtures/sandbox-game.ts"], quotas);
  onTestFinished(server.kill);
  const { faults, refusals, turnsNextDoor } = await fuzz(server.url, "sandbox", 100_000, SEED);
  console.log({ refusals, turnsNextDoor });
  expect(faults).toEqual([]);
  expect(Object.values(refusals).reduce((sum, count) => sum + count)).toBe(100_000);
  expect(server.output()).not.toMatch(/"level":[56]0/);
  expect(await server.stop()).toBe(0);
});
