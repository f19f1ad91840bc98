import { copyFileSync } from "node:fs";
import { join } from "node:path";
import { ascii } from "takeback";
import { applyChange, groundOf, newKey, REVEALED } from "takeback/client";
import { expect, onTestFinished, test, vi } from "vitest";
import { readRecording } from "../../src/client/screens/replay/read-recording.ts";
import { BUNDLED } from "../../src/server/cli/bundled-games.ts";
import { FIXTURES, recordOf } from "../release/fixtures.ts";
import { query, rowsOf } from "../store/stores.ts";
import { hoard, loot } from "../support/hoard.ts";
import { mine, miner } from "../support/mine.ts";
import { GOAL, playTurn, rivals, walk } from "../support/rivals.ts";
import { pair, running } from "../support/running.ts";
import { scratchFolder } from "../support/scratch.ts";

const VIEWPOINTS = [REVEALED, "blue", "red", ""];

/** Two turns, with no spectators allowed, which blue wins. */
async function finished() {
  const host = await running([rivals()]);
  const { ada, bo } = await pair(host.server, { spectators: false, profile: newKey() });
  await ada.say("between us", "all");
  await ada.queue(walk(ada, 1));
  await playTurn(ada, bo);
  await expect(host.server.replayLink(ada.ticket)).rejects.toMatchObject({ code: "not-over" });
  await ada.queue(walk(ada, GOAL));
  await playTurn(ada, bo);
  return { ...host, ada, bo, link: await host.server.replayLink(ada.ticket) };
}

const everyTurnOf = (source) =>
  Promise.all(VIEWPOINTS.flatMap((viewpoint) => [1, 2].map((turn) => source.replay({ viewpoint, turn }))));

test("a link and an export show what a player's replay does, and a link nothing that leads to a seat", async () => {
  const { server, url, dataDir, ada, bo, link } = await finished();
  expect(link).toBe(await server.replayLink(bo.ticket));
  expect(link.startsWith(`${url}/#replay=`)).toBe(true);
  const linked = await server.recording(link);
  expect(linked).toMatchObject({
    game: { kinds: ada.game.kinds },
    terrain: ada.terrain,
    outcome: ada.view.outcome,
    seats: ada.view.seats.map(({ name, side, id }) => ({ name, side, tally: ada.view.room.tallies[id] })),
  });
  const turns = await everyTurnOf(ada);
  expect(turns[0].changes.length).toBeGreaterThan(0);
  expect(await everyTurnOf(linked)).toEqual(turns);
  const filed = await readRecording(new Blob([await server.export(ada.ticket)]));
  expect(await everyTurnOf(filed)).toEqual(turns);

  const [{ seed }] = await query({ dataDir }, "select seed from matches");
  const shown = JSON.stringify([link, linked, turns]);
  for (const secret of [seed, ada.invite, ada.ticket, bo.ticket, "between us", "ticketHash", "profile"])
    expect(shown).not.toContain(secret);
  await expect(server.resume(link.split("=")[1])).rejects.toMatchObject({ code: "unknown-ticket" });
});

test("only a seat's ticket gets a link, and only the whole link opens its own match", async () => {
  const { server, ada, link } = await finished();
  const other = await pair(server);
  const signature = link.split(".").at(-1);
  const cut = link.slice(0, -1);
  for (const wrong of [
    cut,
    ada.matchId,
    ada.invite,
    ada.ticket,
    `${other.ada.matchId}.${signature}`,
    "",
    "é",
  ])
    await expect(server.recording(wrong)).rejects.toMatchObject({ code: "unknown-link" });
  for (const ticket of [`${ada.matchId}.${signature}`, ada.invite, "\0"]) {
    await expect(server.replayLink(ticket)).rejects.toMatchObject({ code: "unknown-ticket" });
    await expect(server.export(ticket)).rejects.toMatchObject({ code: "unknown-ticket" });
  }
});

