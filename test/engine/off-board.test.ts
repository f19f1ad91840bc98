import {
  alternating,
  ascii,
  defineCommand,
  defineKind,
  events,
  field,
  ok,
  on,
  refuse,
  target,
  together,
  variable,
} from "takeback";
import { scenario } from "takeback/testing";
import { expect, test } from "vitest";
import { Match } from "../../src/server/engine/match.ts";
import { migrated } from "../../src/server/engine/migration.ts";
import { contextOf } from "../support/headless.ts";
import { coin, pawn, RED, sandbox, statue } from "../support/sandbox.ts";

const chief = defineKind("chief", { per: "seat", player: true, points: 2 });
const purse = defineKind("purse", { per: "side", offBoard: "own", fields: { gold: field.own(5) } });
const recruit = defineKind("recruit", { player: true, offBoard: "own", senses: pawn.senses });
const sack = defineKind("sack", { per: "match" });

const command = (label, definition) => defineCommand({ label, by: chief, cost: 0, ...definition });
const commands = {
  hire: command("Hire", {
    input: { at: target.node(() => [0, 1, 2]) },
    check: ({ world, actor }, { at }) =>
      world.the(purse, actor).gold >= 2 && world.at(at).length === 0 ? ok : refuse("no", "No."),
    execute({ world, actor }, { at }) {
      world.the(purse, actor).gold -= 2;
      world.spawn(recruit, at, actor);
    },
  }),
  deploy: command("Deploy", {
    input: { who: target.offBoard(recruit) },
    execute(_, { who }) {
      who.at = 3;
    },
  }),
  rob: command("Rob", {
    execute({ world, actor }) {
      const theirs = world.the(purse, { side: "red" });
      world.the(purse, actor).gold += theirs.gold;
      theirs.gold = 0;
    },
  }),
  dawdle: command("Dawdle", {
    cost: 1,
    execute: ({ world, actor }) => {
      world.the(purse, actor).gold -= 1;
    },
  }),
};
const game = (changes = {}) => sandbox({ kinds: [chief, purse, recruit, sack], commands, ...changes });
const duel = (changes = {}) => scenario(game(changes), `@.........R${RED}`, { players: 2 });
const goldOf = (play, seat = 0) =>
  play
    .view(seat)
    .offBoard.filter(({ kind }) => kind === "purse")
    .map(({ fields }) => fields.gold);

test("a seat's command spends on the draft at once, comes back on undo, and shows to no other side", () => {
  const play = duel();
  const before = play.view(1);
  expect(play.preview("chief", "hire", { at: 1 })).toMatchObject({ ok: true, cost: 0 });
  play.queue("chief", "hire", { at: 1 });
  play.queue("chief", "hire", { at: 2 });
  expect([goldOf(play), play.view().ghosts.length, play.options("chief", "hire")]).toEqual([[1], 2, []]);
  expect(play.view(1)).toEqual(before);
  play.send({ type: "undo" });
  expect(goldOf(play.reload())).toEqual([3]);
  expect([goldOf(play.endTurn()), play.world.all(recruit).map(({ at, seat }) => [at, seat])]).toEqual([
    [3],
    [[1, 0]],
  ]);
});

test("it waits for the piece that must first make room", () => {
  const play = scenario(game({ turns: alternating() }), "@....");
  play.queue("@", "move", { to: 3 });
  play.queue("chief", "hire", { at: 0 });
  expect(play.endTurn().the("recruit").at).toBe(0);
});

test("one that the ticks do not suffice for is shown as blocked, and its coin as unspent", () => {
  const play = scenario(game({ turns: together({ ticks: 1 }) }), "@");
  for (const _ of [1, 2]) play.queue("chief", "dawdle");
  expect([play.view().entries.map(({ blocked }) => blocked), goldOf(play)]).toEqual([
    [null, "Runs out of time"],
    [4],
  ]);
  expect(goldOf(play.endTurn())).toEqual([4]);
});

test("a command with no `by` is for pieces, and a seat's for no piece", () => {
  const play = duel();
  expect(new Set(play.options("chief").map(({ type }) => type))).toEqual(new Set(["hire", "rob", "dawdle"]));
  expect([play.queue("chief", "wait"), play.queue("@", "rob")]).toMatchObject([
    { code: "wrong-actor" },
    { code: "wrong-actor" },
  ]);
});

test("an enemy's purse reads as new on the draft, and as it is on the world", () => {
  const play = duel().change((world) => {
    world.the(purse, { side: "red" }).gold = 40;
  });
  play.queue("chief", "rob");
  expect(goldOf(play)).toEqual([10]);
  expect([goldOf(play.endTurn()), goldOf(play, 1)]).toEqual([[45], [0]]);
});

test("a piece leaves the board with what it holds, finds and bars nothing there, and comes back", () => {
  const play = duel({ handlers: [on(events.moved, () => expect.unreachable())] }).change((world) => {
    const fresh = world.spawn(recruit, 9, { side: "blue" });
    world.give(fresh, world.spawn(coin, 9));
    world.stow(fresh);
  });
  const kindsIn = (list) => list.map(({ kind }) => kind).sort();
  expect([
    kindsIn(play.view().entities),
    kindsIn(play.view().offBoard),
    kindsIn(play.view(1).offBoard),
  ]).toEqual([["pawn"], ["chief", "coin", "purse", "recruit"], ["chief", "purse"]]);
  expect([play.world.all().length, play.world.at(-1), play.options("recruit")]).toEqual([2, [], []]);
  play.queue("chief", "deploy", { who: play.the("recruit") });
  expect(
    play
      .endTurn()
      .world.at(3)
      .map(({ kind }) => kind.name),
  ).toEqual(["coin", "recruit"]);
});

