import { pathToFileURL } from "node:url";
import { Command } from "commander";
import { bestSeeker, type Path, type Point, type Terrain, terrainOf } from "../../../shared/space/index.ts";
import heist from "../games/heist/index.ts";
import { readFile, readLevel } from "../levels/read-level.ts";
import { readScenarioFile } from "../levels/scenario-file.ts";
import { UsageError } from "./usage-error.ts";

export const pathCommand = new Command("path")
  .description("find the shortest path on a level's terrain, in 8 directions")
  .argument("<level>", "an ASCII or Moving AI level")
  .argument("[from]", "X,Y, counted from 0,0 at the top left")
  .argument("[to]", "X,Y")
  .option("--scen <file>", "answer each query of a Moving AI scenario file with its cost, or with none")
  .action(run);

function run(
  file: string,
  from: string | undefined,
  to: string | undefined,
  { scen }: { scen?: string },
): void {
  const level = readLevel(file, { file: pathToFileURL(file) }, { kinds: heist.kinds, directions: 8 });
  const terrain = terrainOf(level.terrain);
  if (scen !== undefined && from === undefined) printCosts(terrain, scen);
  else if (scen === undefined && from !== undefined && to !== undefined) printPath(terrain, from, to);
  else throw new UsageError("Give either two places, as X,Y X,Y, or --scen FILE.");
}

function printPath(terrain: Terrain, from: string, to: string): void {
  const path = seek(terrain, pointOf(from), pointOf(to), "");
  const places = path.nodes.map((node) => terrain.graph.position(node)).map(({ x, y }) => `${x},${y}`);
  console.log(path.status === "found" ? `${costOf(path)}\n${places.join(" ")}` : costOf(path));
}

function printCosts(terrain: Terrain, file: string): void {
  const costs = readFile(file, readScenarioFile).map(({ start, goal }, index) =>
    costOf(seek(terrain, start, goal, `${file}: query ${index + 1}: `)),
  );
  if (costs.length > 0) console.log(costs.join("\n"));
}

function seek(terrain: Terrain, from: Point, to: Point, context: string): Path {
  const nodeAt = ({ x, y }: Point): number => {
    const node = terrain.nodeAt(x, y);
    if (node !== undefined) return node;
    const corner = terrain.graph.position(terrain.graph.size - 1);
    throw new UsageError(
      `${context}${x},${y} is off the map, which runs from 0,0 to ${corner.x},${corner.y}.`,
    );
  };
  return bestSeeker.seek(terrain.graph, nodeAt(from), nodeAt(to));
}

function pointOf(text: string): Point {
  const [, x, y] = /^\s*(-?\d+)\s*,\s*(-?\d+)\s*$/.exec(text) ?? [];
  if (x === undefined)
    throw new UsageError(`${JSON.stringify(text)} is not a place. Write X,Y, such as 3,14.`);
  return { x: Number(x), y: Number(y) };
}

function costOf({ status, cost }: Path): string {
  return status === "found" ? String(Number(cost.toFixed(8))) : "none";
}
