import { alternating, live, together } from "takeback";
import { applyChange, connect, type Player, REVEALED } from "takeback/client";
import { expect, test } from "vitest";
import { LIMITS } from "../../shared/protocol/limits.ts";
import { sideKeyOf } from "../../src/server/lobby/tickets.ts";
import { GOAL, playTurn, rivals, walk } from "../support/rivals.ts";
import { pair, running, statusOf } from "../support/running.ts";
import { wiretap } from "../support/wiretap.ts";

const games = [rivals()];
const texts = (player: Player) => player.view.talk.map(({ id, text, at }) => `${id} ${text || at}`);
const sidesIn = ({ entities }) => [...new Set(entities.map(({ side }) => side))].sort();

/** Without the answers to the heartbeat, which depend on how long the test takes. */
const sentOn = (line) => line.messages()[0].filter((message) => message !== "12");

/** What red and a spectator are sent while blue does something, and afterwards. */
async function overheard(url: string, doing: (blue: Player) => Promise<unknown>) {
  const [tap, gallery] = await Promise.all([wiretap(url), wiretap(url)]);
  const blue = await connect(url).create({ game: "sandbox", name: "Ada", players: 2, spectators: true });
  const red = await connect(tap.url).join(blue.invite, { name: "Bo" });
  const watcher = await connect(gallery.url).watch(blue.invite);
  await blue.start();
  // An answer comes after all that was sent before it.
  const count = async () => {
    await Promise.all([red.replay(), watcher.replay()]);
    return sentOn(tap).length + sentOn(gallery).length;
  };
  const before = await count();
  await doing(blue);
  const meanwhile = (await count()) - before - 2;
  await blue.say("Good luck", "all");
  await blue.resign();
  await count();
  const sent = [tap, gallery].map((line) => sentOn(line).slice(1));
  await Promise.all([blue.close(), red.close(), watcher.close()]);
  return { meanwhile, sent };
}

test.each([together({ tickMs: 0 }), alternating({ tickMs: 0 }), live({ tickMs: 3_600_000 })])(
  "under $name, an opponent's queueing, undoing and team talk send you nothing, then or later",
  async (turns) => {
    const { url } = await running([rivals({ turns })], { newSeed: () => "same" });
    const idle = await overheard(url, async () => undefined);
    const busy = await overheard(url, async (blue) => {
      const replies = [await blue.say("Go left"), await blue.ping(2), await blue.queue(walk(blue, 1))];
      // Enough to bring about a snapshot.
      replies.push(
        ...(await Promise.all(Array.from({ length: 105 }, () => [blue.undo(), blue.redo()]).flat())),
      );
      expect(replies.filter(({ ok }) => !ok)).toEqual([]);
    });
    expect(busy.meanwhile).toBe(0);
    expect(busy.sent).toEqual(idle.sent);
    expect((await overheard(url, (blue) => blue.say("Hello", "all"))).meanwhile).toBe(2);
  },
);

test("talk reaches the side or all, outlasts a restart, and can be muted", async () => {
  const { server, restart } = await running(games);
  const { ada, bo } = await pair(server);
  await Promise.all([ada.say("<b>ours</b>"), ada.ping(4), ada.say("anyone's", "all")]);
  await restart();
  await bo.say("hi", "all");
  await ada.until(({ talk }) => talk.length === 4);
  expect(texts(ada)).toEqual(["1 <b>ours</b>", "2 4", "3 anyone's", "4 hi"]);
  expect(texts(bo)).toEqual(["1 anyone's", "2 hi"]);
  bo.mute(0);
  expect(texts(bo)).toEqual(["2 hi"]);
});

test("talk is bounded in length, place and pace", async () => {
  const { server } = await running(games);
  const { ada, bo } = await pair(server);
  const bad = [bo.say("x".repeat(LIMITS.talkLength + 1)), bo.say(" "), bo.say("a\u202eb"), bo.ping(22)];
  for (const reply of await Promise.all(bad)) expect(reply).toMatchObject({ code: "invalid" });
  const flood = await Promise.all(Array.from({ length: LIMITS.talkPerMinute + 1 }, () => ada.say("go")));
  expect(flood.filter(({ ok }) => !ok)).toMatchObject([{ code: "too-fast" }]);
  expect(ada.view.talk).toHaveLength(LIMITS.talkLines);
});

