import { defineBrain, defineKind, sight } from "takeback";
import {
  attack,
  blink,
  crate,
  dash,
  goTo,
  humanStances,
  leap,
  setStance,
  shove,
  throwItem,
} from "takeback/kit";
import { pointOnArc } from "takeback/space";
import { scenario } from "takeback/testing";
import { expect, test } from "vitest";
import { Match } from "../../src/server/engine/match.ts";
import { contextOf } from "../support/headless.ts";
import { coin, pawn, RED, sandbox, statue } from "../support/sandbox.ts";
import { ticks } from "../support/thinking.ts";

const hero = defineKind("hero", {
  symbol: "H",
  player: true,
  side: "blue",
  points: 6,
  stances: humanStances,
  senses: [sight({ range: 6 })],
  brain: defineBrain({ senses: [], run: goTo(() => 0) }),
});
const hit = (_, victim) => Object.assign(victim, { health: 0 });
const game = sandbox({
  kinds: [hero, crate],
  commands: {
    leap: leap(),
    blink: blink(),
    dash: dash(),
    stance: setStance,
    shove,
    throw: throwItem(coin),
    snipe: attack(pawn, { range: 3, odds: 0.6, hit }),
  },
});

test("an arc is a quadratic Bézier curve that peaks at its rise", () => {
  const [from, to] = [
    { x: 0, y: 0, z: 0 },
    { x: 4, y: 2, z: 0 },
  ];
  expect([0.25, 0.5, 1].map((t) => pointOnArc(from, to, 2, t))).toEqual([
    { x: 1, y: 0.5, z: 1.5 },
    { x: 2, y: 1, z: 2 },
    to,
  ]);
});

test("a leap is airborne on the way, and lands with the chosen facing", () => {
  const play = scenario(game, "Ho1");
  play.queue("H", "leap", { to: 2, facing: 270 });
  expect(play.view().entries).toMatchObject([{ cost: 2, marks: [{ type: "arc", from: 0, to: 2 }] }]);
  expect(ticks(play, 1).the("H")).toMatchObject({ at: 1, stance: "air" });
  expect(play.the("H").altitude).toBeGreaterThan(crate.height);
  expect(play.tick().the("H")).toMatchObject({ at: 2, stance: "ground", altitude: 0, facing: 270 });
});

test.each([
  ["H 1", true],
  ["H#1", false],
  ["H+1", false],
  ["HS1", false],
  ["Ho.1", false],
  ["H...1", false],
])("a leap is checked against what lies under it: %s", (map, clears) => {
  const play = scenario(game, map);
  expect(play.preview("H", "leap", { to: play.spot(1), facing: 0 }).ok).toBe(clears);
});

test("and against the height of the ground", () => {
  const clears = (heights) => {
    const terrain = { shape: "square", directions: 4, width: 3, height: 1, cells: "...", heights };
    const level = { name: "hill", terrain, placements: [{ kind: "hero", at: 0 }], routes: {} };
    return Match.start(contextOf(game, level), "1", 1).preview(0, {
      type: "leap",
      actor: "hero-1",
      to: 2,
      facing: 0,
    }).ok;
  };
  expect(
    [
      [0, 1, 0],
      [0, 2, 0],
      [1, 2, 1],
    ].map(clears),
  ).toEqual([true, false, true]);
});

test("whoever is stunned in mid-air comes down where there is room", () => {
  const play = scenario(game, "Ho1");
  play.queue("H", "leap", { to: 2, facing: 0 });
  ticks(play, 1)
    .change(() => play.the("H").afflict("stunned", 5))
    .tick();
  expect(play.the("H")).toMatchObject({ stance: "ground", altitude: 0 });
  expect(play.the("H").at).not.toBe(1);
});

test("a blink goes to a node in sight, in one tick", () => {
  const play = scenario(game, "Hoo1#2");
  expect(play.queue("H", "blink", { to: play.spot(2) })).toMatchObject({ code: "unseen" });
  play.queue("H", "blink", { to: play.spot(1) });
  expect(ticks(play, 1).the("H").at).toBe(3);
});

test("a dash goes in a straight, clear line, in one tick", () => {
  const play = scenario(game, "H...1\no2...\n3....");
  expect([2, 3].map((spot) => play.queue("H", "dash", { to: play.spot(spot) }).code)).toEqual([
    "not-straight",
    "blocked",
  ]);
  play.queue("H", "dash", { to: play.spot(1) });
  expect(ticks(play, 1).the("H")).toMatchObject({ at: 4, points: 4 });
});

test("a throw follows the same arc: over a crate, and not through a wall", () => {
  const play = scenario(game, "H$.o1#2");
  play.queue("H", "take", { item: play.the("coin") });
  expect(play.queue("H", "throw", { to: play.spot(2) })).toMatchObject({ code: "blocked" });
  play.queue("H", "throw", { to: play.spot(1) });
  expect(play.endTurn().the("coin")).toMatchObject({ at: 4, holder: undefined });
});

test("a base actor has ground and air, a human crouch and run as well, and nobody chooses the air", () => {
  const play = scenario(game, "H@");
  expect(["H", "@"].map((who) => play.options(who, "stance").map(({ stance }) => stance))).toEqual([
    ["crouch", "run"],
    [],
  ]);
  expect(() => play.change(() => Object.assign(play.the("@"), { stance: "run" }))).toThrow(
    "The states are: ground, air.",
  );
});

test("an attack shows its odds, needs range and an enemy, and hits about that often", () => {
  const near = (seed) => scenario(game, `H.R.F@${RED}\nF = pawn side=red`, { seed });
  const play = near(0);
  expect(["R", "F", "@"].map((who) => play.preview("H", "snipe", { victim: play.the(who) }))).toMatchObject([
    { odds: 0.6 },
    { code: "too-far" },
    { code: "friend" },
  ]);
  const hits = [...Array(100).keys()].map(near).filter((each) => {
    each.queue("H", "snipe", { victim: each.the("R") });
    return ticks(each, 1).the("R").health === 0;
  });
  expect(hits.length / 100).toBeCloseTo(0.6, 0.7);
});

test("a shove pushes a step away, if there is room", () => {
  const play = scenario(game, "H.S.#");
  play.queue("H", "shove", { victim: play.the(statue.name) });
  expect(play.queue("H", "shove", { victim: play.the(statue.name) })).toMatchObject({ code: "no-room" });
  expect([ticks(play, 2).the("S").at, play.the("S").suffers("pushed")]).toEqual([3, true]);
  expect(play.tick(2).the("S").suffers("pushed")).toBe(false);
});

test("the paralysed see and cannot act; the stunned do neither; both wear off", () => {
  const under = (effect) => {
    const play = scenario(game, "H.$").change((world) => world.all(hero)[0].afflict(effect, 12));
    return [play.queue("H", "wait").ok, play.view().sight.length, play.endTurn().queue("H", "wait").ok];
  };
  expect([under("paralysed"), under("stunned")]).toEqual([
    [false, 3, true],
    [false, 1, true],
  ]);
});

test("a brain takes over a player's actor in mid-match, and hands it back", () => {
  const play = scenario(game, "..H...");
  play.queue("H", "move", { to: 5 });
  ticks(play, 1).change(() => Object.assign(play.the("H"), { controller: "brain" }));
  expect(play.tick(11).the("H").at).toBe(0);
  expect(play.queue("H", "wait")).toMatchObject({ code: "taken-over" });
  play.change(() => Object.assign(play.the("H"), { controller: "seat" })).queue("H", "move", { to: 1 });
  expect(play.endTurn(2).the("H").at).toBe(1);
});
