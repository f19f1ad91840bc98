import {
  alternating,
  anything,
  defineBrain,
  defineEffect,
  defineKind,
  events,
  field,
  initiative,
  live,
  on,
  sight,
  together,
} from "takeback";
import { patrol } from "takeback/kit";
import { scenario } from "takeback/testing";
import { expect, test } from "vitest";
import { Match } from "../../../src/server/engine/match.ts";
import { contextOf } from "../../support/headless.ts";
import { pawn, RED, sandbox } from "../../support/sandbox.ts";

const planners = (play) => play.view().seats.flatMap(({ id, planning }) => (planning ? id : []));

test("each phase has its policy and its commands, and is told to the game and to everyone", () => {
  const told = [];
  const phases = {
    deploy: { turns: together(), commands: ["face"], next: "fight" },
    fight: { commands: ["move"], next: (world) => (world.turn > 3 ? "chase" : undefined) },
    chase: { turns: live(), commands: ["move"] },
  };
  const handlers = [on(events.phaseBegan, (world, { phase }) => told.push([phase, world.turn]))];
  const play = scenario(sandbox({ turns: alternating(), phases, handlers }), `@..#..R${RED}`, { players: 2 });
  const now = () => [
    play.view(1).gamePhase,
    planners(play),
    [...new Set(play.options("@").map(({ type }) => type))].sort(),
  ];
  expect(now()).toEqual(["deploy", [0, 1], ["face", "shoot", "wait"]]);
  expect(play.send({ type: "commit" }).code).toBe("no-commit");
  play.endTurn().reload();
  expect(now()).toEqual(["fight", [0], ["move", "shoot", "wait"]]);
  expect([play.queue("@", "face", { facing: 90 }).code, play.send({ type: "commit" }).ok]).toEqual([
    "wrong-phase",
    true,
  ]);
  play.tick(Infinity).endTurn(4);
  expect([now().slice(0, 2), told]).toEqual([
    ["chase", [0, 1]],
    [
      ["deploy", 1],
      ["fight", 2],
      ["chase", 4],
    ],
  ]);
});

test.each([
  ['no command "fly"', { a: { commands: ["fly"] } }],
  ['no phase "b" to follow "a"', { a: { next: "b" } }],
])("a slip in the phases is named: %s", (message, phases) => {
  expect(() => sandbox({ phases })).toThrow(message);
});

const fields = { speed: field.public(1) };
const hero = defineKind("hero", { player: true, side: "blue", senses: [sight({ range: 3 })], fields });
const orc = defineKind("orc", {
  points: 1,
  fields,
  showsIntent: true,
  brain: defineBrain({ senses: [sight({ range: 1 })], run: patrol() }),
});
const ordered = (changes = {}) =>
  sandbox({ kinds: [hero, orc], turns: initiative(anything, ({ speed }) => speed), ...changes });
const PARTY = "\nA = hero speed=2\nB = hero speed=9";

test("actors act one at a time by rank, each for its own seat", () => {
  const activated = [];
  const handlers = [on(events.activated, (world, { actor }) => activated.push([world.turn, actor.speed]))];
  const play = scenario(ordered({ handlers }), `AB.\n.O1${PARTY}\nO = orc speed=5 route=r\nroute r = O 1`, {
    players: 2,
  });
  expect([play.view().order, planners(play)]).toEqual([
    { actors: ["hero-2", "orc-1", "hero-1"], active: "hero-2" },
    [1],
  ]);
  expect(play.queue("A", "wait").code).toBe("not-your-turn");
  expect([planners(play.endTurn().reload()), play.the("O").at]).toEqual([[0], play.spot(1)]);
  play.endTurn();
  expect(activated).toEqual([
    [1, 9],
    [1, 5],
    [1, 2],
    [2, 9],
  ]);
});

test("a seat with two actors commands only the one whose turn it is, and one that cannot act is passed over", () => {
  const play = scenario(ordered(), `AB${PARTY}`);
  expect([play.queue("A", "wait").code, play.options("A"), play.queue("B", "wait").ok]).toEqual([
    "not-its-turn",
    [],
    true,
  ]);
  play.change(() => play.the("A").afflict("paralysed", 12)).endTurn();
  expect([play.view().order.active, play.world.turn]).toEqual(["hero-2", 2]);
});

test("hidden actors, wherever they fall in the order, leave no trace in the frames", () => {
  const framesWith = (speeds) => {
    const lair = speeds.map((speed, index) => `\n${index + 2} = orc speed=${speed}`).join("");
    const map = `AB.#${speeds
      .map((_, index) => index + 2)
      .join("")
      .padEnd(4, ".")}\n.O1#....${PARTY}\nO = orc speed=5 route=r\nroute r = O 1${lair}`;
    const match = Match.start(contextOf(ordered(), map), "1", 2);
    const frames = [];
    while (match.turns.turn < 3) {
      const frame = JSON.stringify([match.frame("blue", 0), match.turnKey]);
      if (frame !== frames.at(-1)) frames.push(frame);
      if (match.running) match.tick();
      else match.timeUp();
    }
    return frames;
  };
  expect(framesWith([20, 7, 3, 0])).toEqual(framesWith([]));
});

test("a plan warns of a brain that acts before the side's next turn, though that is in the next round", () => {
  const play = scenario(ordered(), `A.1O${"\nA = hero speed=2"}\nO = orc speed=5 route=r\nroute r = O 1`);
  expect(play.the("O").at).toBe(2);
  play.endTurn();
  expect(play.preview("A", "move", { to: 1 }).marks.map(({ type }) => type)).toContain("risk");
});

const scorched = [];
const burning = defineEffect("burning", {
  disables: true,
  eachTurn: (world, { side }) => scorched.push([side, world.turn]),
});

test.each([
  ["together", together(), [2, 3], [2, 3]],
  ["alternating", alternating(), [2, 3], [1, 2]],
  ["initiative", initiative(pawn, ({ side }) => (side === "blue" ? 1 : 0)), [2, 3], [1, 2]],
])(
  "under %s, an effect lasts for the victim's next two turns, whichever moves first",
  (_, turns, blue, red) => {
    scorched.length = 0;
    const play = scenario(sandbox({ turns, effects: [burning] }), `@R${RED}`, { players: 2 });
    play.change((world) => world.all(pawn).forEach((each) => void each.afflict(burning, 2)));
    expect([play.view(1).entities.map(({ fields }) => fields.burning), play.queue("@", "wait").code]).toEqual(
      [[blue[1], red[1]], "cannot-act"],
    );
    while (play.world.turn < 4) play.endTurn().reload();
    expect(
      ["blue", "red"].map((side) => scorched.flatMap(([whose, turn]) => (whose === side ? turn : []))),
    ).toEqual([blue, red]);
    expect(play.world.all(pawn).map(({ canAct }) => canAct)).toEqual([true, true]);
  },
);

test("an effect must be declared, and named as no field is", () => {
  expect(() => scenario(sandbox(), "@").change((world) => world.all(pawn)[0].afflict(burning, 1))).toThrow(
    "Add it to the game's `effects`",
  );
  expect(() => sandbox({ effects: [defineEffect("ammo")] })).toThrow('an effect "ammo", and a field');
});
