import type { Tiling } from "../../../shared/protocol/tiling.ts";
import type { TerrainData } from "../../../shared/space/index.ts";
import type { Level, Placement, Route } from "../engine/definition/level.ts";
import type { ArtStore } from "./art/art-store.ts";
import { countOf } from "./io/text.ts";
import type { Cell, Fault, Place } from "./problems/level-error.ts";
import type { Problems } from "./problems/problems.ts";

/** Maps between the nodes of a terrain and the cells of the editor. */
export interface CellMapping {
  cellOf(node: number): Cell;
  nodeOf(cell: Cell): number | undefined;
}

/** A level's size in the editor's cells, the filled cells of all its layers, its walls and its objects. */
export interface Counts {
  readonly width: number;
  readonly height: number;
  readonly tiles: number;
  readonly walls: number;
  readonly objects: number;
}

/** Some of a level's walls, and why they are walls. A cell is counted to the first source that makes it one. */
export interface WallSource {
  readonly layer?: string;
  /** It follows the word "by": `its name`, `the symbol "#"`. */
  readonly rule: string;
  readonly walls: number;
}

/** Where a level's walls came from, and what to do in its format if they are too few or too many to be true. */
export interface WallReport {
  readonly sources: readonly WallSource[];
  /** Sentences on what was passed over, or may not be meant. */
  readonly notes: readonly string[];
  readonly ifNone: string;
  readonly ifNearlyAll: string;
}

/** What came of reading a map as the game's own, after the game's rules. */
export interface FirstReading {
  readonly placements: readonly Placement[];
  readonly hasErrors: boolean;
}

/** A level, with the source positions that problem reports need. None of that is stored with a match. */
export interface ParsedLevel {
  readonly level: Level;
  readonly counts: Counts;
  readonly cells: CellMapping;
  readonly places: ReadonlyMap<Placement | Route, Place>;
  /** Missing for a level that was laid out in code. */
  readonly wallReport?: WallReport;
  /** The warning for a map that is another game's. */
  readonly foreignFault?: (reading: FirstReading) => Fault | undefined;
  /** Audits its pictures, and lays out those that can be drawn. */
  readonly buildTiling?: (artStore: ArtStore, problems: Problems) => Tiling | undefined;
}

/** For a level with no layers, whose cells are its nodes. */
export function parsedFrom(level: Level, places: ParsedLevel["places"] = new Map()): ParsedLevel {
  const { terrain } = level;
  const objects = level.placements.length;
  if (terrain.shape === "waypoints") {
    return {
      level,
      places,
      cells: waypointCells(terrain),
      counts: { width: 0, height: 0, tiles: 0, walls: 0, objects },
    };
  }
  const { width, height } = terrain;
  const walls = countOf("#", terrain.cells);
  return {
    level,
    places,
    counts: { width, height, tiles: walls + countOf(".", terrain.cells), walls, objects },
    cells: {
      cellOf: (node) => ({ x: node % width, y: Math.floor(node / width) }),
      nodeOf: ({ x, y }) => (x >= 0 && x < width && y >= 0 && y < height ? y * width + x : undefined),
    },
  };
}

function waypointCells({ points }: Extract<TerrainData, { shape: "waypoints" }>): CellMapping {
  const cells = points.map(({ x, y }) => ({ x: Math.round(x), y: Math.round(y) }));
  const nodes = new Map(cells.map(({ x, y }, node) => [`${x},${y}`, node]));
  return { cellOf: (node) => cells[node] ?? { x: 0, y: 0 }, nodeOf: ({ x, y }) => nodes.get(`${x},${y}`) };
}
