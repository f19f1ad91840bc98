import { finish } from "../../../../shared/coroutine.ts";
import type { LobbyChoice, Picks } from "../../../../shared/protocol/choice.ts";
import { type Bot, isMove, type SlowBot } from "./bot.ts";
import { choicesOf } from "./choice.ts";
import type { Game, GameDefinition } from "./game.ts";
import { randomBot } from "./random-bot.ts";
import { STRENGTHS, searchBot } from "./search-bot.ts";

/** The name of the lobby's choice of bots, in a game that has several. */
export const BOTS_CHOICE = "bots";

/** What a game's own `bot` is called beside the others. */
const STANDARD = "standard";

/** For a game's `bot` that was made from a generator: that generator. */
const withPauses = new WeakMap<Bot, SlowBot>();

export function botsOf(definition: GameDefinition): Pick<Game, "bot" | "bots"> {
  const bots = namedBots(definition);
  const usual = bots.get(defaultAmong(bots));
  return { bot: definition.bot ?? (usual ? withoutPauses(usual) : randomBot), bots };
}

/** The bot that a host has picked. By default it is the game's `bot`, which a copy of the game may have replaced. */
export function botOf({ bot, bots }: Game, picks: Picks = {}): SlowBot {
  const name = picks[BOTS_CHOICE] ?? "";
  return (name === defaultAmong(bots) ? undefined : bots.get(name)) ?? withPauses.get(bot) ?? bot;
}

export function botsChoiceOf(definition: GameDefinition): LobbyChoice[] {
  const bots = namedBots(definition);
  const choices = choicesOf([...bots.keys()]);
  return bots.size > 1
    ? [{ name: BOTS_CHOICE, per: "match", label: "Bots", choices, default: defaultAmong(bots) }]
    : [];
}

function namedBots({ bot, score, bots = {} }: GameDefinition): Map<string, SlowBot> {
  const named = new Map<string, SlowBot>(bot && [[STANDARD, bot]]);
  if (score) for (const strength of STRENGTHS) named.set(strength, searchBot(score, strength));
  for (const [name, each] of Object.entries(bots)) named.set(name, each);
  return named;
}

function defaultAmong(bots: ReadonlyMap<string, SlowBot>): string {
  return [STANDARD, "normal", ...bots.keys()].find((name) => bots.has(name)) ?? "";
}

function withoutPauses(slow: SlowBot): Bot {
  const bot: Bot = (seat) => {
    const move = slow(seat);
    return isMove(move) ? move : finish(move);
  };
  withPauses.set(bot, slow);
  return bot;
}
