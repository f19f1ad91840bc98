import { expect, test } from "vitest";
import { withProvider } from "../support/accounts.ts";
import { fuzz } from "../support/fuzz.ts";
import { sandbox } from "../support/sandbox.ts";

test("malformed input on every route and message is refused, and a match next door plays on", async () => {
  const { url, logged } = await withProvider({ games: [sandbox()] });
  const { faults, turnsNextDoor } = await fuzz(url, "sandbox", 1000, 1);
  expect([faults, logged.filter((line) => JSON.parse(line).level >= 50)]).toEqual([[], []]);
  expect(turnsNextDoor).toBeGreaterThan(1);
});
