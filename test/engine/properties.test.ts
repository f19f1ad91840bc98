import fc from "fast-check";
import { alternating, defineGame, live, together } from "takeback";
import { playOut } from "takeback/testing";
import { expect, onTestFinished, test, vi } from "vitest";
import { Match } from "../../src/server/engine/match.ts";
import { View } from "../../src/server/engine/perception/view.ts";
import { Rules } from "../../src/server/engine/world/rules.ts";
import heist from "../../src/server/games/heist/index.ts";
import { setupFor } from "../../src/server/testing/match-setup.ts";
import { actorsOf, contextOf, planTurn, restored } from "../support/headless.ts";
import { RED, sandbox } from "../support/sandbox.ts";

const MAP = `
@..+..$.1
.#.#.....
@..$.#..R
.........
@.#W....2
W = walker route=round
route round = W 1 2${RED}`;

const POLICIES = { together: together(), alternating: alternating(), live: live() };
const PLANNING = ["queue", "queue", "queue", "undo", "redo", "remove"];
const PLAYING = [...PLANNING, "queue", "endTurn", "endTurn", "commit", "reopenTurn", "tick", "tick", "tick"];

const movesOf = (types: string[], seats: number[]) =>
  fc.array(
    fc.record({ type: fc.constantFrom(...types), seat: fc.constantFrom(...seats), pick: fc.nat(999) }),
    {
      minLength: 10,
      maxLength: 50,
    },
  );

/** Turns a random move into an action that has a fair chance of being accepted, and applies it. */
function play(match: Match, { type, seat, pick }) {
  const choose = (list, salt = 0) => list[(pick >> salt) % list.length];
  if (type === "tick") {
    for (let tick = 0; tick < pick % 14 && match.running; tick++) match.tick();
    return undefined;
  }
  const options = type === "queue" ? match.options(seat, choose(actorsOf(match, seat))) : [];
  const kind = choose([...new Set(options.map((option) => option.type))], 1);
  const command = choose(
    options.filter((option) => option.type === kind),
    3,
  ) ?? { type: "wait", actor: "none" };
  const entry = choose(match.frame(match.turns.seats[seat].side).entries)?.id ?? 0;
  return { ...match.apply(seat, { type, command, entry }), command, entry };
}

test("any sequence of queue, undo, redo and remove equals queueing only the survivors, blocked ones aside", () => {
  const context = contextOf(sandbox(), MAP);
  const property = fc.property(movesOf(PLANNING, [0, 2]), (moves) => {
    const match = Match.start(context, "1", 3);
    let survivors = [];
    let lastId = 0;
    const undone = [[], [], []];
    for (const move of moves) {
      const { seat, type } = move;
      const { ok, command, entry } = play(match, move);
      const own = survivors.filter((each) => each.seat === seat);
      if (type === "undo") expect(ok).toBe(own.length > 0);
      if (type === "redo") expect(ok).toBe(undone[seat].length > 0);
      if (!ok) continue;
      if (type === "queue") undone[seat] = [];
      if (type === "undo") undone[seat].push(own.at(-1));
      if (type === "remove") undone[seat].push(own.find(({ id }) => id === entry));
      if (type === "queue") survivors.push({ id: ++lastId, seat, command });
      else if (type === "redo") survivors = [...survivors, undone[seat].pop()].sort((a, b) => a.id - b.id);
      else survivors = survivors.filter(({ id }) => id !== (type === "undo" ? own.at(-1).id : entry));
    }

    const { entries, ghosts } = match.frame("blue");
    expect(entries).toMatchObject(survivors);
    const fresh = Match.start(context, "1", 3);
    const accepted = survivors.map(({ seat, command }) => fresh.apply(seat, { type: "queue", command }).ok);
    expect(entries.map(({ blocked }) => blocked === null)).toEqual(accepted);
    expect(ghosts).toEqual(fresh.frame("blue").ghosts);
  });
  fc.assert(property, { seed: 1, numRuns: 40 });
});

test("undoEdit goes back through every plan that the seat has had, also across reloads", () => {
  const context = contextOf(sandbox(), MAP);
  const property = fc.property(movesOf(["queue", "queue", "remove", "redo", "undoEdit"], [0]), (moves) => {
    let match = Match.start(context, "1", 3);
    const plan = () => match.frame("blue").entries.map(({ id }) => id);
    const earlier = [];
    for (const move of moves) {
      const before = plan();
      expect(match.frame("blue").seats[0].canUndoEdit).toBe(earlier.length > 0);
      if (!play(match, move).ok) continue;
      if (move.type === "undoEdit") expect(plan()).toEqual(earlier.pop());
      else earlier.push(before);
      if (move.pick % 5 === 0) match = restored(context, match);
    }
  });
  fc.assert(property, { seed: 5, numRuns: 40 });
});

test("undoing everything restores the draft exactly", () => {
  const context = contextOf(sandbox(), MAP);
  const property = fc.property(movesOf(PLANNING, [0, 2]), (moves) => {
    const match = Match.start(context, "1", 3);
    const { planner } = match.side("blue");
    const { draft } = planner;
    const before = JSON.stringify(draft.state.store.all());
    for (const move of moves) play(match, move);
    for (const seat of [0, 2]) while (match.apply(seat, { type: "undo" }).ok);
    expect(planner.draft).toBe(draft);
    expect(JSON.stringify(draft.state.store.all())).toBe(before);
  });
  fc.assert(property, { seed: 2, numRuns: 30 });
});

