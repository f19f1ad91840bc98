import { writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Player, Server } from "takeback/client";
import { expect, test } from "vitest";
import heist from "../../src/server/games/heist/index.ts";
import skirmish from "../../src/server/games/skirmish/index.ts";
import teahouse from "../../src/server/games/teahouse/index.ts";
import { hashOf } from "../../src/server/store/hash.ts";
import { type NewStore, query, tablesWith } from "../store/stores.ts";
import { hoard, loot, toldTo } from "../support/hoard.ts";
import { running } from "../support/running.ts";
import { scratchFolder } from "../support/scratch.ts";
import { type EntityFacts, type Facts, factsOf, replayFacts } from "./facts.ts";
import type { RecordedMatch, StoreRecord } from "./fixtures.ts";
import { accepted, endRound, entitiesAtTurn, queueAll, redoAll, resumeAll, started } from "./play.ts";
import { takebackReplay, VERIFIED } from "./verify.ts";

const retention = { lobbyDays: Infinity, abandonedDays: Infinity, finishedDays: Infinity };

/** What a side comes to remember from here on is for today's rules to say. */
const inSight = (entities: EntityFacts) => entities.filter(({ remembered }) => !remembered);
const present = (facts: Facts) => ({ ...facts, entities: inSight(facts.entities) });

/** A real-time match runs on as soon as it is opened. */
const standing = ({ entities, ...rest }: Facts) => rest;

/** The same for SQLite and for Postgres. Each test gets a fresh copy of the released store. */
export function releasedStoreSuite({ matches, profile }: StoreRecord, copyOfStore: NewStore) {
  const at = (wanted: RecordedMatch["stage"]) => matches.filter(({ stage }) => stage === wanted);
  const open = async () => running([heist, skirmish, teahouse], {}, { ...(await copyOfStore()), retention });

  test("the killed matches of the released store have entries after their snapshots, and the others none", async () => {
    const rows = await query(
      await copyOfStore(),
      "select invite from matches join snapshots on match_id = id where matches.length > snapshots.length",
    );
    const killed = [...at("killed"), ...at("resolving")];
    expect(rows.map(({ invite }) => invite).sort()).toEqual(killed.map(({ invite }) => invite).sort());
  });

  test("a released profile's finished matches are listed, and open", async () => {
    const { server } = await open();
    const listed = await server.matches(profile.key);
    expect(listed.length).toBeGreaterThan(0);
    for (const { matchId, seat, name, outcome } of listed) {
      const { view } = await server.open(matchId, profile.key);
      expect([view.seats[seat].name, view.outcome]).toEqual([name, outcome]);
    }
  });

  test("a released profile's finished matches are its history, and are not rated", async () => {
    const { server } = await open();
    const { matches: past } = await server.history(profile.key, { limit: 100 });
    const over = (await server.matches(profile.key)).filter(({ stage }) => stage === "over");
    expect(over.length).toBeGreaterThan(0);
    expect(past.map(({ matchId }) => matchId).sort()).toEqual(over.map(({ matchId }) => matchId).sort());
    for (const match of past) expect(match).toMatchObject({ score: null, rating: null, isKept: true });
    expect((await server.leaderboard({ game: "skirmish" })).players).toBe(0);
  });

  test.each([
    ["in the lobby", "lobby"],
    ["in mid-plan", "planning"],
    ["killed in mid-plan", "killed"],
    ["killed in mid-resolve", "resolving"],
  ] as const)("a released match %s opens whole, and plays on as it did, dice and all", async (_, stage) => {
    const { server } = await open();
    expect.hasAssertions();
    await Promise.all(at(stage).map((match) => (match.later ? inRealTime : inTurns)(server, match)));
  });

  test("a released match that is finished shows its replays, and its export verifies", async () => {
    const { server } = await open();
    expect.hasAssertions();
    for (const match of at("finished")) {
      const players = await resumeAll(server, match);
      expect(players.map(factsOf), match.name).toMatchObject(match.opened);
      for (const replay of match.replays)
        expect(await replayFacts(players[0], replay.viewpoint), match.name).toMatchObject(replay);
      expect(await verdictOn(server, players[0]), match.name).toMatch(VERIFIED);
    }
  });

  test("a released profile is erased from its matches, whose exports still verify", async () => {
    const store = await copyOfStore();
    const { server } = await running([heist, skirmish, teahouse], {}, { ...store, retention });
    const own = await server.matches(profile.key);
    expect((await server.download(profile.key)).matches).toHaveLength(own.length);
    await server.erase(profile.key);
    expect(await tablesWith(store, hashOf(profile.key))).toEqual(["profile_devices"]);
    const shared = own.filter(({ others }) => others.some(({ isBot }) => !isBot));
    expect(shared.length).toBeGreaterThan(0);
    for (const { invite, seat, name } of shared) {
      const other = await server.resume(matches.find((match) => match.invite === invite).tickets[1 - seat]);
      expect(other.view.seats[seat].name).toBe("Former player");
      expect(await server.export(other.ticket)).not.toContain(`"${name}"`);
      expect(await verdictOn(server, other)).toMatch(VERIFIED);
    }
  });

  test("a released profile is kept, and opening its matches again credits nothing twice", async () => {
    const { server, restart } = await open();
    expect(await server.profile(profile.key)).toEqual(profile.shown);
    await Promise.all(at("finished").map((match) => resumeAll(server, match)));
    await restart();
    expect(await server.profile(profile.key)).toEqual(profile.shown);
  });

  test("a released profile gains progress beside what it has, and a daily level can be played", async () => {
    const { server } = await running([heist, hoard()], {}, { ...(await copyOfStore()), retention });
    const solo = { game: "hoard", level: "daily", name: "Ada", players: 1, startsWhenFull: true };
    const ada = await server.create({ ...solo, profile: profile.key });
    expect((await toldTo(ada))[0].daily).toMatchObject({ day: expect.any(String) });
    await loot([ada, 2]);
    expect((await server.profile(profile.key)).games).toMatchObject({
      ...profile.shown.games,
      hoard: { progress: { data: { wins: 1, gold: 2 } } },
    });
  });

  test("a Skirmish match that the release began and today's server ends has an export that verifies", async () => {
    const { server } = await open();
    expect.hasAssertions();
    for (const match of at("killed").filter(({ name }) => name.startsWith("skirmish"))) {
      const players = await resumeAll(server, match);
      await endRound(players);
      await accepted(players[1].resign());
      expect(await verdictOn(server, players[0]), match.name).toMatch(VERIFIED);
    }
  });
}

