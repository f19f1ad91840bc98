/** Mistakes that show in a game's definition. Each message names the mistake and its remedy. */

import { checkCommand } from "./command-checks.ts";
import type { GameDefinition } from "./game.ts";
import { faultsOf } from "./part-checks.ts";

export function checkDefinition(definition: GameDefinition): void {
  const {
    name,
    version = 1,
    kinds,
    commands,
    commandBar: { groups = {}, contextual = [], hidden = [] } = {},
    levels,
    tutorialLevel,
    turns,
    outcome,
  } = definition;
  const fail = (fault: string): never => {
    throw new Error(`The game "${name}" ${fault}`);
  };
  const checkKinds = (wanted: readonly string[] | undefined, why: string): void => {
    const missing = wanted?.find((each) => !kinds.some((kind) => kind.name === each));
    if (missing !== undefined) fail(`has no kind "${missing}", which ${why}. Add it to \`kinds\`.`);
  };
  if (!/^[\w-]{1,100}$/.test(name)) fail("needs a name of letters, digits, _ and - only.");
  if (!Number.isInteger(version) || version < 1) fail("needs a whole number from 1 up as its version.");
  // A game in JavaScript, or one that is loaded without being compiled, can lack these.
  for (const [part, value] of Object.entries({ turns, kinds, commands, levels, outcome })) {
    if (value === undefined)
      fail(`has no \`${part}\`. Every game needs turns, kinds, commands, levels and an outcome.`);
  }
  if (Object.keys(levels).length === 0) fail("has no levels.");
  if (tutorialLevel !== undefined && !Object.hasOwn(levels, tutorialLevel))
    fail(`has no level "${tutorialLevel}" for its tutorial. There is: ${Object.keys(levels).join(", ")}.`);
  if (!kinds.some((kind) => kind.player)) fail("has no kind for players. Give one `player: true`.");
  for (const [type, command] of Object.entries(commands)) {
    if (typeof command === "function")
      fail(`has a function as the command "${type}". Call it, as in ${type}: ${type}().`);
    checkCommand(command);
    checkKinds(command.by?.kinds, `the command "${type}" is for`);
    for (const input of Object.values(command.input ?? {}))
      checkKinds(input.kinds, `the command "${type}" is aimed at`);
  }
  const grouped = Object.values(groups).flat();
  for (const type of [...grouped, ...contextual, ...hidden])
    if (!Object.hasOwn(commands, type)) fail(`has no command "${type}", which its \`commandBar\` names.`);
  for (const [index, type] of grouped.entries())
    if (grouped.indexOf(type) < index)
      fail(`has the command "${type}" in its \`commandBar\`'s groups twice.`);
  for (const [index, kind] of kinds.entries()) {
    const earlier = kinds.slice(0, index);
    if (earlier.some((other) => other.name === kind.name)) fail(`has two kinds named "${kind.name}".`);
    if (kind.symbol !== undefined && earlier.some((other) => other.symbol === kind.symbol)) {
      fail(`has two kinds with the symbol "${kind.symbol}".`);
    }
    checkKinds(kind.brain?.mentions, `the brain of "${kind.name}" looks for`);
    if (kind.player && !kind.per && kind.senses.length === 0) {
      fail(`gives "${kind.name}" no senses, so its player would see nothing. Add \`senses: [sight(...)]\`.`);
    }
  }
  const [fault] = faultsOf(definition);
  if (fault !== undefined) fail(fault);
}
