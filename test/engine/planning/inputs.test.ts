import { defineCommand, defineKind, ok, refuse, target } from "takeback";
import { attack } from "takeback/kit";
import { scenario } from "takeback/testing";
import { expect, test } from "vitest";
import { finish } from "../../../shared/coroutine.ts";
import { Match } from "../../../src/server/engine/match.ts";
import { contextOf } from "../../support/headless.ts";
import { pawn, RED, sandbox } from "../../support/sandbox.ts";

const digits = Array.from({ length: 40 }, (_, index) => `${index}`);

/** Each of three numbers is at least the one before, and only their last is ever refused. */
const dial = defineCommand({
  label: "Dial",
  cost: 1,
  input(target) {
    const from = (earlier) => digits.slice(Number(earlier));
    const a = target.choice(digits.map((value) => ({ value, help: `Notch ${value}`, range: 1 })));
    const b = target.after({ a }).choice((_, { a }) => from(a));
    return { a, b, c: target.after({ b }).choice((_, { b }) => from(b)) };
  },
  check: (_, { c }) => (c === "39" ? refuse("stuck", "It sticks.") : ok),
  execute() {},
});
const dialling = () => scenario(sandbox({ commands: { dial } }), "@");

test("where options is cut, and says so, one input at a time still reaches the last command", () => {
  const play = dialling();
  const { commands, cut } = play.offers("@", "dial");
  expect([cut, commands.some(({ a }) => a === "38")]).toEqual([true, false]);
  const steps = [{}, { a: "38" }, { a: "38", b: "38" }].map((given) => play.candidates("@", "dial", given));
  expect(steps.map(({ input, values, cut }) => [input, values.length, values.at(-1), cut])).toEqual([
    ["a", 39, "38", false],
    ["b", 1, "38", false],
    ["c", 1, "38", false],
  ]);
  expect(play.queue("@", "dial", { a: "38", b: "38", c: "38" }).ok).toBe(true);
});

test("choices have their words, also those that lead nowhere, and nothing else of the author's", () => {
  expect(dialling().candidates("@", "dial").choices.at(-1)).toEqual({
    value: "39",
    label: "39",
    help: "Notch 39",
  });
});

test("a value that does not follow from the earlier ones is refused, and leads to no candidates", () => {
  const play = dialling();
  expect(play.queue("@", "dial", { a: "5", b: "4", c: "9" }).code).toBe("invalid");
  expect([
    play.candidates("@", "dial", { a: "5", b: "4" }).values,
    play.candidates("@", "dial", { b: "2" }).values,
  ]).toEqual([[], ["0", "1", "2"]]);
});

test("a list of entities binds", () => {
  const nearest = target.entity(pawn, ({ world, actor }) =>
    world.all(pawn).filter((each) => each.isNextTo(actor)),
  );
  const play = scenario(
    sandbox({
      commands: { nod: defineCommand({ label: "Nod", cost: 1, input: { nearest }, execute() {} }) },
    }),
    "@.@",
  );
  expect(play.queue("@", "nod", { nearest: play.world.at(2)[0] }).code).toBe("wrong-target");
});

test("an input cannot depend on a later one", () => {
  const a = target.choice(["x"]);
  const input = { b: target.after({ a }).choice(() => []), a };
  expect(() => defineCommand({ label: "Odd", cost: 1, input, execute() {} })).toThrow(
    '"b" of "Odd" depends on "a"',
  );
});

test("no callback of a command or an attack is run for an actor outside its `by`", () => {
  const archer = defineKind("archer", { player: true, senses: pawn.senses });
  const never = () => expect.unreachable();
  const commands = {
    aim: defineCommand({
      label: "Aim",
      by: archer,
      cost: 1,
      input: (target) => ({ at: target.node(never) }),
      execute: never,
    }),
    loose: attack(pawn, { by: archer, range: never, odds: never, hit: never }),
  };
  const match = Match.start(contextOf(sandbox({ kinds: [archer], commands }), `@.R${RED}`), "1", 2);
  const types = Object.keys(commands);
  expect(match.usable(0, "pawn-1").types.filter((type) => types.includes(type))).toEqual([]);
  for (const type of types) {
    expect(finish(match.searchReason(0, "pawn-1", { type })).reason.code).toBe("wrong-actor");
    expect([
      match.options(0, "pawn-1", type),
      finish(match.searchNextInput(0, { type, actor: "pawn-1" })).values,
    ]).toEqual([[], []]);
  }
});
