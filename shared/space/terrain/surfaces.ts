/** Named ground and kinds of link. They mean nothing to a terrain's own graph, its sight or its sound. */
import { checkList, checkNode, checkObject, linksFrom, shown } from "../graph.ts";
import { distance } from "../heuristics.ts";
import type { TerrainData, WaypointData } from "./data.ts";
import type { Terrain } from "./terrain.ts";

/** One way out of a node. */
export interface Exit {
  readonly to: number;
  /** Undefined on a grid, and for a link that has none. */
  readonly kind: string | undefined;
  /** On the terrain's own graph. */
  readonly cost: number;
}

/** The names that a terrain uses. */
export interface GroundNames {
  readonly surfaces: ReadonlySet<string>;
  readonly linkKinds: ReadonlySet<string>;
}

const exits = new WeakMap<Terrain, readonly (readonly Exit[])[]>();
const names = new WeakMap<TerrainData, GroundNames>();

/** The name of a node's ground. Undefined for plain floor, a wall or void. */
export function surfaceAt(terrain: Terrain, node: number): string | undefined {
  const { data, graph } = terrain;
  checkNode(graph, node, "The node");
  if (terrain.ground(node) !== "floor" || namesIn(data).surfaces.size === 0) return undefined;
  return (data.shape === "waypoints" ? data.points[node]?.surface : data.surfaces?.[node]) ?? undefined;
}

/** Every link that leaves a node. Unlike `linksFrom`, it lists each of several that lead to the same neighbour. */
export function exitsFrom(terrain: Terrain, node: number): readonly Exit[] {
  const { data, graph } = terrain;
  checkNode(graph, node, "The node");
  if (data.shape !== "waypoints")
    return [...linksFrom(graph, node)].map(([to, cost]) => ({ to, kind: undefined, cost }));
  const table = exits.get(terrain) ?? listExits(terrain, data);
  exits.set(terrain, table);
  return table[node] ?? [];
}

/** Frozen, since all matches on a level are handed the same lists. */
function listExits({ graph }: Terrain, data: WaypointData): (readonly Exit[])[] {
  namesIn(data);
  const table = data.points.map((): Exit[] => []);
  const add = (from: number, to: number, { kind, cost }: WaypointData["links"][number]): void => {
    if (graph.weight(from) === Infinity || graph.weight(to) === Infinity || cost === Infinity) return;
    table[from]?.push(
      Object.freeze({ to, kind, cost: cost ?? distance(graph, from, to) * graph.weight(to) }),
    );
  };
  for (const link of data.links) {
    add(link.from, link.to, link);
    if (!link.oneWay) add(link.to, link.from, link);
  }
  return table.map((list) => Object.freeze(list));
}

/**
 * This is also where the names are checked, and not in `terrainOf`: data that nobody asks for names may hold anything
 * of its author's own under these keys.
 */
export function namesIn(data: TerrainData): GroundNames {
  const found = names.get(data) ?? collectNames(data);
  names.set(data, found);
  return found;
}

function collectNames(data: TerrainData): GroundNames {
  checkObject(data, "A terrain");
  if (data.shape === "waypoints") {
    checkList(data.points, '"points"');
    checkList(data.links, '"links"');
    return {
      surfaces: distinct(data.points, (point) => point?.surface, "The surface of point"),
      linkKinds: distinct(data.links, (link) => link?.kind, "The kind of link"),
    };
  }
  const { surfaces = [], width, height } = data;
  checkList(surfaces, '"surfaces"');
  if (data.surfaces && surfaces.length !== width * height)
    throw new RangeError(`The grid has ${width * height} cells, but ${surfaces.length} surfaces.`);
  return {
    surfaces: distinct(surfaces, (name) => name ?? undefined, "The surface of cell"),
    linkKinds: new Set(),
  };
}

function distinct<Item>(items: readonly Item[], nameOf: (item: Item) => unknown, role: string): Set<string> {
  const found = new Set<string>();
  items.forEach((item, index) => {
    const name = nameOf(item);
    if (name === undefined) return;
    if (typeof name !== "string" || name === "")
      throw new RangeError(`${role} ${index} must be a name, but is ${shown(name)}.`);
    found.add(name);
  });
  return found;
}
