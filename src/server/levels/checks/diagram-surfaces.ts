import type { TerrainData } from "../../../../shared/space/index.ts";
import { readableNames } from "../surfaces.ts";

export interface DrawnSurface {
  readonly name: string;
  readonly colour: string;
  /** In rising order. Walls can be among them. */
  readonly nodes: readonly number[];
}

/** For the surfaces that no game has declared. */
const SPARE_COLOURS = ["#a39468", "#7d6f94", "#6c8a5e", "#3f6c9e", "#a8705e", "#5e9a9a"];

export function surfacesOf(data: TerrainData): DrawnSurface[] {
  const nodesByName = new Map(
    [...(readableNames(data)?.surfaces ?? [])].map((name): [string, number[]] => [name, []]),
  );
  if (nodesByName.size === 0) return [];
  const names =
    data.shape === "waypoints" ? data.points.map(({ surface }) => surface) : (data.surfaces ?? []);
  for (const [node, name] of names.entries()) {
    const isVoid = data.shape !== "waypoints" && data.cells[node] === " ";
    if (name && !isVoid) nodesByName.get(name)?.push(node);
  }
  const declared = new Map(data.legend?.surfaces.map(({ name, colour }) => [name, colour]));
  return [...nodesByName].map(([name, nodes], index) => {
    const colour = declared.get(name) ?? SPARE_COLOURS[index % SPARE_COLOURS.length] ?? "";
    return { name, colour, nodes };
  });
}