test.each(Object.keys(POLICIES))(
  "%s: the same seed and inputs give the same hash, through JSON at any point",
  (name) => {
    const context = contextOf(sandbox({ turns: POLICIES[name] }), MAP);
    const property = fc.property(movesOf(PLAYING, [0, 1]), fc.string(), (moves, seed) => {
      const steady = Match.start(context, seed, 2);
      let stored = Match.start(context, seed, 2);
      for (const move of moves) {
        expect(play(stored, move)).toEqual(play(steady, move));
        stored = restored(context, stored);
        expect(stored.hash()).toBe(steady.hash());
        expect(stored.frame("red")).toEqual(steady.frame("red"));
      }
    });
    fc.assert(property, { seed: 3, numRuns: 12 });
  },
);

test("a heist survives JSON at every tick, guards' minds included", () => {
  const { context } = setupFor(heist, { level: "gallery" });
  const steady = Match.start(context, "7", 4);
  steady.intervene((world) => world.noise({ at: 31 * 9 + 10, range: 30 }));
  let stored = restored(context, steady);
  for (let turn = 0; turn < 3 && !steady.outcome; turn++) {
    planTurn(steady);
    planTurn(stored);
    while (steady.running) {
      stored = restored(context, stored);
      expect(stored.tick()).toBe(steady.tick());
      expect(stored.hash()).toBe(steady.hash());
    }
  }
  expect(steady.world.all().some(({ emote }) => emote !== null)).toBe(true);
});

test("a side's events alone rebuild its view at every tick", () => {
  const context = contextOf(heist);
  const rebuilt = new View(new Rules(context.game, context.level, context.onFault));
  const { apply } = View.prototype;
  const told = new Map();
  const spy = vi.spyOn(View.prototype, "apply").mockImplementation(function (event) {
    told.set(this, [...(told.get(this) ?? []), JSON.stringify(event)]);
    apply.call(this, event);
  });
  onTestFinished(() => spy.mockRestore());
  const match = Match.start(context, "7", 2);
  const { view } = match.side("crew");
  while (!match.outcome && match.turns.turn < 8) {
    planTurn(match);
    while (match.running) {
      match.tick();
      for (const event of told.get(view).splice(0)) apply.call(rebuilt, JSON.parse(event));
      expect(rebuilt.toJSON()).toEqual(view.toJSON());
    }
  }
  expect(rebuilt.tick).toBeGreaterThan(10);
});

test("a whole match plays with Math.random and the clock set to throw", () => {
  onTestFinished(() => void vi.restoreAllMocks());
  const forbidden = () => {
    throw new Error("The rules reached outside the match.");
  };
  const spies = [vi.spyOn(Math, "random"), vi.spyOn(Date, "now"), vi.spyOn(performance, "now")];
  for (const spy of spies) spy.mockImplementation(forbidden);
  const result = playOut(heist, { players: 2 });
  vi.restoreAllMocks();
  expect(result.turns).toBeGreaterThan(1);
});

test("with nothing hidden and no dice, a turn ends as its ghosts showed", () => {
  const { shoot, greet, ...commands } = Object.fromEntries(sandbox().commands);
  const game = defineGame({ ...sandbox().hooks, commands, turns: together({ ticks: 24 }) });
  const context = contextOf(game, "@.+.@\n.#$#.\n@.D.@\nD = door open");
  const property = fc.property(movesOf(["queue"], [0, 1, 2, 3]), fc.string(), (moves, seed) => {
    const match = Match.start(context, seed, 4);
    for (const move of moves) play(match, move);
    const promised = match
      .frame("blue")
      .ghosts.map(({ id, at, facing, holder, fields }) => ({ id, at, facing, holder, fields }));
    match.timeUp();
    while (match.running) match.tick();
    const { entities, log } = match.frame("blue");
    expect(log.filter(({ type }) => type !== "taken")).toEqual([]);
    const seen = entities.filter(
      ({ id, remembered }) => !remembered && promised.some((ghost) => ghost.id === id),
    );
    expect(seen).toMatchObject(promised.filter(({ id }) => seen.some((entity) => entity.id === id)));
  });
  fc.assert(property, { seed: 4, numRuns: 60 });
});

test.each(Object.keys(POLICIES))("%s: a side's frames are the same whatever walks behind a wall", (name) => {
  const framesWith = (hidden: string) => {
    const map = `@.A.B.1\n#######\n${hidden}\nA = walker route=a\nB = statue\nH = walker route=h\nroute a = 1 A\nroute h = 2 3`;
    const match = Match.start(contextOf(sandbox({ turns: POLICIES[name] }), map), "1", 1);
    const frames = new Set<string>();
    for (let tick = 0; tick < 60; tick++) {
      if (tick % 12 === 0 || !match.running) match.timeUp();
      match.tick();
      frames.add(JSON.stringify(match.frame("blue")));
    }
    return [...frames];
  };
  expect(framesWith("2.....3").length).toBeGreaterThan(5);
  expect(framesWith("2.H.H.3")).toEqual(framesWith("2.....3"));
});
