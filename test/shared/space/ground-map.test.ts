import fc from "fast-check";
import { expect, test } from "vitest";
import { bestSeeker, graphFor, linksFrom, terrainOf } from "../../../shared/space/index.ts";
import { cellOf } from "../../../shared/space/terrain/cells.ts";
import { GroundMap } from "../../../shared/space/terrain/ground-map.ts";

const [WIDTH, HEIGHT] = [12, 7];
const SIZE = WIDTH * HEIGHT;
const SHAPES = [
  { shape: "square", directions: 4 },
  { shape: "square", directions: 8 },
  { shape: "hex", orientation: "pointy", stagger: "odd" },
];
const COSTS = { mud: 2, water: Infinity };

const cell = fc
  .tuple(
    fc.constantFrom("floor", "floor", "wall", "void"),
    fc.constantFrom(null, null, "mud", "water"),
    fc.constantFrom(1, 1, 0.5, 3),
    fc.constantFrom(0, 0, 2),
  )
  .map((parts) => cellOf(...parts));
const changes = fc.array(fc.tuple(fc.nat(SIZE - 1), cell), { maxLength: 12 });

function answersOf(terrain) {
  const nodes = Array.from({ length: SIZE }, (_, node) => node);
  const graphs = [terrain.graph, graphFor(terrain, COSTS)].map((graph) => ({
    links: nodes.map((node) => [...linksFrom(graph, node)]),
    costs: [5, 40, SIZE - 1].map((to) => bestSeeker.seek(graph, 0, to, {}).cost.toFixed(6)),
  }));
  return [
    graphs,
    nodes.map((node) => [terrain.ground(node), terrain.graph.position(node).z]),
    terrain.sight(30, 6),
  ];
}

test("a terrain that is patched, step by step or at once, answers as one that is read from its data", () => {
  const property = fc.property(
    fc.constantFrom(...SHAPES),
    changes,
    fc.array(changes, { maxLength: 4 }),
    (shape, first, steps) => {
      const blank = terrainOf({ ...shape, width: WIDTH, height: HEIGHT, cells: ".".repeat(SIZE) });
      const base = terrainOf(new GroundMap(blank).with(first).terrain.data);
      let ground = new GroundMap(base);
      for (const step of steps) {
        ground = ground.with(step);
        expect(answersOf(ground.terrain)).toEqual(answersOf(terrainOf(ground.terrain.data)));
      }
      const loaded = new GroundMap(base, JSON.parse(JSON.stringify(ground.patches)));
      const pathIn = ({ terrain }) => bestSeeker.seek(graphFor(terrain, COSTS), 0, SIZE - 1, {});
      expect(pathIn(loaded)).toEqual(pathIn(ground));
    },
  );
  fc.assert(property, { seed: 1, numRuns: 60 });
});
