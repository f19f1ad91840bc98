import fc from "fast-check";
import { expect, test } from "vitest";
import { withProvider } from "../support/accounts.ts";
import { fuzz } from "../support/fuzz.ts";
import { operated, started, table } from "../support/operated.ts";
import { post as postRaw } from "../support/raw.ts";
import { sandbox } from "../support/sandbox.ts";

test("malformed input on every route and message is refused, and a match next door plays on", async () => {
  const { url, logged } = await withProvider({ games: [sandbox()] });
  const { faults, turnsNextDoor } = await fuzz(url, "sandbox", 1000, 1);
  expect([faults, logged.filter((line) => JSON.parse(line).level >= 50)]).toEqual([[], []]);
  expect(turnsNextDoor).toBeGreaterThan(1);
});

test("whatever an operator sends about a real player, or a player about their own data, is no fault", async () => {
  const { url, server, idOf, ask, post, logged } = await operated([sandbox()]);
  const { ada, mallory, key } = await started(table(server));
  const ids = fc.oneof(
    fc.constantFrom(await idOf(mallory), ada.matchId, "account-"),
    fc.string({ unit: "binary" }),
  );
  const values = fc.oneof(
    ids,
    fc.jsonValue({ maxDepth: 1, stringUnit: "binary" }),
    fc.constantFrom(1, 1e308, "\u0000"),
  );
  const fields = fc.dictionary(
    fc.constantFrom("hours", "reason", "name", "player", "after", "limit", "status", "find", "matchId"),
    values,
    { maxKeys: 2 },
  );
  const writes = ["mute", "ban", "rename"].map((action) => `players/ID/${action}`);
  const reads = ["reports", "sanctions", "results", "players", "players/ID", "matches/ID/chat", "results/ID"];
  const routes = [...writes, "matches/ID/kick", "reports/ID/close", "results/ID/retry", "results/ID/discard"];
  const statuses = new Set<number>();
  for (const [id, given, read, write, own] of fc.sample(
    fc.tuple(
      ids,
      fields,
      fc.constantFrom(...reads),
      fc.constantFrom(...routes),
      fc.constantFrom("history", "result", "leaderboard", "data"),
    ),
    { seed: 1, numRuns: 150 },
  )) {
    const path = (route: string) => route.replace("ID", encodeURIComponent(id));
    statuses.add((await ask(`${path(read)}?${new URLSearchParams(given)}`)).status);
    statuses.add((await post(path(write), given)).status);
    statuses.add((await postRaw(`${url}/api/${own}`, { ...given, profile: key })).status);
  }
  expect([...statuses]).toEqual(expect.arrayContaining([200, 400, 404]));
  expect([Math.max(...statuses) < 500, logged.filter((line) => JSON.parse(line).level >= 50)]).toEqual([
    true,
    [],
  ]);
});
