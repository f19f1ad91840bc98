import fc from "fast-check";
import { describe, expect, test } from "vitest";
import {
  aStar,
  bestSeeker,
  type Costs,
  distance,
  exitsFrom,
  flee,
  flowField,
  type Graph,
  graphFor,
  linksFrom,
  reachable,
  surfaceAt,
  type Terrain,
  type TerrainData,
  terrainOf,
  zero,
} from "../../../shared/space/index.ts";
import { KINDS, nodesOf, RUNS, scenes } from "./maps.ts";
import { costOfWalking, plainDijkstra } from "./oracle.ts";

const surfaces = fc.array(fc.constantFrom(null, null, "forest", "water", "road"), {
  minLength: 1,
  maxLength: 23,
});
const linkKinds = fc.array(fc.subarray([undefined, "cab", "tram"], { minLength: 1 }), { minLength: 1 });
const factor = fc.constantFrom(0.1, 0.5, 1, 2, 3.5, Infinity);
const costs = fc.dictionary(
  fc.constantFrom("forest", "water", "road", "floor", "cab", "tram", "link"),
  factor,
);

function named(data: TerrainData, names: (string | null)[], kinds: (string | undefined)[][]): TerrainData {
  const nameOf = (node: number) => names[node % names.length];
  if (data.shape !== "waypoints")
    return { ...data, surfaces: [...data.cells].map((_, node) => nameOf(node)) };
  return {
    ...data,
    points: data.points.map((point, node) => ({ ...point, surface: nameOf(node) ?? undefined })),
    links: data.links.flatMap((link, index) =>
      kinds[index % kinds.length].map((kind) => ({ ...link, kind })),
    ),
  };
}

/** The rule as the manual states it, worked out from the data at every step. */
function byTheRule({ data, graph }: Terrain, prices: Costs): Graph {
  const factorAt = (node: number): number =>
    prices[(data.shape === "waypoints" ? data.points[node].surface : data.surfaces[node]) ?? "floor"] ?? 1;
  const isOpen = (node: number): boolean => graph.weight(node) < Infinity && factorAt(node) < Infinity;
  const stepsFrom = (from: number): number[][] => {
    if (data.shape === "waypoints") {
      return data.links.flatMap((link) => {
        const to = link.from === from ? link.to : link.to === from && !link.oneWay ? link.from : undefined;
        if (to === undefined) return [];
        return [
          [
            to,
            (link.cost ?? distance(graph, from, to) * graph.weight(to)) * (prices[link.kind ?? "link"] ?? 1),
          ],
        ];
      });
    }
    return [...linksFrom(graph, from)].filter(([to]) => {
      const [a, b] = [graph.position(from), graph.position(to)];
      return data.shape === "hex" || (isOpen(a.y * data.width + b.x) && isOpen(b.y * data.width + a.x));
    });
  };
  return {
    ...(data.shape === "square" && { width: data.width }),
    size: graph.size,
    maxDegree: graph.maxDegree,
    heuristic: zero,
    position: (node) => graph.position(node),
    weight: (node) => (isOpen(node) ? 1 : Infinity),
    neighbours(from, nodes, lengths) {
      const steps = stepsFrom(from).filter(([to, cost]) => isOpen(from) && isOpen(to) && cost < Infinity);
      for (const [index, [to, cost]] of steps.entries())
        [nodes[index], lengths[index]] = [to, cost * factorAt(to)];
      return steps.length;
    },
  };
}

describe.each(KINDS)("with random costs on random %s", (_, kind) => {
  const always = (rule: (graph: Graph, plain: Graph, from: number, blocked: Set<number>) => void): void =>
    fc.assert(
      fc.property(scenes(kind), surfaces, linkKinds, costs, (scene, names, kinds, prices) => {
        const terrain = terrainOf(named(scene.data, names, kinds));
        rule(graphFor(terrain, prices), byTheRule(terrain, prices), scene.from, scene.blocked);
      }),
      RUNS,
    );

  test("every path is a cheapest one, and no guess of the heuristic is too high", () =>
    always((graph, plain, from, blocked) => {
      const cheapest = plainDijkstra(plain, from, blocked);
      for (const to of nodesOf(graph)) {
        expect(graph.heuristic(graph.position(from), graph.position(to))).toBeLessThanOrEqual(
          cheapest(to) + 1e-9,
        );
        for (const seeker of [bestSeeker, aStar()]) {
          const path = seeker.seek(graph, from, to, { blocked });
          expect(path.cost).toBeCloseTo(cheapest(to), 6);
          expect(costOfWalking(plain, path.nodes, blocked)).toBeCloseTo(cheapest(to), 6);
        }
      }
    }));

  test("ranges and flow fields agree", () =>
    always((graph, plain, from) => {
      const cheapest = plainDijkstra(plain, from);
      const range = reachable(graph, from, Infinity);
      for (const node of nodesOf(graph)) expect(range.get(node) ?? Infinity).toBeCloseTo(cheapest(node), 6);
      expect(flowField(graph, graph.size - 1).cost(from)).toBeCloseTo(cheapest(graph.size - 1), 6);
    }));
});

