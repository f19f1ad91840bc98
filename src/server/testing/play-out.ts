import type { Outcome } from "../../../shared/protocol/frame.ts";
import { botAction } from "../engine/bots/next-action.ts";
import type { SlowBot } from "../engine/definition/bot.ts";
import type { Game } from "../engine/definition/game.ts";
import { botOf } from "../engine/definition/game-bots.ts";
import { Match } from "../engine/match.ts";
import { Dice } from "../engine/resolving/dice.ts";
import { setupFor, type TableOptions } from "./match-setup.ts";

export const MAX_TURNS = 1000;

export interface PlayOptions extends TableOptions {
  /** By seat. The game's own bot takes any seat that has none here. */
  readonly bots?: readonly (SlowBot | undefined)[] | undefined;
  /** 1,000 by default. */
  readonly maxTurns?: number;
}

export interface Result {
  /** Null if the match had not ended after `maxTurns`. */
  readonly outcome: Outcome | null;
  readonly turns: number;
  readonly hash: string;
}

/** Has bots play a whole match. The same options give the same result. */
export function playOut(game: Game, { maxTurns = MAX_TURNS, ...options }: PlayOptions = {}): Result {
  const match = playMatch(game, { maxTurns, ...options });
  return { outcome: match.outcome, turns: Math.min(match.turns.turn, maxTurns), hash: match.hash() };
}

/** The match as the bots leave it. `watch` is shown it at the start and after every tick. */
export function playMatch(
  game: Game,
  { bots = [], maxTurns = MAX_TURNS, ...options }: PlayOptions,
  watch?: (match: Match) => void,
): Match {
  const { context, seed, players, profiles } = setupFor(game, options);
  const match = Match.start(context, seed, players, [], options.picks, profiles);
  const usual = botOf(game, options.picks?.match);
  const random = new Dice(`bots of ${seed}`).series("choice");
  watch?.(match);
  while (!match.outcome && match.turns.turn <= maxTurns) {
    for (const seat of match.turns.seats.keys()) {
      const next = () => botAction(match, seat, random, bots[seat] ?? usual);
      for (let action = next(); action; action = action.type === "queue" ? next() : undefined)
        match.apply(seat, action);
    }
    if (match.running) match.tick();
    watch?.(match);
  }
  return match;
}
