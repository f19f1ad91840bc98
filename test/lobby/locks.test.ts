import { newKey } from "takeback/client";
import { expect, test } from "vitest";
import { HARD_IS_LOCKED, hoard, loot, WIZARD_IS_LOCKED } from "../support/hoard.ts";
import { post } from "../support/raw.ts";
import { running } from "../support/running.ts";

const ADA = { game: "hoard", name: "Ada", players: 3 };
const [HARD, WIZARD] = [{ difficulty: "hard" }, { role: "wizard" }];
const NO_HARD = { code: "locked", message: `Difficulty: Hard is locked. ${HARD_IS_LOCKED}` };
const NO_WIZARD = { code: "locked", message: `Role: Wizard is locked. ${WIZARD_IS_LOCKED}` };
const NEW_LOCKS = { difficulty: { hard: HARD_IS_LOCKED }, role: { wizard: WIZARD_IS_LOCKED } };

/** A server, and a profile that has won once with 10 gold. */
async function withVeteran(game = hoard()) {
  const started = await running([game]);
  const veteran = newKey();
  const first = await started.server.create({ ...ADA, players: 1, startsWhenFull: true, profile: veteran });
  await loot([first, 10]);
  return { ...started, veteran };
}

test.each([
  ["a new profile", newKey()],
  ["no profile", undefined],
])("with %s, a locked value is refused wherever it is picked", async (_, profile) => {
  const { server, url } = await running([hoard()]);
  const response = await post(`${url}/api/matches?client=9`, { ...ADA, profile, picks: HARD });
  expect([response.status, await response.json()]).toMatchObject([403, NO_HARD]);
  const ada = await server.create({ ...ADA, profile });
  expect([ada.locks, ada.game.locks]).toEqual([NEW_LOCKS, NEW_LOCKS]);
  await expect(server.join(ada.invite, { name: "Bo", profile, picks: WIZARD })).rejects.toMatchObject(
    NO_WIZARD,
  );
  expect(await ada.pick(HARD)).toMatchObject(NO_HARD);
  expect(await ada.addBot(undefined, WIZARD)).toMatchObject(NO_WIZARD);
  await ada.addBot();
  expect(await ada.pick(WIZARD, 1)).toMatchObject(NO_WIZARD);
  expect(ada.view.room.picks).toEqual({
    match: { difficulty: "normal" },
    seats: [{ role: "thief" }, { role: "thief" }],
  });
});

test("the locks are those of whoever picks, also after a restart", async () => {
  const { server, restart, veteran } = await withVeteran();
  const ada = await server.create({ ...ADA, profile: veteran, picks: HARD });
  const bo = await server.join(ada.invite, { name: "Bo", profile: newKey() });
  await restart();
  expect(await bo.pick(WIZARD)).toMatchObject(NO_WIZARD);
  expect([await ada.pick(WIZARD), await ada.addBot(undefined, WIZARD)]).toEqual([{ ok: true }, { ok: true }]);
  expect([ada.locks, bo.locks]).toEqual([{}, NEW_LOCKS]);
});

test("a rematch goes by what its opener has now, and its bots give up what is locked", async () => {
  const { server, veteran } = await withVeteran();
  const profile = newKey();
  const ada = await server.create({ ...ADA, profile: veteran, picks: HARD });
  const bo = await server.join(ada.invite, { name: "Bo", profile });
  await ada.addBot(undefined, WIZARD);
  await ada.start();
  await loot([ada, 1], [bo, 1]);
  await expect(server.rematch(bo)).rejects.toMatchObject(NO_HARD);
  bo.rematchPicks = WIZARD;
  await expect(server.rematch(bo, { profile })).rejects.toMatchObject(NO_WIZARD);
  bo.rematchPicks = {};
  const again = await server.rematch(bo, { profile });
  expect(again.view.room.picks).toEqual({ match: HARD, seats: [{ role: "thief" }, { role: "thief" }] });
});

test("locks that throw are a new player's, a description that throws is empty, and a default stays open", async () => {
  const slip = ({ wins }) => {
    if (wins === 1) throw new Error("A slip in the game");
    return wins === 0 ? { difficulty: { hard: "Not yet." } } : { difficulty: { normal: "Too easy." } };
  };
  const { server, veteran: profile, logged } = await withVeteran(hoard({ locks: slip, describe: slip }));
  const progress = async () => (await server.profile(profile)).games.hoard?.progress;
  expect(await progress()).toMatchObject({ locks: { difficulty: { hard: "Not yet." } }, widgets: [] });
  expect(logged.join()).toMatch(/failed in its describe.*failed in its locks/s);
  await loot([await server.create({ ...ADA, players: 1, startsWhenFull: true, profile }), 1]);
  expect((await progress())?.locks).toEqual({});
});