async function inTurns(server: Server, match: RecordedMatch) {
  const resumed = await resumeAll(server, match);
  expect(resumed.map(factsOf), match.name).toMatchObject(match.opened);
  const players = await started(server, resumed);
  await redoAll(players);
  for (const [index, { plans, shown }] of match.rounds.entries()) {
    await queueAll(players, plans);
    await endRound(players);
    expect(players.map(factsOf).map(present), `${match.name}, round ${index + 1}`).toMatchObject(
      shown.map(present),
    );
  }
}

async function inRealTime(server: Server, match: RecordedMatch) {
  const resumed = await resumeAll(server, match);
  expect(resumed.map(factsOf).map(standing), match.name).toMatchObject(match.opened.map(standing));
  const [host] = await started(server, resumed);
  const { turn, entities } = match.later;
  expect(inSight(await entitiesAtTurn(host, turn)), match.name).toMatchObject(inSight(entities));

  // The plan brews one cup, and the undone command another. A match from the lobby has neither yet.
  const [actor] = host.view.actors;
  await redoAll([host]);
  if (match.stage === "lobby") await queueAll([host], [(await host.options(actor, "brew")).slice(0, 2)]);
  await accepted(host.endTurn());
  await host.until((view) => view.entities.filter(({ holder }) => holder === actor).length === 2);
}

async function verdictOn(server: Server, { ticket }: Player) {
  const file = join(scratchFolder(), "match.replay");
  writeFileSync(file, await server.export(ticket));
  return takebackReplay(file);
}
