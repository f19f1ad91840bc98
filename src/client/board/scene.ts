import type { Mark } from "../../../shared/protocol/marks.ts";
import type { View } from "../connection/view.ts";

/** All that the board is told. It knows no rules, and asks for nothing. */
export interface Scene {
  readonly view: View;
  readonly selected: string | null;
  /** The ground that the selected actor's command could be aimed at. */
  readonly reach: readonly number[];
  /** The nodes of the entities that it could be aimed at. */
  readonly targets: readonly number[];
  readonly pointer: number | null;
  /** Whether a click under the pointer would be refused. */
  readonly refused: boolean;
  /** What that click would do. */
  readonly preview: readonly Mark[];
}
