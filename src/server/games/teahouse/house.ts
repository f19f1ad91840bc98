/** The floor plan: a kitchen along the top, and a hall with the brazier between two rooms of raised mats. */
import { levelData, type Placement, type Route } from "takeback";
import type { Point } from "takeback/space";

const WIDTH = 15;
const DEPTH = 10.4;
const MATS_HEIGHT = 0.3;

interface Spot extends Point {
  readonly z?: number;
  /** The spots that it is linked to, both ways. */
  readonly to?: readonly string[];
  readonly has?: Omit<Placement, "at">;
}

/** How busy a day is. */
type Bookings = { readonly expected: number; readonly extra: number; readonly openTurns: number };

const MIDDLE: Readonly<Record<string, Spot>> = {
  "sencha pot": { x: 5, y: 1.2, to: ["kitchen 1"], has: { kind: "senchaPot" } },
  "chai pot": { x: 7.5, y: 1.2, to: ["kitchen 3"], has: { kind: "chaiPot" } },
  "hibiscus pot": { x: 10, y: 1.2, to: ["kitchen 5"], has: { kind: "hibiscusPot" } },
  "kitchen 3": { x: 7.5, y: 2.5, to: ["kitchen 2", "kitchen 4", "hatch"] },
  "kitchen 2": { x: 6.25, y: 2.5, to: ["kitchen 1", "hatch"], has: { kind: "host", facing: 90 } },
  "kitchen 4": { x: 8.75, y: 2.5, to: ["kitchen 5", "hatch"], has: { kind: "host", facing: 90 } },
  "kitchen 1": { x: 5, y: 2.5, has: { kind: "host", facing: 90 } },
  "kitchen 5": { x: 10, y: 2.5, has: { kind: "host", facing: 90 } },
  hatch: { x: 7.5, y: 3.8, to: ["north"] },
  north: { x: 7.5, y: 5.2, to: ["west hall", "east hall"] },
  south: { x: 7.5, y: 8.2, to: ["west hall", "east hall"] },
  brazier: { x: 7.5, y: 6.7, to: ["north", "south", "west hall", "east hall"], has: { kind: "brazier" } },
  door: { x: 7.5, y: 9.6, to: ["south"], has: { kind: "doormat" } },
  "west corner": { x: 1.2, y: 1.6, has: { kind: "bonsai" } },
  "east corner": { x: 13.8, y: 1.6, has: { kind: "bonsai" } },
  till: { x: 12.2, y: 1.6 },
};

/** One of the two rooms, which mirror each other. The cushions by the window are of silk. */
function room(name: "west" | "east"): Record<string, Spot> {
  const spot = (x: number, y: number, to: readonly string[], has?: Spot["has"]): Spot => ({
    x: name === "west" ? x : WIDTH - x,
    y,
    z: MATS_HEIGHT,
    to: to.map((other) => `${name} ${other}`),
    has,
  });
  const silk = { kind: "cushion", fields: { silk: true } };
  const row = (row: string, y: number): Record<string, Spot> => ({
    [`${name} ${row} window`]: spot(1.3, y, ["end", `${row} table`], silk),
    [`${name} ${row} table`]: spot(2.8, y, ["aisle", `${row} inner`], { kind: "table" }),
    [`${name} ${row} inner`]: spot(4.3, y, ["step"], { kind: "cushion" }),
  });
  const worker = { kind: name === "west" ? "sweeper" : "musician", route: name };
  return {
    [`${name} hall`]: { ...spot(6, 6.7, ["step"]), z: 0 },
    [`${name} step`]: spot(4.3, 6.7, ["aisle"]),
    [`${name} aisle`]: spot(2.8, 6.7, ["end"], worker),
    [`${name} end`]: spot(1.3, 6.7, []),
    ...row("upper", 4.9),
    ...row("lower", 8.6),
  };
}

const SPOTS = Object.entries({ ...MIDDLE, ...room("west"), ...room("east") });

export function nodeOf(name: string): number {
  const node = SPOTS.findIndex(([other]) => other === name);
  if (node < 0) throw new RangeError(`The teahouse has no spot "${name}".`);
  return node;
}

function roundOf(name: string): Route {
  const stops = ["upper inner", "aisle", "upper window", "lower window", "aisle", "lower inner"];
  return {
    waypoints: stops.map((stop) => ({
      at: nodeOf(`${name} ${stop}`),
      wait: stop === "aisle" ? 24 : 0,
      facing: 90,
    })),
  };
}

/** A wall through these corners. */
function wall(...corners: readonly (readonly [number, number])[]): { from: Point; to: Point }[] {
  const points = corners.map(([x, y]) => ({ x, y }));
  return points.flatMap((from, index) => points.slice(index + 1, index + 2).map((to) => ({ from, to })));
}

export function house(bookings: Bookings): ReturnType<typeof levelData> {
  return levelData({
    terrain: {
      shape: "waypoints",
      points: SPOTS.map(([, { x, y, z = 0 }]) => ({ x, y, z })),
      links: SPOTS.flatMap(([, { to = [] }], from) => to.map((other) => ({ from, to: nodeOf(other) }))),
      walls: [
        ...wall([6.6, DEPTH], [0, DEPTH], [0, 0], [WIDTH, 0], [WIDTH, DEPTH], [8.4, DEPTH]),
        ...wall([0, 3.4], [6, 3.4]),
        ...wall([9, 3.4], [WIDTH, 3.4]),
      ],
    },
    placements: [
      ...SPOTS.flatMap(([, { has }], at) => (has ? [{ ...has, at }] : [])),
      { kind: "till", at: nodeOf("till"), fields: bookings },
    ],
    routes: { west: roundOf("west"), east: roundOf("east") },
    zones: {
      mats: SPOTS.flatMap(([, { z }], node) => (z ? [node] : [])),
      kitchen: [nodeOf("kitchen 3")],
      "west room": [nodeOf("west aisle")],
      "east room": [nodeOf("east aisle")],
    },
  });
}