test("a link outlives its game and writes nothing, shows no match that is on again, and tells of expiry", async () => {
  const { server, restart, dataDir, ada, bo, link } = await finished();
  const turns = await everyTurnOf(ada);
  await Promise.all([ada.close(), bo.close()]);
  await restart({ games: [hoard()] });
  const rows = await rowsOf({ dataDir });
  const linked = await server.recording(link);
  expect(linked).toMatchObject({
    hasPlainLooks: true,
    game: { kinds: { pawn: { look: { shape: "figure" } } } },
  });
  expect(await everyTurnOf(linked)).toEqual(turns);
  expect(await server.replayLink(ada.ticket)).toBe(link);
  expect(await everyTurnOf(await readRecording(new Blob([await server.export(ada.ticket)])))).toEqual(turns);
  expect(await rowsOf({ dataDir })).toEqual(rows);

  // As after restoring a backup.
  await query({ dataDir }, "update matches set stage = 'playing'");
  await expect(server.recording(link)).rejects.toMatchObject({ code: "not-over" });
  expect(await linked.replay()).toMatchObject({ ok: false, code: "not-over" });

  await query({ dataDir }, "delete from matches");
  await expect(server.recording(link)).rejects.toMatchObject({ code: "expired" });
  expect(await linked.replay()).toMatchObject({ ok: false, code: "expired" });
});

test.each(["changing", "unexplored"])(
  "%s ground is shown on each floor with the game gone",
  async (ground) => {
    const game = mine({
      ground,
      levels: { shaft: ascii("@.#......"), deep: ascii("@#") },
      nextFloor: (world) => (world.floor < 2 ? { level: "deep", keep: world.all(miner) } : undefined),
    });
    const { server, restart } = await running([game]);
    const ada = await server.create({ game: "mine", name: "Ada", players: 1, startsWhenFull: true });
    await ada.endTurn();
    await ada.until((view) => view.floor?.number === 2);
    await ada.resign();
    await ada.close();
    await restart({ games: [rivals()] });
    const linked = await server.recording(await server.replayLink(ada.ticket));
    const [first, last] = [await linked.replay({ viewpoint: "miners", turn: 1 }), await linked.replay()];
    expect(linked.terrain).toEqual(ada.terrain);
    expect(groundOf(first.opening, linked).isKnown(8)).toBe(ground === "changing");
    expect(groundOf(last.changes.reduce(applyChange, last.opening), linked).terrain.data.cells).toBe(".#");
  },
);

test("a daily level's link waits for the end of its day", async () => {
  vi.setSystemTime("2030-05-06T23:59:59.999Z");
  onTestFinished(() => void vi.useRealTimers());
  const { server } = await running([hoard()]);
  const ada = await server.create({
    game: "hoard",
    level: "daily",
    name: "Ada",
    players: 1,
    startsWhenFull: true,
  });
  await loot([ada, 1]);
  await expect(server.replayLink(ada.ticket)).rejects.toMatchObject({ code: "day-not-over" });
  vi.setSystemTime("2030-05-07T00:00:00Z");
  expect((await server.recording(await server.replayLink(ada.ticket))).outcome).toEqual(ada.view.outcome);
});

test("the finished matches of the released store have links, and exports that can be watched", async () => {
  const dataDir = scratchFolder();
  copyFileSync(`${FIXTURES}/takeback.db`, join(dataDir, "takeback.db"));
  const retention = { lobbyDays: Infinity, abandonedDays: Infinity, finishedDays: Infinity };
  const { server } = await running([...BUNDLED], {}, { dataDir, retention });
  const matches = recordOf("sqlite").matches.filter(({ stage }) => stage === "finished");
  expect(matches).toHaveLength(4);
  for (const { tickets } of matches) {
    const linked = await server.recording(await server.replayLink(tickets[0]));
    const filed = await readRecording(new Blob([await server.export(tickets[0])]));
    const player = await server.resume(tickets[0]);
    expect([linked.outcome, filed.outcome]).toEqual([player.view.outcome, player.view.outcome]);
    for (const viewpoint of [REVEALED, player.view.side]) {
      const last = await player.replay({ viewpoint });
      expect([await linked.replay({ viewpoint }), await filed.replay({ viewpoint })]).toEqual([last, last]);
    }
  }
});
