import { expect, test } from "vitest";
import { compileSpellings } from "../../support/misspelt.ts";

const PRELUDE = `
  import { connect, type CommandOf, type Cue, type EntityOf, type Frame, type Outcome, type PanelItem, type Player, type PlayerOf, type Preview, type TerrainData } from "takeback/client";
  import { ascii, defineCommand, defineGame, defineKind, type EntityOf as Held, field, type Game, together } from "takeback";
  import { attack } from "takeback/kit";
  import type crypt from "./genres/crypt.ts";
  import type fleet from "./genres/fleet.ts";
  declare const [hero, admiral]: [PlayerOf<typeof crypt>, PlayerOf<typeof fleet>];
  declare const ghoul: EntityOf<typeof crypt, "ghoul">;
  declare const [one, other]: [typeof crypt, typeof fleet];
  export type Exported = [Cue, Frame, Outcome, PanelItem, Preview, TerrainData, CommandOf<typeof fleet, "fire">];
  const spy = defineKind("spy", { player: true, fields: { reach: field.own(2), code: 7 } });
  declare const held: Held<typeof spy>;
  const base = { name: "x", turns: together(), kinds: [spy], commands: {}, levels: { a: ascii("") }, outcome: () => undefined };
  const none = { label: "", cost: 0, execute() {} };
  // What was written against the release still compiles.
  const games: Map<string, Game> = new Map([["crypt", one], ["fleet", other]]);
  const untyped: Promise<Player> = connect("").create({ game: [...games.keys()].join(), name: "" });
  void untyped;`;

/** Each compiles with the first of its two words, and not with the second. */
const LINES = [
  'void hero.queue({ type: "<move|mvoe>", actor: "", to: 3 });',
  'void hero.queue({ type: "move", actor: "", <to|at>: 3 });',
  'void hero.queue({ type: "move", actor: "", to: <3|"3"> });',
  'void hero.queue({ type: "play", actor: "", card: "<slash|slahs>", on: "" });',
  'void admiral.candidates({ type: "place", actor: "", <ship|boat>: "cutter" });',
  'void admiral.options("", "fire").then(([shot]) => shot?.<at|bow>);',
  'void hero.pick({ calling: "<knight|night>" });',
  "void ghoul.fields.<health|hand>;",
  "void ghoul.fields.<health|poisoned>.toString();",
  "void ghoul.fields.<poisoned|poisend>;",
  'void hero.view.entities.filter(({ kind }) => kind === "<ghoul|goul>");',
  'void admiral.view.entities.map((each) => each.kind === "hull" && each.fields.<hit|hits>);',
  "void admiral.view.variables?.<docked|doked>;",
  'void (admiral.view.gamePhase === "<deploy|depoly>");',
  "void held.<reach|range>;",
  "defineCommand({ ...none, by: spy, input: (target) => ({ at: target.node(({ actor }) => [actor.<reach|range>]) }) });",
  'defineCommand({ ...none, input(target) { const a = target.choice(["x"]); return { a, b: target.after({ a }).choice((_, earlier) => [earlier.<a|b>]) }; } });',
  "attack(spy, { by: spy, odds: 1, range: (attacker) => attacker.<reach|range>, hit() {} });",
  'defineGame({ ...base, phases: { a: { next: "<b|c>" }, b: {} } });',
  'defineGame({ ...base, lobby: { match: { pace: { choices: ["slow"] } } }, setup: (_, __, { match }) => void (match.pace === "<slow|fast>") });',
];

test("a misspelt command, input, choice, kind, field, variable or phase does not compile", () => {
  const { faulty, misspelt } = compileSpellings(PRELUDE, LINES);
  expect(faulty).toEqual(misspelt);
});
