import type { Level } from "./definition/level.ts";
import type { DepartureData } from "./departures.ts";
import type { SimulationData } from "./simulation.ts";
import type { TurnData } from "./turns/turns.ts";

/** A whole match at one moment, as it is stored. `ENGINE_FORMAT` numbers its shape. */
export interface MatchData extends SimulationData, DepartureData {
  readonly turns: TurnData;
  /** On a later floor: its terrain and layout. The first level is stored apart from the match. */
  readonly level?: Level | undefined;
  /** A migration has added entities that the sides are yet to learn of. It is never stored. */
  readonly isUnperceived?: boolean;
}
