// As much of the untyped peers as the benchmarks use.

declare module "pathfinding" {
  export interface Cell {
    g?: number;
    h?: number;
    f?: number;
    opened?: boolean;
    closed?: boolean;
    parent?: Cell | undefined;
  }
  export interface Grid {
    getNodeAt(x: number, y: number): Cell;
    getNeighbors(cell: Cell, diagonalMovement: number): Cell[];
  }
  export interface Finder {
    findPath(startX: number, startY: number, goalX: number, goalY: number, grid: Grid): [number, number][];
  }
  const library: {
    Grid: new (walls: number[][]) => Grid;
    AStarFinder: new (options: { diagonalMovement: number; heuristic: unknown }) => Finder;
    DiagonalMovement: { OnlyWhenNoObstacles: number };
    Heuristic: { octile: unknown };
  };
  export default library;
}

declare module "ndarray" {
  export default function ndarray(data: Uint8Array, shape: number[], stride: number[]): object;
}

declare module "l1-path-finder" {
  export default function createPlanner(walls: object): {
    search(startX: number, startY: number, goalX: number, goalY: number, turns: number[]): number;
  };
}
