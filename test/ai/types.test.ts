import { expect, test } from "vitest";
import { compileSpellings } from "../support/misspelt.ts";

const PRELUDE = `
  import { defineBrain, defineEvent, defineKind, field, on, StateMachine, variable, type Agent, type World } from "takeback";
  import { humanStances, patrol } from "takeback/kit";
  declare const [agent, world]: [Agent, World];
  const run = patrol();
  const spy = defineKind("spy", { player: true, stances: humanStances, fields: { hat: field.public(true), code: 7 } });
  const machine = new StateMachine({ initial: "a", states: { a: {} } });`;

/** Each compiles with the first of its two words, and not with the second. */
const LINES = [
  'defineBrain({ senses: [], initial: "<calm|clam>", states: { calm: { run } } });',
  'defineBrain({ senses: [], initial: "calm", states: { calm: { run, exits: { <calm|clam>: () => true } } } });',
  'defineBrain({ senses: [], initial: "a", states: { a: { run } } }).extend({ states: { b: { run, next: "<a|c>" } } });',
  'new StateMachine({ initial: "a", states: { a: { on: { go: { push: "<b|c>" } } }, b: {} } });',
  'machine.change(machine.start(null), null, "<a|b>");',
  'world.spawn(spy, 0).stance = "<crouch|crawl>";',
  "world.spawn(spy, 0).<hat|cap> = false;",
  "world.spawn(spy, 0).<secret.code|code> = 1;",
  'agent.set(variable<number>("count", 0), <1|"one">);',
  'on(defineEvent<{ size: number }>("grew"), (_, details) => void details.<size|weight>);',
];

test("a misspelt state, stance, field, variable or event does not compile", () => {
  const { faulty, misspelt } = compileSpellings(PRELUDE, LINES);
  expect(faulty).toEqual(misspelt);
});
