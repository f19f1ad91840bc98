import type { GameInfo } from "../../../shared/protocol/game-info.ts";
import type { Mark } from "../../../shared/protocol/marks.ts";
import type { GroundMap } from "../../../shared/space/terrain/ground-map.ts";
import type { View } from "../connection/view.ts";

/** All that the board is told. It knows no rules, and asks for nothing. */
export interface Scene {
  /** As it stands in the present phase, which has its own commands and pace. */
  readonly game: GameInfo;
  readonly view: View;
  /** As the view knows it, without its plan. */
  readonly ground: GroundMap;
  readonly selected: string | null;
  /** The ground that the selected actor's command could be aimed at. */
  readonly reach: readonly number[];
  /** The walls, and the nodes of the entities, that it could be aimed at. */
  readonly targets: readonly number[];
  readonly pointer: number | null;
  /** Whether a click under the pointer would be refused. */
  readonly refused: boolean;
  /** What that click would do. */
  readonly preview: readonly Mark[];
  /** While a facing is being chosen: the node that it is for, and the degrees under the pointer, if any. */
  readonly compass?: { readonly at: number; readonly facing: number | null } | null;
  /** Marks that belong to no plan or entity. They are drawn as they are, over the others. */
  readonly marks?: readonly Mark[];
}

/** How the player likes things to move. */
export interface Motion {
  /** 2 makes every movement take half as long. */
  readonly speed: number;
  /** Things then cut from place to place, and nothing pulses or spreads. */
  readonly reduced: boolean;
}