test("a spectator needs the host's leave, sees no entity until the end, and cannot act", async () => {
  const { server, url } = await running(games, { newSeed: () => "MARKER" });
  const closed = await pair(server);
  await expect(server.watch(closed.ada.invite)).rejects.toMatchObject({ code: "no-spectators" });
  const { ada, bo } = await pair(server, { spectators: true });
  const tap = await wiretap(url);
  const watcher = await connect(tap.url).watch(ada.invite);
  await playTurn(ada, bo);
  expect([await watcher.endTurn(), await watcher.say("hi", "all"), await watcher.sideKey()]).toMatchObject(
    Array(3).fill({ code: "spectator" }),
  );
  for (const viewpoint of ["blue", REVEALED])
    expect(await watcher.replay({ viewpoint })).toMatchObject({ code: "not-over" });
  await watcher.replay();
  expect(tap.everything()).not.toMatch(/MARKER|pawn[-@]\d/);
  await bo.resign();
  expect(sidesIn(await watcher.until(({ phase }) => phase === "over"))).toEqual(["blue", "red"]);
  await watcher.close();
});

test("a side's key shows that side's view, and is not given out while sides can change", async () => {
  const { server } = await running(games);
  const ada = await server.create({ game: "sandbox", name: "Ada", side: "red", spectators: true });
  expect(await ada.sideKey()).toMatchObject({ code: "not-started" });
  await ada.start();
  const { sideKey } = await ada.sideKey();
  expect((await server.watch(ada.invite, sideKey)).view).toMatchObject({
    side: "red",
    actors: [],
    entities: ada.view.entities,
  });
  await expect(server.watch(ada.invite, `${sideKey}x`)).rejects.toMatchObject({ code: "unknown-invite" });
});

test("a replay rebuilds a side's view, across a restart; other viewpoints and the export wait for the end", async () => {
  const { server, restart } = await running(games);
  const { ada, bo } = await pair(server);
  await ada.queue(walk(ada, 2));
  await playTurn(ada, bo);
  await restart();
  const { turn, opening, changes } = await ada.replay();
  const { entities, sight } = ada.view;
  expect([turn, opening.entities[0].at]).toEqual([1, 0]);
  expect(changes.reduce(applyChange, opening)).toMatchObject({ entities, sight });
  expect(await bo.replay({ viewpoint: "blue" })).toMatchObject({ code: "not-over" });
  await expect(server.export(bo.ticket)).rejects.toMatchObject({ code: "not-over" });

  await ada.queue(walk(ada, GOAL));
  await playTurn(ada, bo);
  expect(await bo.replay({ viewpoint: "blue", turn: 1 })).toMatchObject({ opening, changes, turns: [1, 2] });
  expect(sidesIn((await bo.replay({ viewpoint: REVEALED })).opening)).toEqual(["blue", "red"]);
});

test("what was asked from a side that the player has just left is not answered for that side", async () => {
  const { url } = await running(games, { newSeed: () => "same" });
  const tap = await wiretap(url);
  const ada = await connect(tap.url).create({ game: "sandbox", name: "Ada", spectators: true });
  const [, , key, replay] = await Promise.all([
    ada.chooseSide("red"),
    ada.start(),
    ada.sideKey(),
    ada.replay(),
  ]);
  expect([key.sideKey, sidesIn(replay.opening)]).toEqual([sideKeyOf("same", "red", 0), ["red"]]);
  expect(tap.everything()).not.toContain(sideKeyOf("same", "blue", 0));
  await ada.close();
});

test("a kick voids the side's key and turns out its spectators, and the player's lines keep their name", async () => {
  const { server } = await running(games);
  const { ada, bo } = await pair(server, { spectators: true });
  const { sideKey } = await bo.sideKey();
  const watcher = await server.watch(ada.invite, sideKey);
  await bo.say("bye", "all");
  await ada.kick(1);
  await statusOf(watcher, "kicked");
  await expect(server.watch(ada.invite, sideKey)).rejects.toMatchObject({ code: "unknown-invite" });
  expect(ada.view.talk).toMatchObject([{ name: "Bo" }]);
});

test("a rematch keeps the sides, and no spectator is told its invite", async () => {
  const { server } = await running(games);
  const ada = await server.create({ game: "sandbox", name: "Ada", spectators: true });
  const bo = await server.join(ada.invite, { name: "Bo", side: "blue" });
  await Promise.all([ada.addBot(), ada.addBot(), ada.start()]);
  const watcher = await server.watch(ada.invite, (await ada.sideKey()).sideKey);
  await Promise.all([ada.resign(), bo.until(({ phase }) => phase === "plan").then(() => bo.resign())]);
  await Promise.all([ada, bo].map((player) => player.until(({ phase }) => phase === "over")));
  const { invite } = await server.rematch(ada);
  expect(JSON.stringify(await watcher.until(({ room }) => room.rematch))).not.toContain(invite);
  expect(await watcher.rematchInvite()).toBeNull();
  const { seats } = (await server.rematch(bo)).view;
  expect(seats.map(({ name, side }) => `${name} ${side}`).sort()).toEqual([
    "Ada blue",
    "Bo blue",
    "Bot 1 red",
    "Bot 2 red",
  ]);
});
