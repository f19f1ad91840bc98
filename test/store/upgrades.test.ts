import { copyFileSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { defineCommand, defineGame, refuse } from "takeback";
import { expect, test } from "vitest";
import mine, { definition, GATE } from "../fixtures/format-1/game.ts";
import { running } from "../support/running.ts";
import { scratchFolder } from "../support/scratch.ts";

const seats = JSON.parse(readFileSync("test/fixtures/format-1/seats.json", "utf8"));
const dig = { type: "dig", actor: "miner-1" };
const walk = (to: number) => ({ type: "move", actor: "miner-1", to });
const minerOf = ({ entities }) => entities.find(({ id }) => id === "miner-1");

function runningOnFormat1(game) {
  const dataDir = scratchFolder();
  copyFileSync("test/fixtures/format-1/takeback.db", join(dataDir, "takeback.db"));
  const retention = { lobbyDays: Infinity, abandonedDays: Infinity, finishedDays: Infinity };
  return running([game], {}, { dataDir, retention });
}

test("a store of format 1 opens, and its matches play on from every stage", async () => {
  const { server } = await runningOnFormat1(mine);
  await server.join(seats.lobby.invite, { name: "Bo" });
  expect(await (await server.resume(seats.lobby.ticket)).start()).toEqual({ ok: true });

  const planning = await server.resume(seats.planning.ticket);
  expect(planning.view).toMatchObject({ turn: 2, plan: [dig], entities: seats.planning.entities });
  await Promise.all([planning.redo(), planning.endTurn()]);
  expect(minerOf(await planning.until(({ turn }) => turn === 3)).at).toBe(5);

  const { view } = await server.resume(seats.resolving.ticket);
  expect([view.turn, view.phase, minerOf(view).at]).toEqual([3, "plan", 6]);

  expect((await server.resume(seats.finished.ticket)).view.outcome?.winners).toEqual(["players"]);
  expect((await server.profile(seats.profile)).games.mine).toEqual({
    learnt: ["digging"],
    achievements: ["First spade"],
    statistics: { steps: GATE },
    levelsWon: { pit: 1 },
  });
});

test("a new version migrates a match once, and a confirmed command that it rejects stays as blocked", async () => {
  const banned = defineCommand({
    label: "Dig",
    cost: 1,
    input: {},
    check: () => refuse("banned", "Digging is banned."),
    execute: () => undefined,
  });
  const second = defineGame({
    ...definition,
    version: 2,
    commands: { ...definition.commands, dig: banned },
    migrate: ({ kind, fields }) => ({
      kind,
      fields: kind === "miner" ? { nuggets: Number(fields.nuggets ?? 0) + 100 } : fields,
    }),
  });
  const { server, restart } = await runningOnFormat1(second);
  const nuggets = minerOf(seats.planning).fields.nuggets + 100;
  const expected = [nuggets, [{ command: dig, blocked: "Digging is banned." }]];
  const ada = await server.resume(seats.planning.ticket);
  expect([minerOf(ada.view).fields.nuggets, ada.view.entries]).toMatchObject(expected);
  await restart();
  expect(await ada.redo()).toEqual({ ok: true });
  expect([minerOf(ada.view).fields.nuggets, ada.view.plan]).toEqual([nuggets, [dig, walk(5)]]);

  const host = await server.resume(seats.lobby.ticket);
  await host.start();
  expect(minerOf(host.view).fields.nuggets).toBe(100);

  await restart({ games: [mine] });
  await expect(server.resume(seats.planning.ticket)).rejects.toThrow(
    /version 2 of its game, and this is version 1/,
  );
});
