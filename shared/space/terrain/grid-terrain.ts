import { checkAmount, checkNode, type NodeSet } from "../graph.ts";
import { FLOOR, type Grid, type GridPatch, WALL } from "../graphs/grid.ts";
import { HexGrid } from "../graphs/hex-grid.ts";
import { SquareGrid } from "../graphs/square-grid.ts";
import type { HexData, SquareData } from "./data.ts";
import { hexSight } from "./hex-sight.ts";
import { squareSight } from "./shadowcasting.ts";
import { spreadSound } from "./sound.ts";
import { EIGHT_FACINGS, regularPolygon, type Terrain } from "./terrain.ts";

export function squareTerrain(data: SquareData, patch?: GridPatch): Terrain {
  const grid = new SquareGrid(data, patch);
  return {
    ...gridTerrain(grid, squareSight),
    data,
    facings: data.directions === 8 ? EIGHT_FACINGS : [0, 90, 180, 270],
    outline(node) {
      const { x, y } = grid.position(node);
      return [
        { x: x - 0.5, y: y - 0.5 },
        { x: x + 0.5, y: y - 0.5 },
        { x: x + 0.5, y: y + 0.5 },
        { x: x - 0.5, y: y + 0.5 },
      ];
    },
    nodeAt(x, y) {
      const column = Math.floor(x + 0.5);
      const row = Math.floor(y + 0.5);
      return grid.contains(column, row) ? row * grid.width + column : undefined;
    },
  };
}

export function hexTerrain(data: HexData, patch?: GridPatch): Terrain {
  const grid = new HexGrid(data, patch);
  const pointy = data.orientation === "pointy";
  return {
    ...gridTerrain(grid, hexSight),
    data,
    facings: pointy ? [0, 60, 120, 180, 240, 300] : [30, 90, 150, 210, 270, 330],
    outline: (node) => regularPolygon(grid.position(node), 1 / Math.sqrt(3), 6, pointy ? 30 : 0),
    nodeAt: (x, y) => grid.nodeAt(x, y),
  };
}

function gridTerrain<Shape extends Grid>(
  grid: Shape,
  look: (grid: Shape, origin: number, range: number, opaque?: NodeSet) => number[],
): Pick<Terrain, "graph" | "ground" | "sight" | "sound"> {
  const air = grid.steps.bind(grid);
  return {
    graph: grid,
    ground(node) {
      const cell = grid.cells[node];
      if (cell === FLOOR) return "floor";
      return cell === WALL ? "wall" : "void";
    },
    sight(origin, range, opaque) {
      checkNode(grid, origin, "The origin");
      checkAmount(range, "The range");
      return look(grid, origin, range, opaque);
    },
    sound: (origin, range, muffling) => spreadSound(grid, air, origin, range, muffling),
  };
}
