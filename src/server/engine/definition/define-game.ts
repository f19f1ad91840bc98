import { checkDefinition } from "./checks.ts";
import type { Game, GameDefinition } from "./game.ts";
import { infoOf, policyInfoOf } from "./game-info.ts";
import { randomBot } from "./random-bot.ts";
import { groundOf } from "./surfaces.ts";

export function defineGame(definition: GameDefinition): Game {
  checkDefinition(definition);
  const { name, version = 1, turns, directions = 4, kinds, commands, handlers = [], levels } = definition;
  return {
    name,
    version,
    turns,
    policies: [turns, ...(definition.otherTurns ?? [])],
    bot: definition.bot ?? randomBot,
    directions,
    kinds: new Map(kinds.map((kind) => [kind.name, kind])),
    ...groundOf(definition),
    commands: new Map(Object.entries(commands)),
    levels: new Map(Object.entries(levels)),
    assets: definition.assets,
    importRules: definition.importRules ?? [],
    handlers: new Map(
      handlers.map(({ topic }) => [topic, handlers.filter((other) => other.topic === topic)]),
    ),
    keenestEar: Math.max(0, ...kinds.flatMap(({ senses }) => senses.map(({ earshot = 0 }) => earshot))),
    hooks: definition,
    info: infoOf(definition),
  };
}

/** The same game under another of the turn policies that it offers. */
export function withPolicy(game: Game, name: string): Game {
  const turns = game.policies.find((policy) => policy.name === name);
  if (!turns)
    throw new RangeError(`There is no turn policy "${name}". There is: ${game.info.policies.join(", ")}.`);
  return turns === game.turns ? game : { ...game, turns, info: { ...game.info, ...policyInfoOf(turns) } };
}
