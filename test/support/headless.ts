import type { Game } from "takeback";
import { ascii } from "takeback";
import type { Level } from "../../src/server/engine/level.ts";
import { Match, type MatchContext } from "../../src/server/engine/match.ts";
import { furnished } from "../../src/server/engine/setup.ts";
import { readLevel } from "../../src/server/levels/read-level.ts";
import { planHeist } from "./burglar.ts";

function rethrow(error: unknown): never {
  throw error;
}

/** A level drawn here, or else the game's first. */
export function contextOf(game: Game, map?: string | Level, seed = "1"): MatchContext {
  const source = typeof map === "string" ? ascii(map) : [...game.levels.values()][0];
  const level = typeof map === "object" ? map : readLevel("test", source, game);
  return { game, level: furnished(game, level, seed), onFault: rethrow };
}

export function restored(context: MatchContext, match: Match) {
  return new Match(context, JSON.parse(JSON.stringify(match)));
}

export function actorsOf(match: Match, seat: number) {
  const { entities } = match.frame(match.turns.seats[seat].side);
  return entities.filter((entity) => entity.seat === seat).map(({ id }) => id);
}

/** Has the burglar plan for every seat, and ends the turn. */
export async function planTurn(match: Match, careful = true) {
  for (const seat of match.turns.seats.keys()) {
    await planHeist(
      match.world.terrain,
      {
        view: () => match.frame("crew"),
        actors: () => actorsOf(match, seat),
        options: (actor, type) => match.options(seat, actor, type),
        queue: (command) => match.apply(seat, { type: "queue", command }),
      },
      careful,
    );
  }
  match.timeUp();
}

export async function playHeist(match: Match, careful = true) {
  while (!match.outcome) {
    await planTurn(match, careful);
    while (match.running) match.tick();
  }
  return { ...match.outcome, turns: match.turns.turn };
}
