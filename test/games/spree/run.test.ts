import { scenario, simulate } from "takeback/testing";
import { expect, test } from "vitest";
import { career } from "../../../src/server/games/spree/career.ts";
import spree from "../../../src/server/games/spree/index.ts";
import {
  exit,
  freeThief,
  rookie,
  SPECIALISTS,
  safe,
  specialist,
} from "../../../src/server/games/spree/kinds.ts";
import { PERK_CARDS } from "../../../src/server/games/spree/perks.ts";
import { isAtFence, player, run } from "../../../src/server/games/spree/state.ts";
import {
  DIFFICULTIES,
  FEE,
  GEAR,
  JOBS,
  PERKS_DEALT,
  ROOKIE_WAIT_TURNS,
} from "../../../src/server/games/spree/tuning.ts";
import { levelFor } from "../../../src/server/levels/game-levels.ts";
import { drawn, logOf, skipFence, skipJob, textsOf } from "./support.ts";

const YARD = "@@...\n...E.\n.....";
const seatOf = (play, seat = 0) => play.world.the(player, { seat });
const crewOf = (play) =>
  play.world
    .all(freeThief)
    .map(({ kind, seat }) => `${kind.name} ${seat}`)
    .sort();

test.each([
  [1, ["grifter 0", "bruiser 0"]],
  [2, ["grifter 0", "bruiser 1"]],
  [4, ["grifter 0", "bruiser 1", "grifter 2", "hacker 3"]],
])("%i players lead %j", (players, crew) => {
  expect(crewOf(drawn("@@@@", ["grifter", "bruiser", "grifter", "hacker"], { players }))).toEqual(
    crew.toSorted(),
  );
});

test("a run begins with a vault, has every sort of job, and its order varies with the level's seed", () => {
  const orders = ["a", "b", "c", "d", "e", "f"].map(
    (seed) => levelFor(spree, "run", seed).placements.find(({ kind }) => kind === "contract").fields.jobs,
  );
  for (const jobs of orders) {
    expect([jobs[0], jobs.length, new Set(jobs).size]).toEqual(["vault", JOBS, 3]);
    expect(jobs.filter((job, index) => job === jobs[index - 1])).toEqual([]);
  }
  expect(new Set(orders.map(String)).size).toBeGreaterThan(2);
});

test("a daily run has the same buildings whatever the dice, and whoever is left behind", () => {
  const level = { ...levelFor(spree, "daily", "today"), seed: "today" };
  const [first, second] = [1, 2].map((seed) => {
    const play = skipJob(scenario(spree, { level }, { seed, daily: { day: "2026-12-31", counts: true } }));
    if (seed === 2) play.change((world) => world.stow(Object.assign(play.the("hacker"), { captive: true })));
    return skipFence(play).world;
  });
  expect(second.floor).toBe(3);
  expect(second.terrain.data).toEqual(first.terrain.data);
});

test("a daily player is told whether the try counts, and only one that counts earns the day", () => {
  const [counted, practice] = [true, false].map((counts) =>
    drawn(YARD, undefined, { daily: { day: "2026-12-31", counts } }),
  );
  expect(textsOf(counted)).toContain("Daily run of 2026-12-31: this try counts.");
  expect(textsOf(practice).join()).toContain("this try is practice");
  expect([skipJob(counted).gain(0).day, skipJob(practice).gain(0).day]).toEqual(["2026-12-31", null]);
});

test("purchases and picks at the fence can be undone, and hold in the next building", () => {
  const play = skipJob(drawn(YARD));
  const cash = () => play.view().widgets.find(({ label }) => label === "Cash").value;
  const { offer } = seatOf(play);
  expect(new Set(offer).size).toBe(PERKS_DEALT);
  play.queue("player", "buy", { ware: "dart" });
  expect(cash()).toBe(FEE.first - GEAR.dart.price);
  play.send({ type: "undo" });
  expect(cash()).toBe(FEE.first);
  expect(play.queue("player", "buy", { ware: "battery" })).toMatchObject({ code: "poor" });
  expect(play.queue("player", "buy", { ware: "jammer" }).ok).toBe(false);
  play.queue("player", "buy", { ware: "smoke" });
  play.queue("player", "pick", { perk: offer[0] });
  play.queue("player", "pick", { perk: offer[2] });
  play.endTurn().reload();
  expect([play.world.floor, play.view().gamePhase, play.world.the(run).gear]).toEqual([3, "job", ["smoke"]]);
  expect(play.world.all(specialist).map(({ perks }) => perks)).toEqual([[offer[2]], [offer[2]]]);
  expect(play.ledger().statistics).toMatchObject({ jobs: 1, [`perk: ${PERK_CARDS[offer[2]].label}`]: 1 });
});

