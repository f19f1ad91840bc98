/** A state's floor and ground, as clients are sent them. */
import type { FloorFrame, PlannedCell } from "../../../../shared/protocol/ground.ts";
import type { Terrain } from "../../../../shared/space/index.ts";
import type { Cell } from "../../../../shared/space/terrain/cells.ts";
import type { GroundMap } from "../../../../shared/space/terrain/ground-map.ts";
import { publicTerrainOf, sideGround } from "../world/ground.ts";
import type { WorldState } from "../world/world-state.ts";

export function floorFrameOf({ rules, clock }: WorldState): FloorFrame | undefined {
  const { game, levelName, terrain } = rules;
  if (!game.hooks.nextFloor) return undefined;
  return { number: clock.floor ?? 1, level: levelName, terrain: publicTerrainOf(game, terrain.data) };
}

/** Undefined if a plan leaves the ground as it is known. */
export function plannedCells(
  known: GroundMap | undefined,
  planned: GroundMap | undefined,
): PlannedCell[] | undefined {
  if (!known || !planned || known === planned) return undefined;
  const cells = planned.differingFrom(known).map((at) => ({ at, ...planned.cellAt(at) }));
  return cells.length > 0 ? cells : undefined;
}

/** Each level's terrain, as a side that had explored all of it would know it. */
const explored = new WeakMap<Terrain, GroundMap>();

/** The real ground, on top of the terrain that clients have. */
export function revealedGround({ rules, store }: WorldState): GroundMap | undefined {
  const blank = sideGround(rules);
  if (!store.ground || !blank?.isPartial) return store.ground;
  const cellOn = (_: unknown, node: number): [number, Cell] => [node, rules.ground.cellAt(node)];
  const whole =
    explored.get(rules.terrain) ?? blank.with(Array.from({ length: blank.base.graph.size }, cellOn));
  explored.set(rules.terrain, whole);
  return whole.with(store.ground.cells());
}
