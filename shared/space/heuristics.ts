import type { Graph, Heuristic, Position } from "./graph.ts";

// Math.hypot is avoided throughout: engines round it differently, and a replay must not depend on the engine.

const ROOT_THREE = 1.7320508075688772;

/** Exact on an open square grid with 4 directions. Too high with 8. */
export const manhattan: Heuristic = (from, to) => Math.abs(from.x - to.x) + Math.abs(from.y - to.y);

/** Exact on an open square grid with 8 directions. */
export const octile: Heuristic = (from, to) => {
  const across = Math.abs(from.x - to.x);
  const down = Math.abs(from.y - to.y);
  return across > down ? across + (Math.SQRT2 - 1) * down : down + (Math.SQRT2 - 1) * across;
};

/** The straight line, height included. */
export const euclidean: Heuristic = (from, to) => {
  const across = from.x - to.x;
  const down = from.y - to.y;
  const up = from.z - to.z;
  return Math.sqrt(across * across + down * down + up * up);
};

/** The straight line between two nodes, height included. */
export function distance(graph: Graph, from: number, to: number): number {
  return euclidean(graph.position(from), graph.position(to));
}

/** The straight line as seen from above. */
export function flatDistance(from: Pick<Position, "x" | "y">, to: Pick<Position, "x" | "y">): number {
  const across = from.x - to.x;
  const down = from.y - to.y;
  return Math.sqrt(across * across + down * down);
}

/** Turns A* into Dijkstra's search. */
export const zero: Heuristic = () => 0;

/** Exact on an open hex grid of the given orientation. */
export function hexSteps(orientation: "pointy" | "flat"): Heuristic {
  return orientation === "pointy"
    ? (from, to) => stepsOverLines(Math.abs(from.x - to.x), Math.abs(from.y - to.y))
    : (from, to) => stepsOverLines(Math.abs(from.y - to.y), Math.abs(from.x - to.x));
}

/** Each line of hexes that is crossed takes one step, and gives half a step along the line for free. */
function stepsOverLines(along: number, across: number): number {
  const halfLines = across / ROOT_THREE;
  return Math.max(2 * halfLines, along + halfLines);
}

export function scaled(heuristic: Heuristic, factor: number): Heuristic {
  return factor === 1 ? heuristic : (from, to) => heuristic(from, to) * factor;
}
