import type { Picks } from "../../../../shared/protocol/choice.ts";
import type { Outcome } from "../../../../shared/protocol/frame.ts";
import type { Game } from "../../engine/definition/game.ts";
import { MAX_TURNS, type PlayOptions, playMatch } from "../play-out.ts";
import { spreadPicks } from "./spread-picks.ts";

export type SeededOptions = PlayOptions & { readonly seed: number };

interface SeatSample {
  readonly side: string;
  /** The match's and its own. */
  readonly picks: Picks;
  readonly statistics: Readonly<Record<string, number>>;
  /** By statistic, the stage at which it was first counted. */
  readonly firstCounted: Readonly<Record<string, number>>;
}

/** What a report needs of one match. */
export interface Sample {
  readonly outcome: Outcome | null;
  readonly turns: number;
  /** A stage is a floor, or in a game without floors a turn. */
  readonly lastStage: number;
  readonly seats: readonly SeatSample[];
}

/** Plays one match, with the lobby's open choices picked by the seed. A lone bot takes every seat. */
export function playSample(game: Game, options: SeededOptions): Sample {
  const { seed, players = game.info.minPlayers, maxTurns = MAX_TURNS } = options;
  const picks = spreadPicks(game.info.lobby ?? [], options.picks ?? {}, { seed, players });
  const bots = options.bots?.length === 1 ? picks.seats.map(() => options.bots?.[0]) : options.bots;
  const firstCounted = picks.seats.map(() => new Map<string, number>());
  // What a tick counts belongs to the stage in which the tick began.
  let stage = 1;
  const match = playMatch(game, { ...options, picks, bots }, (current) => {
    for (const [seat, stages] of firstCounted.entries())
      for (const [name, amount] of Object.entries(current.ledger(seat).statistics))
        if (amount !== 0 && !stages.has(name)) stages.set(name, stage);
    stage = game.hooks.nextFloor ? current.world.floor : current.turns.turn;
  });
  return {
    outcome: match.outcome,
    turns: Math.min(match.turns.turn, maxTurns),
    lastStage: stage,
    seats: match.turns.seats.map(({ side }, seat) => ({
      side,
      picks: { ...picks.match, ...picks.seats[seat] },
      statistics: match.ledger(seat).statistics,
      firstCounted: Object.fromEntries(firstCounted[seat] ?? []),
    })),
  };
}
