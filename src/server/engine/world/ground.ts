/** Ground is state as entities are: the world, a view, a draft and a memory each have a `GroundMap` in their store. */

import type { TerrainData } from "../../../../shared/space/index.ts";
import { blankOf, type Cell, type CellGrid, cellOf } from "../../../../shared/space/terrain/cells.ts";
import { GroundMap, type GroundPatch } from "../../../../shared/space/terrain/ground-map.ts";
import { sharedTerrain } from "../../../../shared/space/terrain/terrain-of.ts";
import type { Game } from "../definition/game.ts";
import { type Audience, checkAudience, REVEAL_GROUND } from "./announcement.ts";
import type { Rules } from "./rules.ts";
import type { WorldState } from "./world-state.ts";

/** What is left out stays as it is. A surface of null takes the cell's away. */
export interface CellChange extends Partial<Omit<Cell, "surface">> {
  readonly surface?: string | null;
}

export type GroundData = readonly GroundPatch[] | undefined;

const blanks = new WeakMap<CellGrid, CellGrid>();

/** All of a level's terrain that may be sent to anyone: with unexplored ground, only its shape and size. */
export function publicTerrainOf({ ground }: Game, terrain: TerrainData): TerrainData {
  if (ground !== "unexplored" || terrain.shape === "waypoints") return terrain;
  const blank = blanks.get(terrain) ?? blankOf(terrain);
  blanks.set(terrain, blank);
  return blank;
}

/** For the world, and for a brain, which knows the level as it began. Undefined in a game whose ground is fixed. */
export function wholeGround({ game, ground }: Rules, patches: GroundData = []): GroundMap | undefined {
  if (game.ground === "fixed") return undefined;
  return patches.length === 0 ? ground : new GroundMap(ground.base, patches);
}

/** The same for a side. */
export function sideGround(rules: Rules, patches: GroundData = []): GroundMap | undefined {
  const { game, terrain } = rules;
  if (game.ground !== "unexplored") return wholeGround(rules, patches);
  return new GroundMap(sharedTerrain(publicTerrainOf(game, terrain.data)), patches, true);
}

/** Undefined while there is nothing to store. */
export function dataOfGround(ground: GroundMap | undefined): GroundData {
  return ground?.patches.length ? ground.patches : undefined;
}

export function changeCell(state: WorldState, node: number, change: CellChange): void {
  const { rules, store, transactions } = state;
  if (!store.ground)
    throw new Error(`The ground of "${rules.game.name}" is fixed. Give the game \`ground: "changing"\`.`);
  rules.checkNode(node);
  const fault = faultIn(rules.game, change);
  if (fault) throw new RangeError(`The ground of node ${node} cannot be set: ${fault}`);
  const before = store.ground.cellAt(node);
  const { ground = before.ground, surface = before.surface, weight = before.weight } = change;
  const cell = cellOf(ground, surface, weight, change.height ?? before.height);
  transactions.setCell(node, Object.freeze(cell));
}

export function revealCells(state: WorldState, nodes: readonly number[], audience: Audience): void {
  checkAudience(audience);
  for (const node of nodes) state.rules.checkNode(node);
  const event = { type: REVEAL_GROUND, text: "", tone: "info", at: null, about: null, teller: null } as const;
  state.resolve(() => state.transactions.announce({ ...event, audience, nodes }));
}

/** A game's code is run with no check of its types, and a bad cell would only throw when the terrain is next built. */
function faultIn({ surfaces }: Game, change: CellChange): string | undefined {
  if (!(change instanceof Object)) return 'say what changes, as in { ground: "floor" }.';
  const { ground = "floor", surface = null, weight = 1, height = 0, ...others } = change;
  const [spare] = Object.keys(others);
  if (spare !== undefined) return `a cell has no "${spare}". It has: ground, surface, weight, height.`;
  if (!["floor", "wall", "void"].includes(ground))
    return `its ground is "floor", "wall" or "void", not "${ground}".`;
  if (surface !== null && !surfaces.has(surface))
    return `the game has no surface "${surface}". Add it to \`surfaces\`.`;
  if (!Number.isFinite(weight) || weight < 0)
    return `its weight must be finite and 0 or more, not ${weight}.`;
  return Number.isFinite(height) ? undefined : `its height must be finite, not ${height}.`;
}
