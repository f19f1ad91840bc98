/** Matches whose turns last a day, with nobody connected. A day passes while the server is down. */
import { alternating, live, together } from "takeback";
import { newKey } from "takeback/client";
import { afterEach, expect, test, vi } from "vitest";
import { readReplayFile } from "../../src/server/replay/replay-file.ts";
import { verify } from "../../src/server/replay/verify.ts";
import { query } from "../store/stores.ts";
import { rivals, walk } from "../support/rivals.ts";
import { running } from "../support/running.ts";

const DAY = 24 * 60 * 60;

afterEach(() => vi.restoreAllMocks());

/** Ada hosts, and Bo joins unless a bot is to. Both then leave. */
async function leftAlone(turns, request, before = async (_ada, _bo) => undefined) {
  const game = rivals({ turns });
  const { server, restart, dataDir } = await running([game]);
  const keys = [newKey(), newKey()];
  const ada = await server.create({
    game: "sandbox",
    name: "Ada",
    players: 2,
    profile: keys[0],
    turnSeconds: DAY,
    ...request,
  });
  const bo = request.bots ? undefined : await server.join(ada.invite, { name: "Bo", profile: keys[1] });
  await ada.start();
  await bo?.until(({ phase }) => phase === "plan");
  await before(ada, bo);
  await Promise.all([ada.close(), bo?.close()]);

  const realNow = Date.now;
  let days = 0;
  vi.spyOn(Date, "now").mockImplementation(() => realNow() + days * (DAY + 60) * 1000);
  const isIdle = async () => {
    const [{ due_at }] = await query({ dataDir }, "select due_at from matches");
    expect(due_at === null || due_at > Date.now()).toBe(true);
  };
  /** How it stands for each, once the server has nothing more to do. */
  const settled = async () => {
    await vi.waitFor(isIdle, { timeout: 20_000 });
    return Promise.all(keys.map(async (key) => (await server.matches(key))[0]));
  };
  const nextDay = async () => {
    await settled();
    await restart({}, () => days++);
    return settled();
  };
  return { server, game, ada, keys, settled, nextDay };
}

test("a bot takes its turn with nobody watching, and the next turn's time begins at once", async () => {
  const { settled } = await leftAlone(alternating({ tickMs: 200 }), { bots: 1 }, async (ada) => {
    await ada.queue(walk(ada, 2));
    await ada.endTurn();
  });
  const [mine] = await settled();
  expect(mine).toMatchObject({
    turn: 2,
    yourMove: true,
    deadline: expect.closeTo(Date.now() + DAY * 1000, -6),
  });
});

test("a seat that misses its turns forfeits, the turn that it planned in aside, and the export verifies", async () => {
  const request = { missedTurns: 2, onMissed: "forfeit" };
  const { server, game, ada, nextDay } = await leftAlone(together(), request, (ada) =>
    ada.queue(walk(ada, 1)),
  );
  expect((await nextDay())[1]).toMatchObject({ turn: 2, outcome: null });
  expect((await nextDay())[1]).toMatchObject({
    isOut: true,
    forfeited: true,
    outcome: { winners: ["blue"] },
  });
  expect((await server.resume(ada.ticket)).view.room.forfeited).toEqual([1]);
  expect(verify(readReplayFile(await server.export(ada.ticket)), game)).toMatchObject({ same: true });
});

test("nobody wins by forfeit if all have stayed away alike", async () => {
  const { nextDay } = await leftAlone(together(), { missedTurns: 1, onMissed: "forfeit" });
  expect((await nextDay())[0].outcome).toMatchObject({
    winners: [],
    text: "Every player has missed too many turns.",
  });
});

test("a bot plays for one who stays away, stops when the match is deserted, and gives the seat back", async () => {
  const { server, ada, keys, nextDay } = await leftAlone(together({ tickMs: 0 }), { missedTurns: 1 }, (ada) =>
    ada.endTurn(),
  );
  expect(await nextDay()).toMatchObject([
    { turn: 2, yourMove: true, stoodIn: false, others: [{ isAwaited: false }] },
    { turn: 2, yourMove: false, stoodIn: true },
  ]);
  const deserted = { turn: 3, stoodIn: true, deadline: null };
  expect(await nextDay()).toMatchObject([deserted, deserted]);
  expect(await nextDay()).toMatchObject([deserted, deserted]);

  const back = await server.open(ada.matchId, keys[0]);
  expect(back.away).toMatchObject({ since: { turn: 1 }, stoodIn: true });
  await back.until(({ room, deadline }) => deadline !== null && room.stoodIn.join() === "1");
});

