/** The geometry of a level's diagram, as SVG path data in the terrain's units. */
import type { Graph, Ground, Point, Terrain } from "../../../../shared/space/index.ts";

/** With fewer pixels to the cell, nobody can tell a hex from a square. */
const SMALLEST_HEX = 3;
const PARTS_PER_JOIN = 4096;

interface Frame {
  readonly left: number;
  readonly top: number;
  readonly width: number;
  readonly height: number;
}

/** The box round all nodes, with a margin of 1. */
export function frameOf(graph: Graph): Frame {
  const first = graph.size > 0 ? graph.position(0) : { x: 0, y: 0 };
  let [left, top, right, bottom] = [first.x, first.y, first.x, first.y];
  for (let node = 1; node < graph.size; node++) {
    const { x, y } = graph.position(node);
    left = Math.min(left, x);
    top = Math.min(top, y);
    right = Math.max(right, x);
    bottom = Math.max(bottom, y);
  }
  return { left: left - 1, top: top - 1, width: right - left + 2, height: bottom - top + 2 };
}

export function* nodesOf(terrain: Terrain, ground: Ground): Generator<number> {
  for (let node = 0; node < terrain.graph.size; node++) if (terrain.ground(node) === ground) yield node;
}

/** What some nodes cover, at so many pixels to the unit. They come in rising order. */
export function areaOf(terrain: Terrain, nodes: Iterable<number>, scale: number): string {
  const { data } = terrain;
  const isOutlined = data.shape === "waypoints" || (data.shape === "hex" && scale >= SMALLEST_HEX);
  if (!isOutlined) return joined(runsOf(terrain.graph, data.width, nodes));
  return Array.from(nodes, (node) => lineOf(terrain.outline(node), true)).join("");
}

export function lineOf(corners: readonly Point[], isClosed: boolean): string {
  if (corners.length === 0) return "";
  return `M${corners.map(({ x, y }) => `${rounded(x)} ${rounded(y)}`).join(" ")}${isClosed ? "z" : ""}`;
}

/** A rectangle for each run of cells in a row, which keeps the file of a large map small. */
function* runsOf(graph: Graph, width: number, nodes: Iterable<number>): Generator<string> {
  const rectangle = (first: number, last: number): string => {
    const { x, y } = graph.position(first);
    const length = rounded(graph.position(last).x - x + 1);
    return `M${rounded(x - 0.5)} ${rounded(y - 0.5)}h${length}v1h-${length}z`;
  };
  let [first, last] = [-1, -1];
  for (const node of nodes) {
    if (node !== last + 1 || node % width === 0) {
      if (first >= 0) yield rectangle(first, last);
      first = node;
    }
    last = node;
  }
  if (first >= 0) yield rectangle(first, last);
}

/** In batches, since millions of short strings take many times the memory of their text. */
function joined(parts: Iterable<string>): string {
  const batches: string[] = [];
  const batch: string[] = [];
  for (const part of parts) if (batch.push(part) === PARTS_PER_JOIN) batches.push(batch.splice(0).join(""));
  return [...batches, ...batch].join("");
}

function rounded(length: number): number {
  return Math.round(length * 100) / 100;
}
