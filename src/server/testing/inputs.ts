import type { Action } from "../../../shared/protocol/requests.ts";
import type { SlowBot } from "../engine/definition/bot.ts";
import type { Game } from "../engine/definition/game.ts";
import { botOf } from "../engine/definition/game-bots.ts";
import { Match, type MatchContext, type MatchFrame } from "../engine/match.ts";
import type { MatchData } from "../engine/match-data.ts";

/** What moves a match. */
export type Input =
  { readonly seat: number; readonly action: Action } | { readonly resigns: number } | "timeUp" | "tick";

/** Whether the input was accepted. */
export function feed(match: Match, input: Input): boolean {
  if (input === "tick") match.tick();
  else if (input === "timeUp") match.timeUp();
  else if ("resigns" in input) return match.resign(input.resigns).ok;
  else return match.apply(input.seat, input.action).ok;
  return true;
}

/** A match that goes its own way from here, as one that was stored and loaded does. */
export function fork(context: MatchContext, data: MatchData): Match {
  return new Match(context, JSON.parse(JSON.stringify(data)));
}

/** What each seat is sent. */
export function seatFramesOf(match: Match): MatchFrame[] {
  return match.turns.seats.map(({ side }, seat) => match.frame(side, seat));
}

/** The game's own bot, or its weakest search in place of a slower one. */
export function quickBotOf(game: Game): SlowBot {
  const usual = botOf(game);
  return (usual === game.bots.get("normal") ? game.bots.get("easy") : undefined) ?? usual;
}

/** The sides that have seats. */
export function sidesOf(match: Match): string[] {
  return [...new Set(match.turns.seats.map(({ side }) => side))];
}