test("a seat is told where it last acted or looked, across a restart", async () => {
  const { server, ada, keys, nextDay } = await leftAlone(together({ tickMs: 0 }), {}, (ada) => ada.endTurn());
  await nextDay();
  const back = await server.open(ada.matchId, keys[0]);
  expect([back.away.since.turn, back.view.turn, back.view.tick > back.away.since.tick]).toEqual([1, 2, true]);
  await back.close();
  await nextDay();
  expect((await server.open(ada.matchId, keys[0])).away.since).toMatchObject({
    turn: 2,
    tick: back.view.tick,
  });
});

test("a match with short turns waits for its players, and takes no rule for missed turns", async () => {
  const { server, nextDay } = await leftAlone(together(), { turnSeconds: 3599 });
  await nextDay();
  expect((await nextDay())[0]).toMatchObject({ turn: 2, deadline: null, stoodIn: false });
  await expect(
    server.create({ game: "sandbox", name: "Ada", turnSeconds: 60, onMissed: "forfeit" }),
  ).rejects.toThrow("an hour or more");
});

test("a tab that was left open does not keep a bot from the seat, and opening it again takes it back", async () => {
  const { server, restart } = await running([rivals({ turns: together({ tickMs: 0 }) })]);
  const [profile, terms] = [newKey(), { players: 2, turnSeconds: DAY, missedTurns: 1 }];
  const ada = await server.create({ game: "sandbox", name: "Ada", ...terms });
  const bo = await server.join(ada.invite, { name: "Bo", profile });
  await ada.start();
  await ada.endTurn();
  const realNow = Date.now;
  await restart({}, () => vi.spyOn(Date, "now").mockImplementation(() => realNow() + (DAY + 60) * 1000));
  await ada.until(({ turn, seats, phase }) => turn === 2 && phase === "plan" && seats[1].connected);
  await ada.endTurn();
  await bo.until(({ turn }) => turn === 3);
  expect(bo.view.room.stoodIn).toEqual([1]);
  await (await server.open(ada.matchId, profile)).until(({ room }) => room.stoodIn.length === 0);
});

test("`standInSeconds` does not save a seat from forfeit while nobody waits for it", async () => {
  const request = { missedTurns: 1, onMissed: "forfeit", standInSeconds: 60 };
  const { nextDay } = await leftAlone(together(), request, (ada) => ada.endTurn());
  expect((await nextDay())[1]).toMatchObject({ forfeited: true, stoodIn: false });
});

test("a phase in real time is everyone's move in a match over days, and nobody's in another", async () => {
  const phases = { chase: { turns: live(), next: () => undefined }, rest: { next: () => undefined } };
  const { server } = await running([rivals({ phases })]);
  for (const turnSeconds of [DAY, 60]) {
    const profile = newKey();
    await (await server.create({ game: "sandbox", name: "Ada", bots: 1, profile, turnSeconds })).start();
    expect(await server.matches(profile)).toMatchObject([
      { stage: "playing", yourMove: turnSeconds === DAY },
    ]);
  }
});

test("a lobby for long turns is kept a week longer", async () => {
  const { server, restart } = await running([rivals()]);
  const profile = newKey();
  const lobby = (turnSeconds) =>
    server.create({ game: "sandbox", name: "Ada", players: 2, profile, turnSeconds });
  const [short, long] = [await lobby(60), await lobby(DAY)];
  await Promise.all([short.close(), long.close()]);
  await restart({ retention: { lobbyDays: 1e-9 } });
  await vi.waitFor(
    async () => expect(await server.matches(profile)).toMatchObject([{ invite: long.invite }]),
    { timeout: 10_000 },
  );
});