test("the fence waits once for a perk to be picked, and then hands over the first", () => {
  const play = skipJob(drawn(YARD));
  const [first] = seatOf(play).offer;
  expect(isAtFence(play.endTurn().world)).toBe(true);
  expect([isAtFence(play.endTurn().world), seatOf(play).perks]).toEqual([false, [first]]);
});

test("one who is left behind has a stand-in, is held in the next building, and rejoins if he is brought out", () => {
  const play = drawn("@E.#@\n*..##", undefined, { players: 2 });
  play.queue("driller", "take", { item: play.the("loot") });
  play.queue("driller", "leave");
  skipFence(play.endTurn());
  expect(crewOf(play)).toEqual(["driller 0", "rookie 1"]);
  expect(play.the("hacker")).toMatchObject({ captive: true, isOffBoard: false });
  expect(play.view().panel.map(({ text }) => text)).toContain("Optional: free Hacker 1");
  expect(crewOf(skipFence(skipJob(play)))).toEqual(["driller 0", "hacker 1"]);
});

test("a player whose thief is captured is soon sent a rookie, and another after a longer wait", () => {
  const play = drawn("E.@#@", undefined, { players: 2 });
  play.change(() => Object.assign(play.the("hacker"), { captive: true }));
  expect(textsOf(play, 1).join()).toContain(`a rookie in ${ROOKIE_WAIT_TURNS} turns`);
  expect(crewOf(play.endTurn(ROOKIE_WAIT_TURNS))).toEqual(["driller 0", "rookie 1"]);
  expect(logOf(play)).toContain("Rookie 1 leaves the van to help.");
  expect(play.queue("rookie", "wait").ok).toBe(true);
  play.change(() => Object.assign(play.the("rookie"), { captive: true }));
  expect(textsOf(play, 1).join()).toContain(`a rookie in ${2 * ROOKIE_WAIT_TURNS} turns`);
  expect(play.endTurn(2 * ROOKIE_WAIT_TURNS - 1).world.all(rookie)).toHaveLength(1);
  expect(play.endTurn().world.all(rookie)).toHaveLength(2);
});

test("the wait for a rookie begins afresh with each capture", () => {
  const play = drawn("E.@#@", undefined, { players: 2 });
  for (const captive of [true, false, true])
    play.change(() => Object.assign(play.the("hacker"), { captive })).endTurn();
  expect(textsOf(play, 1).join()).toContain(`a rookie in ${ROOKIE_WAIT_TURNS - 1} turns`);
});

test("a player who resigns keeps the score so far, holds nobody up at the fence, and wins nothing", () => {
  const play = skipJob(drawn(YARD, undefined, { players: 2, daily: { day: "2026-12-31", counts: true } }));
  const [gain, ledger] = [play.gain(1), play.ledger(1)];
  play.resign(1);
  const [perk] = seatOf(play).offer;
  play.queue("player", "pick", { perk });
  expect(isAtFence(play.endTurn().world)).toBe(false);
  expect(play.the("hacker")).toMatchObject({ seat: 0, perks: [perk] });
  for (let job = 2; job < JOBS; job++) skipFence(skipJob(play));
  expect(skipJob(play).gain(0).wonOn).toBe("easy");
  expect([play.gain(1), play.ledger(1)]).toEqual([gain, ledger]);
});

test("a run that is given up has a summary, with the job at hand", () => {
  const play = skipFence(skipJob(drawn(YARD)));
  expect(play.view().matchTurn).toBe(3);
  play.resign();
  expect(play.outcome.summary.flatMap(({ caption }) => caption ?? [])).toEqual([
    `Done unseen in 1 turn, for $${FEE.first}.`,
    "Given up in turn 3.",
  ]);
});

test("a close call in a later job has the number that the top bar showed in that turn", () => {
  const play = skipFence(skipJob(drawn(YARD))).endTurn();
  play.change((world) => Object.assign(world.all(SPECIALISTS.driller)[0], { at: world.all(exit)[0].at }));
  play.change((world) => Object.assign(world.all(SPECIALISTS.hacker)[0], { at: world.all(safe)[0].at }));
  expect(play.view().matchTurn).toBe(4);
  play.queue("driller", "leave");
  play.endTurn().resign();
  expect(play.outcome.summary.at(-1).pins.at(-1).text).toBe("Turn 4: Hacker was left behind.");
});

