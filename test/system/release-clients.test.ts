/** The released clients, as git has them, against today's built server. */
import { resolve } from "node:path";
import { Auth } from "@colyseus/sdk";
import { connect, type Player, type Server } from "takeback/client";
import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";
import { factsOf, replayOf } from "../release/facts.ts";
import { playFirstTurn } from "../release/first-turn.ts";
import { accepted } from "../release/play.ts";
import { withReleasedSources } from "../release/project.ts";
import { serve } from "../support/serve.ts";
import { run } from "../support/shell.ts";
import { wiretap } from "../support/wiretap.ts";

const CLIENT = "src/client/connection/index.ts";
const released = withReleasedSources(["src/client/connection", "shared", "examples/python"]);

let server: Awaited<ReturnType<typeof serve>>;
let old: Server;
beforeAll(async () => {
  server = await serve();
  old = (await import(released(CLIENT))).connect(server.url);
});
afterAll(() => server?.stop());

function readBy(player: Player) {
  const { sight, log, talk, panel } = player.view;
  return { ...factsOf(player), sight, log, talk, panel };
}

test("the released client compiles with today's dependencies", async () => {
  const files = await run(`node "${resolve("node_modules/typescript/bin/tsc")}" --listFiles`, released());
  expect(files).toContain(released(CLIENT));
});

test.each(["heist", "skirmish", "teahouse"])(
  "the released client plays a match of %s, and reads of it what today's reads",
  async (game) => {
    const ada = await playFirstTurn(old, game);
    await accepted(ada.say("Enough"));
    await accepted(ada.resign());
    await ada.until(({ phase }) => phase === "over");
    expect((await replayOf(ada, { turn: 1 })).changes).not.toEqual([]);
    expect(JSON.parse(await old.export(ada.ticket))).toMatchObject({ game });

    const today = await connect(server.url).resume(ada.ticket);
    onTestFinished(() => today.close());
    expect(readBy(today)).toMatchObject(readBy(ada));
  },
);

test("the released client reads a lobby's chat after a leaving, and takes up a rematch that today's offers", async () => {
  const today = connect(server.url);
  const ada = await today.create({ game: "skirmish", name: "Ada", players: 3 });
  const cy = await today.join(ada.invite, { name: "Cy" });
  const bo = await old.join(ada.invite, { name: "Bo", side: cy.view.side });
  await accepted(cy.say("Goodbye"));
  await today.leave(cy);
  expect((await bo.until(({ seat }) => seat === 1)).talk).toMatchObject([{ name: "Cy", text: "Goodbye" }]);

  await accepted(ada.start());
  await accepted(ada.resign());
  await bo.until(({ phase }) => phase === "over");
  const again = [await today.rematch(ada), await old.rematch(bo)];
  expect(again[1].matchId).toBe(again[0].matchId);
  await Promise.all([ada, bo, ...again].map((player) => player.close()));
});

test("the released client plays where another application has left a Colyseus token in the storage", async () => {
  const tap = await wiretap(server.url);
  const auth = new Auth({});
  auth.emitChange({ user: null, token: "a.b+c/d=&skipHandshake=1" });
  onTestFinished(() => auth.signOut());
  const ada = await playFirstTurn((await import(released(CLIENT))).connect(tap.url), "heist");
  await ada.close();
  expect(tap.requestLines()).toContainEqual(expect.stringContaining("&_authToken=a.b+c/d=&skipHandshake=1"));
});

test("the released client in Python plays Heist", async () => {
  // Debian's, which sees python3-msgpack and python3-websocket.
  const python = process.env.PYTHON ?? "/usr/bin/python3";
  expect(await run(`"${python}" play.py ${server.url}`, released("examples/python"))).toMatch(
    /^Turn 1: [1-9] commands\n[\s\S]*Thief 1 is on node \d+/,
  );
});

test("the released client is refused a seat in a game with hands and prompts, with a code that it knows", async () => {
  const crypt = await serve(["--game", "examples/genres/crypt.ts"]);
  onTestFinished(() => crypt.stop());
  const ada = await connect(crypt.url).create({ game: "crypt", name: "Ada" });
  onTestFinished(() => ada.close());
  const older = (await import(released(CLIENT))).connect(crypt.url);
  await expect(older.join(ada.invite, { name: "Bo" })).rejects.toMatchObject({ code: "outdated" });
  await accepted(ada.say("Nobody came"));
  expect(ada.view.seats).toHaveLength(1);
});
