/** Facings are whole degrees, clockwise on the screen: 0 is east and 90 is south. */
import { checkNode, type Graph } from "./graph.ts";

export function normalFacing(degrees: number): number {
  if (!Number.isFinite(degrees)) throw new RangeError(`${degrees} is not a facing.`);
  return ((Math.round(degrees) % 360) + 360) % 360;
}

/** The facing that looks from one node at another. */
export function bearing(graph: Graph, from: number, to: number): number {
  checkNode(graph, from, "The start");
  checkNode(graph, to, "The end");
  const a = graph.position(from);
  const b = graph.position(to);
  return normalFacing((Math.atan2(b.y - a.y, b.x - a.x) * 180) / Math.PI);
}

/** The shorter turn from one facing to another: above -180, up to 180, and positive if clockwise. */
export function turnBetween(from: number, to: number): number {
  return 180 - normalFacing(180 - (to - from));
}
