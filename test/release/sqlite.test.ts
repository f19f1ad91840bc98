import { copyFileSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { BUNDLED } from "../../src/server/cli/bundled-games.ts";
import { running } from "../support/running.ts";
import { scratchFolder } from "../support/scratch.ts";
import { FIXTURES, recordOf } from "./fixtures.ts";
import { releasedStoreSuite } from "./store-suite.ts";

releasedStoreSuite(recordOf("sqlite"), async () => {
  const dataDir = scratchFolder();
  copyFileSync(`${FIXTURES}/takeback.db`, join(dataDir, "takeback.db"));
  return { dataDir };
});

test("the matches that a released browser's profile was playing are listed as they stand", async () => {
  const dataDir = scratchFolder();
  copyFileSync(`${FIXTURES}/browser.db`, join(dataDir, "takeback.db"));
  const { localStorage } = JSON.parse(readFileSync(`${FIXTURES}/browser.json`, "utf8"));
  const retention = { lobbyDays: Infinity, abandonedDays: Infinity, finishedDays: Infinity };
  const { server } = await running([...BUNDLED], {}, { dataDir, retention });
  expect(await server.matches(localStorage["takeback.profile"])).toMatchObject([
    { game: "heist", stage: "playing", turn: 1, yourMove: true, name: "Ada" },
    { game: "skirmish", stage: "lobby" },
    { game: "teahouse", stage: "over", level: "tasting" },
  ]);
});