test("an own piece that is put where nobody may know it leaves its side's view", () => {
  const play = scenario(game(), "@@");
  play.change((world) => world.give(world.the(sack), play.the("@")));
  expect(play.view().entities).toHaveLength(1);
});

test("a side that loses a piece is told whose it is, keeps no secret of it, and drops its plan", () => {
  const bribe = on(events.moved, (world, { actor, to }) => to === 1 && world.assign(actor, { side: "red" }));
  const play = duel({ handlers: [bribe] });
  play.queue("@", "move", { to: 4 });
  play.endTurn();
  expect(play.view(0).entities).toMatchObject([{ side: "red", seat: null, remembered: true }]);
  expect(play.view(0).entities[0].fields).toEqual({ health: 3 });
  expect(play.view(1).entities.map(({ at, seat }) => [at, seat])).toEqual([
    [10, 1],
    [1, 1],
  ]);
  expect(play.queue("@", "move", { to: 2 }).ok).toBe(true);
});

test("what is revealed is remembered by that side alone, with its public fields", () => {
  const play = duel().change((world) => world.reveal(world.at(10)[0], { side: "blue" }));
  expect(play.view(0).entities[1]).toMatchObject({ at: 10, remembered: true, seat: null });
  expect([play.view(0).entities[1].fields, play.view(0).log, play.view(1).entities.length]).toEqual([
    { health: 3 },
    [],
    1,
  ]);
  expect(play.endTurn(3).view(0).entities).toHaveLength(1);
});

test("setup can reveal, and can give an actor to a particular seat", () => {
  const setup = (world) => {
    world.spawn(recruit, 1, { seat: 1 });
    world.spawn(recruit, 2, { seat: 0 });
    world.reveal(world.all(statue)[0]);
  };
  const play = scenario(game({ setup, seats: ["blue", "blue"] }), "............S", { players: 2 });
  expect(
    play
      .view()
      .entities.map(({ at, seat }) => [at, seat])
      .sort(),
  ).toEqual([
    [1, 1],
    [12, null],
    [2, 0],
  ]);
});

test("a teammate inherits a resigned seat's pieces, and not its own actor", () => {
  const match = Match.start(contextOf(game(), "@@"), "1", 2);
  match.resign(0);
  expect([pawn, chief].map((kind) => match.world.all(kind).map(({ seat }) => seat))).toEqual([
    [1, 1],
    [0, 1],
  ]);
});

test("a new version gains its new kinds and variables, and migrates the old ones by name", () => {
  const [fame, renown, luck] = [variable.own("fame", 0), variable.own("renown", 0), variable.seat("luck", 7)];
  const old = Match.start(contextOf(sandbox({ variables: { fame } })), "1", 1);
  old.intervene((world) => world.set(fame, 3, { side: "blue" }));
  const next = game({
    version: 2,
    variables: { renown, luck },
    migrate: (entity) => (sandbox().kinds.has(entity.kind) ? entity : expect.unreachable()),
    migrateVariable: ({ value }) => ({ name: "renown", value: value * 10 }),
  });
  const match = new Match(contextOf(next), migrated(next, JSON.parse(JSON.stringify(old)), 1));
  expect(match.frame("blue", 0).variables).toEqual({ renown: 30, luck: 7 });
  expect(match.frame("blue", 0).offBoard.map(({ kind }) => kind)).toEqual(["chief", "purse"]);
});

test.each([
  ["has its .* already", (world) => world.spawn(purse, 0)],
  ["Give its kind `offBoard`", (world) => world.stow(world.all(pawn)[0])],
  ["Say whose is meant", (world) => world.the(purse)],
  ["no side of this match", (world) => world.the(purse, { side: "green" })],
  ["never on the board", (world) => Object.assign(world.the(sack), { at: 0 })],
  ["keeps its", (world) => world.remove(world.the(sack))],
  ["Add it to the game's `variables`", (world) => world.get(variable.public("stray", 0))],
  ["has no seat 1", (world) => world.create(recruit, { side: "blue", seat: 1 })],
])("a slip is named with its remedy: %s", (message, slip) => {
  expect(() => duel().change(slip)).toThrow(new RegExp(message));
});

test.each([
  ['offBoard: "public"', { kinds: [defineKind("bank", { per: "side", fields: { gold: field.public(0) } })] }],
  ["a sense that needs a node", { kinds: [defineKind("eye", { per: "seat", senses: pawn.senses })] }],
  ['per: "seat"', { kinds: [defineKind("boss", { per: "side", player: true })] }],
  ["lists the secret", { variables: { plot: variable("plot", 0) } }],
  ["at least 2 `seats`", { seats: ["blue"], minPlayers: 2, levels: { a: ascii(".") } }],
])("so is one in a definition: %s", (message, changes) => {
  expect(() => sandbox(changes)).toThrow(message);
});