test.each([
  [true, "this try counts"],
  [false, "practice"],
])(
  "a daily run's fence and summary say whether it counts (%s), and show only ground near the routes",
  (counts, words) => {
    const play = drawn("@.E#..", undefined, { daily: { day: "2026-12-31", counts } });
    play.queue("driller", "move", { to: 1 });
    play.queue("driller", "leave");
    expect(textsOf(play.endTurn()).join()).toContain(words);
    play.resign();
    const [note, map] = play.outcome.summary.slice(-2);
    expect([note.text, map.terrain.cells]).toEqual([expect.stringContaining(words), "...#  "]);
  },
);

test("a second botched job ends the run, and the panel says so beforehand", () => {
  const play = skipFence(skipJob(drawn(YARD), false));
  expect(play.outcome).toBe(null);
  expect(skipJob(play, false).outcome?.text).toMatch(/botched/);

  const warned = drawn("@E").change((world) => Object.assign(world.the(run), { botched: 1 }));
  warned.queue("driller", "leave");
  expect(textsOf(warned)).toContain("Leaving now botches the job and ends the run.");
});

test("a capture that ends the run is pinned on the summary's map, at the end of the route", () => {
  const play = drawn("@1.G\nG = guard facing=west");
  play.queue("driller", "move", { to: 1 });
  const map = play.endTurn(2).outcome.summary.find(({ type }) => type === "map");
  expect(map.routes).toEqual([{ label: "Driller", nodes: [0, 1] }]);
  expect(map.pins.map(({ text }) => text)).toEqual([
    "Turn 1: Driller was spotted by a guard.",
    "Turn 2: Driller was captured.",
  ]);
});

test("five jobs win the run, which is scored, summed up and credited", () => {
  const play = scenario(spree, {}, { picks: { match: { difficulty: "normal" } } });
  for (let job = 1; job < JOBS; job++) skipFence(skipJob(play));
  const { winners, summary } = skipJob(play).outcome;
  const { score, take } = play.world.the(run);
  expect([winners, summary.filter(({ type }) => type === "map").length]).toEqual([["crew"], JOBS]);
  expect(score).toBeGreaterThan(take * DIFFICULTIES.normal.scoreFactor);
  expect(summary[0]).toMatchObject({ label: "Score", value: score });
  expect(play.ledger().statistics).toMatchObject({ score, jobs: JOBS, safes: 0 });
  expect(play.gain(0)).toEqual({ wonOn: "normal", score, day: null });
  expect(new Set(seatOf(play).perks).size).toBe(JOBS - 1);
});

test("each win unlocks the next difficulty, and gear for the whole crew", () => {
  const { initial, credit, locks } = career.definition;
  const won = (progress, wonOn) => credit(progress, { wonOn, score: 10, day: null });
  const lockedFor = (progress) =>
    Object.entries(locks(progress).difficulty).flatMap(([name, why]) => (why ? name : []));
  const once = won(initial, "easy");
  expect([initial, once, won(once, "normal")].map(lockedFor)).toEqual([["normal", "hard"], ["hard"], []]);
  const { wares } = drawn(YARD, undefined, { players: 2, progress: [initial, once] }).world.the(run);
  expect([wares.includes("jammer"), wares.includes("flashbang")]).toEqual([true, false]);
});

test("joined profiles add their wins, and keep the lower of two scores for one day", () => {
  const { initial, credit, merge } = career.definition;
  const after = (score, day, progress = initial) => credit(progress, { wonOn: "easy", score, day });
  const [low, high] = [after(10, "2026-12-31"), after(90, "2026-12-31")];
  const both = { wins: { easy: 2, normal: 0, hard: 0 }, best: 90, daily: { day: "2026-12-31", score: 10 } };
  expect([merge(low, high), merge(high, low), after(90, "2026-12-31", low)]).toEqual([both, both, both]);
  expect(merge(low, after(90, "2027-01-01")).daily.score).toBe(90);
});

test("the oracles find no broken promise", () => {
  const { ticksCompared, plans } = simulate(spree, { seed: 2, matches: 1, maxTurns: 12 });
  expect(Math.min(ticksCompared, plans)).toBeGreaterThan(0);
}, 120_000);

test("the last job cannot be skipped", () => {
  const play = scenario(spree);
  for (let job = 1; job < JOBS; job++) skipFence(skipJob(play));
  expect(skipJob(play, false).outcome?.winners).toEqual([]);
});
