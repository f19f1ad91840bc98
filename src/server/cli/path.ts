import { pathToFileURL } from "node:url";
import { Command } from "commander";
import {
  aStar,
  bestSeeker,
  type Graph,
  type Path,
  type Seeker,
  terrainOf,
} from "../../../shared/space/index.ts";
import { readFile } from "../levels/io/read-file.ts";
import { readScenarioFile } from "../levels/moving-ai/read-scenarios.ts";
import type { CellMapping } from "../levels/parsed-level.ts";
import type { Cell } from "../levels/problems/level-error.ts";
import { Problems, throwErrors } from "../levels/problems/problems.ts";
import { parseLevel } from "../levels/read-level.ts";
import { UsageError } from "./usage-error.ts";

interface Flags {
  readonly scen?: string;
  readonly walls?: string;
}

interface PathMap {
  readonly graph: Graph;
  readonly cells: CellMapping;
  readonly seeker: Seeker;
}

/** On a map with more nodes than this, the best seeker's tables take longer to build than one plain search. */
const MOST_NODES_FOR_TABLES = 1024 * 1024;

export const pathCommand = new Command("path")
  .description("find the shortest path on a level's terrain, in 8 directions on squares")
  .argument("<level>", "a Tiled, ASCII or Moving AI level")
  .argument("[from]", "X,Y, counted from 0,0 at the top left")
  .argument("[to]", "X,Y")
  .option("--scen <file>", "answer each query of a Moving AI scenario file with its cost, or with none")
  .option("--walls <layer>", "the Tiled layer that holds the walls")
  .action(run);

function run(file: string, from: string | undefined, to: string | undefined, { scen, walls }: Flags): void {
  const problems = new Problems({ file });
  const parsed = parseLevel(file, { file: pathToFileURL(file) }, { directions: 8, walls }, problems);
  throwErrors(problems.all);
  if (!parsed) return;
  const { graph } = terrainOf(parsed.level.terrain);
  const seeker = scen === undefined && graph.size > MOST_NODES_FOR_TABLES ? aStar() : bestSeeker;
  const land = { graph, cells: parsed.cells, seeker };
  if (scen !== undefined && from === undefined) printCosts(land, scen);
  else if (scen === undefined && from !== undefined && to !== undefined) printPath(land, from, to);
  else throw new UsageError("Give either two places, as X,Y X,Y, or --scen FILE.");
}

function printPath(land: PathMap, from: string, to: string): void {
  const path = seek(land, cellOf(from), cellOf(to), "");
  const places = path.nodes.map((node) => written(land.cells.cellOf(node)));
  console.log(path.status === "found" ? `${costOf(path)}\n${places.join(" ")}` : costOf(path));
}

function printCosts(land: PathMap, file: string): void {
  const costs = readFile(file, readScenarioFile).map(({ start, goal }, index) =>
    costOf(seek(land, start, goal, `${file}: query ${index + 1}: `)),
  );
  if (costs.length > 0) console.log(costs.join("\n"));
}

function seek({ graph, cells, seeker }: PathMap, from: Cell, to: Cell, context: string): Path {
  const nodeOf = (cell: Cell): number => {
    const node = cells.nodeOf(cell);
    if (node !== undefined) return node;
    const [first, last] = [0, graph.size - 1].map((corner) => written(cells.cellOf(corner)));
    throw new UsageError(`${context}${written(cell)} is off the map, which runs from ${first} to ${last}.`);
  };
  return seeker.seek(graph, nodeOf(from), nodeOf(to));
}

function cellOf(text: string): Cell {
  const [, x, y] = /^\s*(-?\d+)\s*,\s*(-?\d+)\s*$/.exec(text) ?? [];
  if (x === undefined)
    throw new UsageError(`${JSON.stringify(text)} is not a place. Write X,Y, such as 3,14.`);
  return { x: Number(x), y: Number(y) };
}

function written({ x, y }: Cell): string {
  return `${x},${y}`;
}

function costOf({ status, cost }: Path): string {
  return status === "found" ? String(Number(cost.toFixed(8))) : "none";
}
