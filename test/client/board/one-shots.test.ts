/** On the frames of real matches, since what counts is what the server really tells a side. */
import {
  alternating,
  ascii,
  defineCommand,
  defineGame,
  defineKind,
  field,
  live,
  sight,
  together,
} from "takeback";
import { attack, face, leap, move } from "takeback/kit";
import { scenario } from "takeback/testing";
import { expect, test } from "vitest";
import { oneShotsOf } from "../../../src/client/board/pieces/one-shots.ts";
import { diffViews } from "../../../src/client/board/view-diff.ts";

const look = { shape: "figure", colour: "#ffffff", meter: { field: "health", max: 20 } } as const;
const common = {
  player: true,
  points: 5,
  senses: [sight({ range: 9 })],
  fields: { health: field.public(20) },
  look,
};
const cat = defineKind("cat", { ...common, symbol: "c", side: "cats" });
const dog = defineKind("dog", { ...common, symbol: "d", side: "dogs" });
const bone = defineKind("bone", { symbol: "b" });

const hit = (_, victim): void => {
  victim.health -= 2;
};
const command = (execute, cost = 1) => defineCommand({ label: "Do", cost, execute });
const commands = {
  move,
  face,
  leap: leap(),
  purr: command(() => {}),
  bark: command(({ world, actor }) =>
    world.announce({ type: "act", text: "Woof.", about: actor, to: "witnesses" }),
  ),
  fetch: command(({ world, actor }) => world.give(actor, world.all(bone)[0]), 0),
  scratch: attack(dog, { odds: 1, hit }),
  bite: attack(cat, { odds: 1, hit }),
  snap: attack(cat, { odds: 0, hit }),
  spit: attack(cat, { odds: 1, range: 5, hit }),
  gulp: attack(cat, { odds: 1, hit: ({ world }, victim) => world.remove(victim) }),
};

function match(map: string, turns = together()) {
  const game = defineGame({
    name: "pets",
    turns,
    kinds: [cat, dog, bone],
    commands,
    minPlayers: 2,
    maxPlayers: 2,
    levels: { yard: ascii(map) },
    outcome: () => undefined,
  });
  const play = scenario(game, map);
  const setup = {
    game: { realTime: turns.realTime, kinds: { cat: { look, lookWhen: {} }, dog: { look, lookWhen: {} } } },
    terrain: play.world.terrain,
  };
  /** What the cats' board plays for a change. */
  const after = (change: () => void): string[] => {
    const before = play.view();
    change();
    const view = play.view();
    return [...oneShotsOf(setup, diffViews(before, view), view)].map((each) => each.join(" ")).sort();
  };
  const turn = (who: string, type: string, input = {}): string[] => {
    expect(play.queue(who, type, input)).toMatchObject({ ok: true });
    for (const seat of [0, 1]) play.send({ type: "endTurn" }, seat);
    return Array.from({ length: turns.ticksPerTurn }, () => after(() => play.tick())).flat();
  };
  return { play, after, turn };
}

test.each([together(), alternating(), live()])(
  "the side's own actor acts once for a command, under $name",
  (turns) => {
    expect(match("c...d", turns).turn("cat", "purr")).toEqual(["cat-1 act"]);
  },
);

test.each([
  ["move", { to: 2 }],
  ["face", { facing: 90 }],
  ["leap", { to: 3, facing: 0 }],
])("to %s is not to act", (type, input) => {
  expect(match("c...d").turn("cat", type, input)).toEqual([]);
});

test("turning to strike is acting, and the victim is hit", () => {
  const { play, turn } = match("dc");
  expect(turn("cat", "scratch", { victim: play.the("dog") })).toEqual(["cat-1 act", "dog-1 hit"]);
});

test.each([
  ["c..d", "spit", ["cat-1 hit", "dog-1 act"]],
  ["cd", "bite", ["cat-1 hit", "dog-1 act"]],
  ["cd", "snap", ["dog-1 act"]],
  ["c.cd", "gulp", ["dog-1 act"]],
])("in %s, an opponent is seen to %s", (map, type, played) => {
  const { play, turn } = match(map);
  expect(turn("dog", type, { victim: play.world.all(cat).at(-1) })).toEqual(played);
});

test.each([
  ["fetch", ["dog-1 act"]],
  ["bark", ["dog-1 act"]],
  ["purr", []],
])("an opponent's %s shows only by what it leaves behind", (type, played) => {
  expect(match("c.bd").turn("dog", type)).toEqual(played);
});

test("nobody is blamed for a blow that either of two may have struck", () => {
  const { play, after } = match("dcd");
  play.change((world) => {
    for (const [index, each] of world.all(dog).entries()) each.facing = index * 180;
  });
  expect(after(() => play.change((world) => hit(null, world.all(cat)[0])))).toEqual(["cat-1 hit"]);
});

test.each([
  ["stunned", ["cat-1 hit"]],
  ["paralysed", []],
])("one that is %s loses its points without acting", (effect, played) => {
  const { play, after } = match("c..d");
  expect(after(() => play.change((world) => world.all(cat)[0].afflict(effect, 5)))).toEqual(played);
});

test("in real time, a meter that drains is no blow", () => {
  const { play, after } = match("c..d", live());
  const lose = (loss: number): string[] =>
    after(() =>
      play.change((world) => {
        world.all(cat)[0].health -= loss;
      }),
    );
  expect([lose(1), lose(2), lose(-3)]).toEqual([[], ["cat-1 hit"], []]);
});
