import type { Decision } from "./definition/brain.ts";
import type { Game } from "./definition/game.ts";
import type { FloorRequest, Level } from "./definition/level.ts";
import type { MatchData } from "./match-data.ts";
import { MatchFrames } from "./match-frames.ts";
import type { Probe } from "./resolving/probe.ts";
import { Prompts } from "./resolving/prompts.ts";
import { CURRENT_REVISION, revisionOf } from "./revision.ts";
import { Simulation } from "./simulation.ts";
import { turnEffectsOn } from "./turn-effects.ts";
import { copyOfTurns, Turns } from "./turns/turns.ts";
import { type FaultHandler, Rules } from "./world/rules.ts";

export interface MatchContext {
  readonly game: Game;
  /** The first. Furnished already, if it had terrain only. */
  readonly level: Level;
  /** Makes a later floor. A match cannot, as that may take reading a file. */
  readonly levelFor?: (game: Game, name: string, seed: string, request: FloorRequest) => Level;
  readonly onFault: FaultHandler;
  /** The number of the revision of the rules that it was created under. The current one by default. */
  readonly revision?: number;
  /** Has all worked out afresh on each tick, with no brain asleep. It plays the same, only slower. */
  readonly isPlain?: boolean;
  /** Given a trace of each call of each brain. Without it, none is made. */
  readonly onDecision?: (decision: Decision) => void;
  readonly probe?: Probe | undefined;
}

/** What a match is made of while it is on one floor. */
export interface MatchParts {
  readonly turns: Turns;
  readonly simulation: Simulation;
  readonly prompts: Prompts;
  readonly frames: MatchFrames;
  /** Undefined on the first floor. */
  readonly laterLevel: Level | undefined;
}

export function partsOf(context: MatchContext, data: MatchData): MatchParts {
  const { game, onFault, onDecision, probe, isPlain } = context;
  const level = data.level ?? context.level;
  const turns = new Turns(
    copyOfTurns(data.turns),
    turnEffectsOn(() => simulation),
  );
  const rules = new Rules(game, level, onFault, isPlain);
  const revision = revisionOf(context.revision ?? CURRENT_REVISION.number);
  const simulation: Simulation = new Simulation(
    { rules, layout: level, revision, turns, onDecision, probe },
    data,
  );
  const prompts = new Prompts(simulation, turns);
  return {
    turns,
    simulation,
    prompts,
    frames: new MatchFrames(simulation, turns, prompts),
    laterLevel: data.level,
  };
}
