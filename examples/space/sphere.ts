import type { Graph, Position } from "takeback/space";

/** The way along the surface between two points of a sphere of radius 1. */
function greatCircle(from: Position, to: Position): number {
  const chord = Math.sqrt((from.x - to.x) ** 2 + (from.y - to.y) ** 2 + (from.z - to.z) ** 2);
  return 2 * Math.asin(Math.min(1, chord / 2));
}

/** A globe of `rings` circles of latitude with `sectors` nodes each. Node 0 is near the north pole. */
export function sphere(rings: number, sectors: number, isSea: (node: number) => boolean): Graph {
  const position = (node: number): Position => {
    const fromPole = (Math.PI * (Math.floor(node / sectors) + 0.5)) / rings;
    const longitude = (2 * Math.PI * (node % sectors)) / sectors;
    const radius = Math.sin(fromPole);
    return { x: radius * Math.cos(longitude), y: radius * Math.sin(longitude), z: Math.cos(fromPole) };
  };

  const adjacent = (node: number): number[] => {
    const turned = (by: number): number => node - (node % sectors) + ((node + by) % sectors);
    const overPole = turned(Math.floor(sectors / 2));
    const north = node < sectors ? overPole : node - sectors;
    const south = node >= (rings - 1) * sectors ? overPole : node + sectors;
    return [turned(1), turned(sectors - 1), north, south];
  };

  return {
    size: rings * sectors,
    maxDegree: 4,
    heuristic: greatCircle,
    position,
    weight: (node) => (isSea(node) ? Infinity : 1),
    neighbours(node, nodes, costs) {
      if (isSea(node)) return 0;
      let count = 0;
      for (const next of adjacent(node)) {
        if (isSea(next)) continue;
        nodes[count] = next;
        costs[count++] = greatCircle(position(node), position(next));
      }
      return count;
    },
  };
}
