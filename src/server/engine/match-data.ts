import type { Json } from "../../../shared/json.ts";
import type { Level } from "./definition/level.ts";
import type { SimulationData } from "./simulation.ts";
import type { TurnData } from "./turns/turns.ts";

/** An answer of the game's `nextFloor`. */
export interface Departure {
  readonly level: string;
  readonly floor: number;
  readonly keep: readonly string[];
  readonly options: Json;
  /** The turn has only just begun, and begins again on the next floor under the same number. */
  readonly isTurnUnplayed: boolean;
}

export interface DepartureData {
  readonly departure?: Departure | undefined;
  /** The last turn in which the game asked for a floor that could not be made. */
  readonly floorFailedIn?: number | undefined;
}

/** A whole match at one moment, as it is stored. `ENGINE_FORMAT` numbers its shape. */
export interface MatchData extends SimulationData, DepartureData {
  readonly turns: TurnData;
  /** On a later floor: its terrain and layout. The first level is stored apart from the match. */
  readonly level?: Level | undefined;
  /** A migration has added entities that the sides are yet to learn of. It is never stored. */
  readonly isUnperceived?: boolean;
}
