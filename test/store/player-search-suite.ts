import { connect, newKey, type Server } from "takeback/client";
import { expect, test } from "vitest";
import { LIMITS } from "../../shared/protocol/limits.ts";
import { hashOf } from "../../src/server/store/hash.ts";
import { hoard, loot } from "../support/hoard.ts";
import { operated } from "../support/operated.ts";
import { rivals } from "../support/rivals.ts";
import { type NewStore, query, tablesWith } from "./stores.ts";

const SCORES = { game: "hoard" };
const authenticate = (id: string) => ({ id });

/** Plays a match alone, which puts the name on a board. */
async function scored(server: Server, name: string, gold: number, more = {}) {
  const profile = newKey();
  const player = await server.create({ ...SCORES, name, players: 1, startsWhenFull: true, profile, ...more });
  await loot([player, gold]);
  await player.close();
  await server.leaderboard(SCORES);
  return { profile, id: hashOf(profile) };
}

export function playerSearchSuite(newStore: NewStore) {
  async function open(options = {}) {
    const store = await newStore();
    const lowest = rivals({ leaderboard: { best: "lowest", score: (_, seat) => seat + 0.1 } });
    const run = await operated([hoard(), lowest], { ...store, ...options });
    const find = (text: string, more = "") => run.get(`players?find=${encodeURIComponent(text)}${more}`);
    const expireMatches = () => run.restart({}, () => query(store, "delete from matches"));
    return { ...run, store, find, expireMatches };
  }

  test("a board's name leads to its player when no match is kept, and a rename reaches the board", async () => {
    const { server, find, get, post, expireMatches } = await open();
    const { id } = await scored(server, "Ärger%", 3);
    await scored(server, "Ärgerlich", 2);
    await expireMatches();
    expect(await find(" äRGER% ")).toEqual({
      players: [{ player: id, name: "Ärger%", foundIn: "leaderboard" }],
      hasMore: false,
    });
    expect(await get(`players/${id}`)).toMatchObject({ name: "Ärger%", matches: [] });
    await post(`players/${id}/rename`, { name: "Polite" });
    expect((await server.leaderboard(SCORES)).rows[0].name).toBe("Polite");
    expect((await find("Ärger%")).players).toEqual([]);
  });

  test("a search finds each player of a kept match once, under their present id, and an account by its subject", async () => {
    const { url, server, find, get, idOf } = await open({ authenticate });
    const [laptop, phone] = [newKey(), newKey()];
    const lobby = await server.create({ game: "sandbox", name: "Bo", players: 3, profile: laptop });
    await server.join(lobby.invite, { name: "Ada" });
    await server.create({ game: "sandbox", name: "BO", players: 2, profile: phone });
    await server.link(phone, await server.linkCode(laptop));
    const { player } = await get(`players/${await idOf(lobby)}`);
    expect((await find("bo")).players).toMatchObject([{ player, foundIn: "match" }]);

    await scored(connect(url, { token: "user|7" }), "Cy", 1);
    const [onBoard] = (await find("cy")).players;
    expect((await find("user|7")).players).toEqual([{ ...onBoard, name: "Cy", foundIn: "account" }]);
    expect((await find("USER|7")).players).toEqual([]);
  });

  test("a search goes through long boards, is bounded, and refuses what is no name", async () => {
    const { store, find, ask } = await open();
    const rows = Array.from({ length: 2500 }, (_, index) => {
      const profile = `p${`${Math.floor(index / 3)}`.padStart(4, "0")}`;
      return `('${profile}', 'b${index % 3}', '${index % 500 === 0 ? "Eve" : index}', 1, 1, 1)`;
    });
    await query(
      store,
      `insert into leaderboard_rows (profile, board, name, value, reached_at, matches) values ${rows}`,
    );
    expect(await find("eve", "&limit=5")).toMatchObject({ players: { length: 5 }, hasMore: false });
    expect(await find("eve", "&limit=4")).toMatchObject({ players: { length: 4 }, hasMore: true });
    for (const text of [
      "",
      "find=",
      "find=%00",
      "find=a&find=b",
      `find=${"a".repeat(1001)}`,
      "find=a&limit=0",
    ])
      expect(await ask(`players?${text}`)).toMatchObject({ status: 400, body: { code: "invalid" } });
  });

  test("a name on a board is reported once by each player and once by all visitors, and goes with its player", async () => {
    const { server, store, get, post, expireMatches } = await open();
    const [mallory, ada] = [await scored(server, "Mallory", 3), await scored(server, "Ada", 2)];
    await expireMatches();
    const board = await server.leaderboard(SCORES);
    for (const profile of [ada.profile, ada.profile, undefined, newKey()])
      await server.reportRow(board, board.rows[0], { profile, reason: "Rude" });
    const { reports } = await get("reports");
    const report = { matchId: null, game: "hoard", player: mallory.id, name: "Mallory", text: null };
    expect(reports).toMatchObject([report, report]);
    expect(reports.map(({ reporter, reason }) => [reporter, reason])).toEqual(
      expect.arrayContaining([
        [{ player: ada.id, name: "Ada" }, "Rude"],
        [null, "Rude"],
      ]),
    );
    expect(JSON.stringify(await server.download(ada.profile))).not.toContain(mallory.id);
    await post(`players/${mallory.id}/erase`);
    expect(await tablesWith(store, "Mallory")).toEqual([]);
  });

  test("a row can be reported on every kind of board", async () => {
    const { server, get } = await open();
    await scored(server, "Daily", 1, { level: "daily" });
    const duel = { game: "sandbox", name: "Lowest", players: 2, startsWhenFull: true, profile: newKey() };
    const host = await server.create(duel);
    await server.join(host.invite, { name: "Rated", profile: newKey() });
    await host.resign();
    const boards = [{ ...SCORES, level: "daily" }, { game: "sandbox" }, { game: "sandbox", by: "rating" }];
    for (const request of boards) {
      const board = await server.leaderboard(request);
      await server.reportRow(board, board.rows[0]);
    }
    expect((await get("reports")).reports.map(({ name }) => name).sort()).toEqual([
      "Daily",
      "Lowest",
      "Rated",
    ]);
  });

  test("nobody reports their own row or one that the board does not show, and an address is limited", async () => {
    const { server, get, post } = await open();
    const { profile } = await scored(server, "Ada", 3);
    const board = await server.leaderboard(SCORES);
    const [row] = board.rows;
    const codeOf = (changes = {}) =>
      server.reportRow(board, { ...row, ...changes }, { profile }).catch(({ code }) => code);
    expect([await codeOf(), await codeOf({ name: "Made up" }), await codeOf({ value: 99 })]).toEqual([
      "invalid",
      "unknown-row",
      "unknown-row",
    ]);
    const namesake = await scored(server, "Ada", 3);
    expect(await codeOf()).toBeUndefined();
    await post(`players/${namesake.id}/ban`);
    for (let sent = 4; sent < LIMITS.rowReportsPerHour; sent++) expect(await codeOf()).toBe("invalid");
    expect(await codeOf()).toBe("too-many-calls");
    expect((await get("reports")).reports).toMatchObject([{ player: namesake.id }]);
  });
}
