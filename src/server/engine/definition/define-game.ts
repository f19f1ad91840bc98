import type { Picks } from "../../../../shared/protocol/choice.ts";
import { checkDefinition } from "./checks.ts";
import { effectHandlers } from "./effect.ts";
import type { Game, GameDefinition } from "./game.ts";
import { botsOf } from "./game-bots.ts";
import { hasSeatFrames, infoOf, turnsInfoOf } from "./game-info.ts";
import type { Kind } from "./kind.ts";
import { groundOf } from "./surfaces.ts";
import type { BotsPick, CommandsByType, TypedDefinition, TypesOf, VariablesByName } from "./typed-game.ts";
import { variableKindsOf } from "./variable-kinds.ts";

type None = Record<never, never>;

export function defineGame<
  Kinds extends readonly Kind[],
  Commands extends CommandsByType,
  Variables extends VariablesByName = None,
  const ForMatch extends Picks = None,
  const ForSeat extends Picks = None,
  Phase extends string = never,
  EffectName extends string = never,
>(
  definition: TypedDefinition<Kinds, Commands, Variables, ForMatch, ForSeat, Phase, EffectName>,
): Game<TypesOf<Kinds[number], Commands, Variables, ForMatch & ForSeat & BotsPick, Phase, EffectName>>;
export function defineGame(definition: GameDefinition): Game {
  checkDefinition(definition);
  const { name, version = 1, turns, directions = 4, kinds, commands, levels } = definition;
  const { seats, phases = {}, prompts = {}, effects = [], variables = {} } = definition;
  const handlers = [...effectHandlers(effects), ...(definition.handlers ?? [])];
  return {
    name,
    version,
    turns,
    policies: [turns, ...(definition.otherTurns ?? [])],
    ...botsOf(definition),
    seats,
    phases: new Map(Object.entries(phases)),
    prompts: new Map(Object.entries(prompts)),
    effects: new Map(effects.map((effect) => [effect.name, effect])),
    variables: new Map(Object.entries(variables)),
    variableKinds: variableKindsOf(Object.values(variables)),
    hasOffBoard: kinds.some(({ offBoard }) => offBoard) || Object.keys(variables).length > 0,
    hasSeatFrames: hasSeatFrames(definition),
    directions,
    ground: definition.ground ?? "fixed",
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
    progress: definition.progress,
    leaderboard: definition.leaderboard,
    account: definition.account,
    hooks: definition,
    info: infoOf(definition),
  };
}

/** The same game under another of the turn policies that it offers. */
export function withPolicy(game: Game, name: string): Game {
  const turns = game.policies.find((policy) => policy.name === name);
  if (!turns)
    throw new RangeError(`There is no turn policy "${name}". There is: ${game.info.policies.join(", ")}.`);
  if (turns === game.turns) return game;
  return {
    ...game,
    turns,
    info: { ...game.info, ...turnsInfoOf(turns, game.phases, [...game.commands.keys()]) },
  };
}
