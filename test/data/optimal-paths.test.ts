import { describe, expect, test } from "vitest";
import { aStar, bestSeeker, type Graph, type Seeker, terrainOf } from "../../shared/space/index.ts";
import { type Benchmark, type Errand, loadBenchmark, MAP_NAMES } from "./moving-ai.ts";

/** Judged from the map's text alone, so that a fault in the graph cannot vouch for itself. */
function lengthOfWalk({ width, cells }: Benchmark, nodes: readonly number[], directions: 4 | 8): number {
  let length = 0;
  for (let index = 1; index < nodes.length; index++) {
    const from = nodes[index - 1] ?? -1;
    const to = nodes[index] ?? -1;
    const across = (to % width) - (from % width);
    const down = Math.floor(to / width) - Math.floor(from / width);
    const adjacent = Math.max(Math.abs(across), Math.abs(down)) === 1;
    const clear = [from, to, from + across, from + down * width].every((node) => cells[node] === ".");
    const diagonal = across !== 0 && down !== 0;
    if (!adjacent || !clear || (diagonal && directions === 4)) return Number.NaN;
    length += diagonal ? Math.SQRT2 : 1;
  }
  return length;
}

function graphOf({ width, height, cells }: Benchmark, directions: 4 | 8): Graph {
  return terrainOf({ shape: "square", width, height, cells, directions }).graph;
}

function failures(map: Benchmark, seeker: Seeker, directions: 4 | 8, errands: readonly Errand[]): Errand[] {
  const graph = graphOf(map, directions);
  return errands.filter(({ from, to, optimal }) => {
    const { status, nodes, cost } = seeker.seek(graph, from, to);
    const walked = lengthOfWalk(map, nodes, directions);
    const joinsEnds = status === "found" && nodes[0] === from && nodes.at(-1) === to;
    return !(joinsEnds && Math.abs(walked - optimal) <= 0.01 && Math.abs(walked - cost) <= 1e-6);
  });
}

test("the seven maps hold 15,309 queries", () => {
  expect(MAP_NAMES.flatMap((name) => loadBenchmark(name).errands).length).toBe(15_309);
});

describe.each(MAP_NAMES)("%s", (name) => {
  test("bestSeeker gives a legal path of the optimal length for every query", () => {
    const map = loadBenchmark(name);
    expect(failures(map, bestSeeker, 8, map.errands)).toEqual([]);
  });

  test("so does A*", () => {
    const map = loadBenchmark(name);
    expect(failures(map, aStar(), 8, map.errands)).toEqual([]);
  });

  test("with 4 directions, bestSeeker matches A* on every tenth query", () => {
    const map = loadBenchmark(name);
    const graph = graphOf(map, 4);
    const errands = map.errands
      .filter((_, index) => index % 10 === 0)
      .map((errand) => ({ ...errand, optimal: aStar().seek(graph, errand.from, errand.to).cost }));
    expect(failures(map, bestSeeker, 4, errands)).toEqual([]);
  });
});
