import type { Terrain } from "../space/index.ts";
import { OFF_BOARD } from "./frame.ts";

/** How traces and the inspector name a node: by column and row, or for a waypoint by its position. */
export function placeInWords({ data, graph }: Terrain, node: number): string {
  if (node === OFF_BOARD) return "no place";
  if (data.shape !== "waypoints") return `${node % data.width},${Math.floor(node / data.width)}`;
  const { x, y } = graph.position(node);
  return [x, y].map((value) => Number(value.toFixed(1))).join();
}
