import type { Mark } from "../../../../shared/protocol/marks.ts";
import type { Cell } from "../../../../shared/space/terrain/cells.ts";
import type { GroundMap } from "../../../../shared/space/terrain/ground-map.ts";
import type { Publication } from "../definition/topic.ts";
import type { Variables } from "../definition/variable.ts";
import type { AnnouncedEvent } from "./announcement.ts";
import type { EntityData } from "./entity-data.ts";
import type { IssuedCommand } from "./issued-command.ts";

export interface Change {
  readonly id: string;
  readonly before: EntityData | undefined;
  readonly after: EntityData | undefined;
}

/** What one transaction did: enough to take it back, and to tell others of it. */
export interface ChangeSet {
  /** The actor whose step it was. */
  readonly actor: Pick<EntityData, "id" | "side"> | undefined;
  readonly changes: Change[];
  readonly events: AnnouncedEvent[];
  readonly marks: Mark[];
  readonly published: Publication[];
  /** Commands to be carried out at once, out of turn. */
  readonly orders: IssuedCommand[];
  readonly variablesBefore: Variables;
  readonly groundBefore: GroundMap | undefined;
  /** The cells that it set, in order. */
  cells: (readonly [node: number, cell: Cell])[] | undefined;
}