const strip = (...names: unknown[]): Terrain =>
  terrainOf({ shape: "square", directions: 4, width: 5, height: 1, cells: "....#", surfaces: names });
const shore = strip("water", null, null, "forest", "forest");
const points = [0, 2, 4].map((x) => ({ x, y: 0 }));

describe("a walker's graph", () => {
  test("is the terrain's own unless a cost names something that is there", () => {
    for (const prices of [undefined, {}, { lava: Infinity, link: 2 }, { forest: 1 }])
      expect(graphFor(shore, prices)).toBe(shore.graph);
  });

  test("is shared by equal costs", () => {
    const graph = graphFor(shore, { forest: 2, water: Infinity });
    expect(graphFor(shore, { water: Infinity, forest: 2, lava: 9 })).toBe(graph);
    expect(graphFor(shore, { forest: Infinity, water: 2 })).not.toBe(graph);
  });

  test("is not misled by a surface that is named as a method of objects", () => {
    const terrain = strip(null, "constructor", "forest", null, null);
    expect(bestSeeker.seek(graphFor(terrain, { forest: 2 }), 0, 3).cost).toBe(4);
  });

  test.each([0, -1, Number.NaN, "2", null])("is refused for a cost of %s", (forest) => {
    expect(() => graphFor(shore, { forest })).toThrow(/cost of "forest" to a walker must be from 0.001/);
  });

  test("is what a threat is taken to follow on", () => {
    const lane = terrainOf({ ...shore.data, width: 7, cells: ".......", surfaces: [..."..~...."] });
    const refuge = (threatGraphs?: Graph[]) =>
      flee(lane.graph, 3, [0, 6], { maxCost: 2, threatGraphs }).nodes.at(-1);
    expect(refuge()).toBe(3);
    expect(refuge([graphFor(lane, { "~": Infinity }), lane.graph])).toBe(2);
    expect(() => refuge([shore.graph])).toThrow("The graph of threat 0 has 5 nodes, but must have 7.");
  });
});

describe("what rules can ask", () => {
  test("only floor has a surface", () => {
    expect([0, 1, 3, 4].map((node) => surfaceAt(shore, node))).toEqual([
      "water",
      undefined,
      "forest",
      undefined,
    ]);
    expect(() => surfaceAt(shore, 5)).toThrow(RangeError);
  });

  test("exits list each of several links, and none against a one-way link", () => {
    const links = [
      { from: 0, to: 1, kind: "cab" },
      { from: 1, to: 0, kind: "tram", cost: 1 },
      { from: 2, to: 1, oneWay: true },
    ];
    const town = terrainOf({ shape: "waypoints", points, links });
    expect(exitsFrom(town, 1)).toEqual([
      { to: 0, kind: "cab", cost: 2 },
      { to: 0, kind: "tram", cost: 1 },
    ]);
    expect(exitsFrom(town, 2)).toEqual([{ to: 1, kind: undefined, cost: 2 }]);
    expect(exitsFrom(shore, 3)).toEqual([{ to: 2, kind: undefined, cost: 1 }]);
  });

  test("what is no name is refused when it is asked for, and not before", () => {
    const odd = terrainOf({ shape: "waypoints", points, links: [{ from: 0, to: 1, kind: 7 }] });
    expect(bestSeeker.seek(odd.graph, 0, 1).cost).toBe(2);
    expect(() => exitsFrom(odd, 0)).toThrow("The kind of link 0 must be a name, but is 7.");
    expect(() => surfaceAt(strip("forest"), 0)).toThrow("The grid has 5 cells, but 1 surfaces.");
    expect(() => surfaceAt(strip(null, "", null, null, null), 0)).toThrow(
      "The surface of cell 1 must be a name",
    );
  });
});
