/** The ground as a player meets it: what is known of it, and what the side's plan would make of it. */
import type { Frame } from "../../../shared/protocol/frame.ts";
import type { Ground } from "../../../shared/space/index.ts";
import type { GroundMap } from "../../../shared/space/terrain/ground-map.ts";
import { type Box, boxAround } from "./geometry.ts";

/** A map's own terrain has plain floor for the unknown, as the rules do. It must not be drawn so. */
export type KnownGround = Ground | "unknown";

/** Off the level there is void. */
export function groundAt(map: GroundMap, node: number | null | undefined): KnownGround {
  if (node === null || node === undefined) return "void";
  return map.isKnown(node) ? map.terrain.ground(node) : "unknown";
}

/** By a frame's planned cells. */
const plans = new WeakMap<object, { readonly known: GroundMap; readonly planned: GroundMap }>();

/** It is the same object for as long as the plan and the known ground are. */
export function asPlanned(known: GroundMap, { plannedGround }: Pick<Frame, "plannedGround">): GroundMap {
  if (!plannedGround) return known;
  const cached = plans.get(plannedGround);
  if (cached?.known === known) return cached.planned;
  const planned = known.with(plannedGround.map(({ at, ...cell }) => [at, cell]));
  plans.set(plannedGround, { known, planned });
  return planned;
}

/** The box round the explored cells, and the entities known beyond them. Null if there are none, or nothing needs exploring. */
export function exploredBox(map: GroundMap, entities: Frame["entities"] = []): Box | null {
  if (!map.isPartial) return null;
  const cells = [...map.cells()].flatMap(([node, { ground }]) => (ground === "void" ? [] : node));
  const nodes = [...cells, ...entities.map(({ at }) => at)];
  return nodes.length > 0 ? boxAround(nodes.flatMap((node) => map.base.outline(node))) : null;
}
