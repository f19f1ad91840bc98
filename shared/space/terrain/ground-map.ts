import { checkNode } from "../graph.ts";
import { Grid } from "../graphs/grid.ts";
import { type Cell, cellIn, cellOf, isSameCell, withCells } from "./cells.ts";
import type { TerrainData } from "./data.ts";
import { hexTerrain, squareTerrain } from "./grid-terrain.ts";
import { surfaceAt } from "./surfaces.ts";
import type { Terrain } from "./terrain.ts";

/** The cells that stand in for a terrain's own, among the 64 nodes from `id * 64` on. */
export interface GroundPatch {
  readonly id: number;
  /** A character for each node: "." for none, or else its cell's index in the palette plus 48, so that "0" is the first. */
  readonly cells: string;
  readonly palette: readonly Cell[];
}

const PATCH_NODES = 64;
const FIRST_INDEX = "0".charCodeAt(0);
const NO_CELL = ".";

const maps = new WeakMap<Terrain, GroundMap>();

/** Undefined for a terrain that was not made by patching another. */
export function groundMapOf(terrain: Terrain): GroundMap | undefined {
  return maps.get(terrain);
}

/**
 * Ground as state: a terrain that matches share, and the cells that differ from it. It never changes, and a changed copy
 * shares each patch that is the same, which is how frames and replays tell what has changed.
 *
 * A partial map is of ground that is being explored. Its base is blank, and a node is known only if a patch has it.
 */
export class GroundMap {
  readonly base: Terrain;
  readonly isPartial: boolean;
  #byId: (GroundPatch | undefined)[] = [];
  #patches: readonly GroundPatch[] | undefined;
  #terrain: Terrain | undefined;
  /** Until it has a terrain: the latest of the maps that it was made from that has one. */
  #ancestor: GroundMap | undefined;

  constructor(base: Terrain, patches: readonly GroundPatch[] = [], isPartial = false) {
    this.base = base;
    this.isPartial = isPartial;
    this.#patches = patches;
    for (const patch of patches) this.#byId[patch.id] = patch;
  }

  /** In order of id. */
  get patches(): readonly GroundPatch[] {
    this.#patches ??= this.#byId.filter((patch) => patch !== undefined);
    return this.#patches;
  }

  /** The base itself while nothing differs. Any other is made when it is first read, by patching a copy of an earlier one. */
  get terrain(): Terrain {
    this.#terrain ??= this.patches.length === 0 ? this.base : this.#build();
    this.#ancestor = undefined;
    return this.#terrain;
  }

  /** Whether a patch has the node. */
  has(node: number): boolean {
    return this.#patched(node) !== undefined;
  }

  isKnown(node: number): boolean {
    return !this.isPartial || this.has(node);
  }

  cellAt(node: number): Cell {
    return this.#patched(node) ?? this.#beneath(node);
  }

  /** Those of its patches, by node. */
  *cells(): Generator<[node: number, cell: Cell]> {
    for (const patch of this.patches) {
      for (const [offset, cell] of unpacked(patch).entries())
        if (cell) yield [patch.id * PATCH_NODES + offset, cell];
    }
  }

  /** The very same map, if these are the cells that it has. */
  with(changes: Iterable<readonly [node: number, cell: Cell]>): GroundMap {
    const edited = new Map<number, (Cell | undefined)[]>();
    for (const [node, cell] of changes) {
      checkNode(this.base.graph, node, "The node");
      const id = Math.floor(node / PATCH_NODES);
      if (!edited.has(id) && this.isKnown(node) && isSameCell(cell, this.cellAt(node))) continue;
      const cells = edited.get(id) ?? unpacked(this.#byId[id]);
      cells[node % PATCH_NODES] = this.isPartial || !isSameCell(cell, this.#beneath(node)) ? cell : undefined;
      edited.set(id, cells);
    }
    if (edited.size === 0) return this;
    const next = new GroundMap(this.base, [], this.isPartial);
    next.#byId = this.#byId.slice();
    for (const [id, cells] of edited) next.#byId[id] = cells.some(Boolean) ? packed(id, cells) : undefined;
    next.#patches = undefined;
    next.#ancestor = this.#terrain ? this : this.#ancestor;
    return next;
  }

  /** The nodes that are otherwise in another map on the same base, or known in only one of the two. In rising order. */
  differingFrom(other: GroundMap): number[] {
    const nodes: number[] = [];
    for (let id = 0; id < Math.max(this.#byId.length, other.#byId.length); id++) {
      if (this.#byId[id] === other.#byId[id]) continue;
      for (let node = id * PATCH_NODES; node < (id + 1) * PATCH_NODES; node++) {
        const [ours, theirs] = [this.#patched(node), other.#patched(node)];
        if (ours && theirs ? !isSameCell(ours, theirs) : ours !== theirs) nodes.push(node);
      }
    }
    return nodes;
  }

  #build(): Terrain {
    const { data } = this.base;
    const from = this.#ancestor ?? new GroundMap(this.base);
    const { graph: grid } = from.terrain;
    if (data.shape === "waypoints" || !(grid instanceof Grid)) return this.base;
    const patch = { grid, cells: this.differingFrom(from).map((node) => [node, this.cellAt(node)] as const) };
    const terrain = data.shape === "square" ? squareTerrain(data, patch) : hexTerrain(data, patch);
    // Rules seldom read a terrain's data, which takes far longer to write out than its grid does to copy.
    let written: TerrainData | undefined;
    const get = (): TerrainData => {
      written ??= withCells(data, this.cells());
      return written;
    };
    maps.set(terrain, this);
    return Object.defineProperty(terrain, "data", { get });
  }

  #patched(node: number): Cell | undefined {
    return cellOfPatch(this.#byId[Math.floor(node / PATCH_NODES)], node % PATCH_NODES);
  }

  #beneath(node: number): Cell {
    const { base } = this;
    if (base.data.shape !== "waypoints") return cellIn(base.data, node);
    const { weight, z } = base.data.points[node] ?? {};
    return cellOf(base.ground(node), surfaceAt(base, node), weight, z);
  }
}

function cellOfPatch(patch: GroundPatch | undefined, offset: number): Cell | undefined {
  const index = patch ? patch.cells.charCodeAt(offset) - FIRST_INDEX : -1;
  return index >= 0 ? patch?.palette[index] : undefined;
}

function unpacked(patch: GroundPatch | undefined): (Cell | undefined)[] {
  return Array.from({ length: PATCH_NODES }, (_, offset) => cellOfPatch(patch, offset));
}

/** The palette is in the order of the nodes, so that a patch tells nothing of the order in which it came about. */
function packed(id: number, cells: readonly (Cell | undefined)[]): GroundPatch {
  const palette: Cell[] = [];
  const symbols = cells.map((cell) => {
    if (!cell) return NO_CELL;
    const index = palette.findIndex((each) => isSameCell(each, cell));
    return String.fromCharCode(FIRST_INDEX + (index < 0 ? palette.push(cell) - 1 : index));
  });
  return { id, cells: symbols.join(""), palette };
}
