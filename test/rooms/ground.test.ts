/** Unexplored ground and floors, through a real server. */

import { ascii, defineKind, generated, levelFile, together } from "takeback";
import { connect } from "takeback/client";
import { expect, test } from "vitest";
import first from "../../examples/first.ts";
import { finish } from "../../shared/coroutine.ts";
import { groundOf } from "../../shared/protocol/ground.ts";
import { changed } from "../../shared/protocol/replay.ts";
import { readReplayFile } from "../../src/server/replay/replay-file.ts";
import { verify } from "../../src/server/replay/verify.ts";
import { stored } from "../inspector/stored.ts";
import { mine, miner } from "../support/mine.ts";
import { running } from "../support/running.ts";
import { wiretap } from "../support/wiretap.ts";

// Not `known`, or a level that has to be dug through would fail its checks.
const stairs = defineKind("stairs", { symbol: ">" });
const turns = together({ ticks: 10, tickMs: 0 });
const onStairs = (world) => world.all(miner).filter(({ at }) => world.at(at, stairs).length > 0);

const descent = mine({
  ground: "unexplored",
  turns,
  levels: {
    shaft: generated((random, { floor }) => `@${floor > 1 ? "#" : "."}>${".".repeat(floor + random() * 5)}`),
  },
  nextFloor: (world) => (onStairs(world).length > 0 ? { level: "shaft", keep: onStairs(world) } : undefined),
  kinds: [miner, stairs],
});

const drawingOf = (ground) =>
  Array.from(ground.terrain.data.cells, (cell, node) => (ground.isKnown(node) ? cell : "?")).join("");

async function play(player, ...commands) {
  const { turn, actors } = player.view;
  for (const command of commands)
    expect(await player.queue({ ...command, actor: actors[0] })).toMatchObject({ ok: true });
  await player.endTurn();
  await player.until((view) => view.turn > turn);
}

test("a player is sent the same bytes whatever lies in the unexplored", async () => {
  const levels = { a: ascii("@.......#,,~..\n##############"), b: ascii("@.........#l.#\n##########...#") };
  const { url } = await running([mine({ ground: "unexplored", turns, levels })]);
  const sent = [];
  for (const level of ["a", "b"]) {
    const tap = await wiretap(url);
    const ada = await connect(tap.url).create({ game: "mine", name: "Ada", level, players: 1 });
    await ada.start();
    await Promise.all([ada.options("miner-1"), ada.preview({ type: "move", actor: "miner-1", to: 8 })]);
    await play(ada, { type: "move", to: 3 });
    const [[, ...messages]] = tap.messages();
    sent.push([
      ada.terrain,
      /"terrainHash":"[^"]+"/.exec(tap.everything())?.[0],
      messages,
      await ada.replay(),
    ]);
    await ada.close();
  }
  expect(sent[0][0].cells).toBe(".".repeat(28));
  expect(sent[1]).toEqual(sent[0]);
});

test("a level's tiles and pictures are not served while its ground is to be explored", async () => {
  const levels = { vault: levelFile(new URL("../../examples/first/vault.tmx", import.meta.url)) };
  const games = ["changing", "unexplored"].map((ground) =>
    mine({ ...first.hooks, name: ground, levels, ground }),
  );
  const { url } = await running(games);
  const tilingOf = async (game) => (await (await fetch(`${url}/art?game=${game}&level=vault`)).json()).tiling;
  expect(await tilingOf("changing")).toMatchObject({ width: expect.any(Number) });
  expect(await tilingOf("unexplored")).toBeNull();
});

test("a client that knows no ground is refused before it is seated", async () => {
  const { url } = await running([descent]);
  const body = JSON.stringify({ game: "mine", name: "Old" });
  const headers = { "Content-Type": "application/json" };
  const response = await fetch(`${url}/api/matches?client=2`, { method: "POST", headers, body });
  expect([response.status, (await response.json()).code]).toEqual([409, "outdated"]);
});

test("recovery, replays, spectators and the export span floors", async () => {
  const { server, restart } = await running([descent]);
  const ada = await server.create({ game: "mine", name: "Ada", players: 1, spectators: true });
  const watcher = await server.watch(ada.invite);
  await ada.start();
  await play(ada, { type: "move", to: 2 });
  expect(drawingOf(groundOf(ada.view, ada))).toMatch(/^\.#\?+$/);
  await restart();
  await play(ada, { type: "dig", wall: 1 }, { type: "move", to: 2 });
  await restart();
  await play(ada, { type: "dig", wall: 1 });
  expect([ada.view.floor.number, drawingOf(groundOf(ada.view, ada))]).toEqual([
    3,
    expect.stringMatching(/^\.{4}\?+$/),
  ]);
  expect((await ada.ping(ada.view.floor.terrain.width - 1)).ok).toBe(true);

  const { opening, changes } = await ada.replay({ turn: 2 });
  const stills = [opening];
  for (const change of changes) stills.push(changed(stills.at(-1), change));
  expect(
    stills.map((still) => `${still.floor.number} ${drawingOf(groundOf(still, ada)).slice(0, 3)}`),
  ).toEqual(["2 .#?", ...Array(changes.length - 1).fill("2 ..."), "3 .#?"]);

  await watcher.until(({ floor }) => floor?.number === 3);
  expect(drawingOf(groundOf(watcher.view, watcher))).toMatch(/^\?+$/);
  await ada.resign();
  await watcher.until(({ phase }) => phase === "over");
  expect(drawingOf(groundOf(watcher.view, watcher))).toMatch(/^\.+$/);
  expect(verify(readReplayFile(await server.export(ada.ticket)), descent)).toMatchObject({ same: true });
});

test("a ping that was stored as a larger floor ended does not keep the match from loading", () => {
  const levels = { hall: ascii(`@>${".".repeat(18)}`), shaft: ascii("@.", { later: true }) };
  const { session } = stored(mine({ ...descent.hooks, levels }));
  const intent = (id, action) => ({ type: "intent", seat: 0, intent: { id, turn: 1, action } });
  session.apply(intent("a:8", { type: "queue", command: { type: "move", actor: "miner-1", to: 1 } }));
  session.apply(intent("a:9", { type: "endTurn" }));
  finish(session.catchUp());
  const ping = intent("a:10", { type: "ping", to: "side", at: 15 });
  expect([session.apply(ping).ok, session.apply(ping, { confirmed: true }).ok]).toEqual([false, true]);
});

test("the inspector follows an actor from floor to floor", async () => {
  const bot = ({ actors: [actor], options, planned }) =>
    (planned === 0 && options(actor, "move").find(({ to }) => to === 2)) || "endTurn";
  const { playTo, inspector } = stored(mine({ ...descent.hooks, bot }));
  playTo(3);
  const { moments } = await inspector().follow("miner");
  expect(moments.flatMap(({ change }) => change.floor?.number ?? [])).toEqual([1, 2]);
  expect(moments.every(({ reading }) => reading !== null)).toBe(true);
});
