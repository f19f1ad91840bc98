import { expect, test } from "vitest";
import {
  bestSeeker,
  dijkstra,
  floorsOf,
  flowField,
  nodesNear,
  terrainOf,
} from "../../../shared/space/index.ts";

type IsWall = (x: number, y: number) => boolean;

function cellsOf(width: number, height: number, isWall: IsWall) {
  const cell = (_: unknown, node: number) => (isWall(node % width, Math.floor(node / width)) ? "#" : ".");
  return { width, height, cells: Array.from({ length: width * height }, cell).join("") };
}

const square = (width: number, height: number, isWall: IsWall, directions: 4 | 8 = 8) =>
  terrainOf({ shape: "square", directions, ...cellsOf(width, height, isWall) });

const MAPS: [string, number, number, IsWall][] = [
  ["a row too long for 16 bits", 70_000, 1, () => false],
  ["a column too long for 16 bits", 1, 70_000, () => false],
  ["a hall with one far pillar", 70_000, 3, (x, y) => x === 69_000 && y < 2],
  ["a slalom", 5, 40_000, (x, y) => y % 7 === 3 && x !== (y % 14 === 3 ? 0 : 4)],
  [
    "a maze longer than the landmarks measure",
    700,
    601,
    (x, y) => y % 2 === 1 && x !== (y % 4 === 1 ? 699 : 0),
  ],
];

test.each(MAPS)("paths from end to end of %s cost what Dijkstra's do", (_, width, height, isWall) => {
  for (const directions of [4, 8] as const) {
    const { graph } = square(width, height, isWall, directions);
    const { cost } = dijkstra.seek(graph, 0, graph.size - 1);
    expect(cost).toBeLessThan(Infinity);
    expect(bestSeeker.seek(graph, 0, graph.size - 1).cost).toBeCloseTo(cost, 5);
    expect(bestSeeker.seek(graph, graph.size - 1, 0).cost).toBeCloseTo(cost, 5);
  }
});

test("one sees every cell of a very long corridor, each once", () => {
  const terrain = square(50_000, 5, (_, y) => y === 0 || y === 4);
  const floors = terrain.sight(2 * 50_000, Infinity).filter((node) => terrain.ground(node) === "floor");
  expect([floors.length, new Set(floors).size]).toEqual([150_000, 150_000]);
});

test.each([
  { shape: "square", directions: 4 },
  { shape: "hex", orientation: "pointy", stagger: "odd" },
  { shape: "hex", orientation: "flat", stagger: "even" },
] as const)("the nodes near a point are found at the far end of a long grid: %o", (shape) => {
  for (const [width, height] of [
    [40_000, 2],
    [1, 40_000],
    [3, 40_000],
  ] as const) {
    const terrain = terrainOf({ ...shape, ...cellsOf(width, height, (x, y) => (x + y) % 5 === 0) });
    const { graph } = terrain;
    const { x, y } = graph.position(graph.size - 20);
    const isNear = (node: number) =>
      Math.hypot(graph.position(node).x - x, graph.position(node).y - y) <= 6.3;
    expect(nodesNear(graph, { x, y }, 6.3)).toEqual(Array.from(floorsOf(terrain)).filter(isNear));
  }
});

test("a flow field tells node 0, its goal and what it did not reach apart", () => {
  const field = flowField(square(70_000, 1, () => false).graph, 0, { maxCost: 2 });
  expect([0, 1, 2, 69_999].map((node) => [field.cost(node), field.next(node)])).toEqual([
    [0, undefined],
    [1, 0],
    [2, 1],
    [Infinity, undefined],
  ]);
});
