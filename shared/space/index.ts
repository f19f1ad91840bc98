/**
 * Navigation: graphs, path searches, sight and sound.
 *
 * A graph is terrain only and never changes, so the tables derived from it are built once, on first use, and
 * shared by all who search it. Whatever changes or is secret (doors, actors) comes with each query. An answer
 * depends on the graph and the query alone, never on what was asked before.
 */
export { type Graph, type Heuristic, linksFrom, type NodeSet, type Position } from "./graph.ts";
export { euclidean, hexSteps, manhattan, octile, zero } from "./heuristics.ts";
export { type FleeOptions, flee } from "./search/flee.ts";
export { reachable } from "./search/flood.ts";
export type { Limits, Path, PathOptions, Seeker } from "./search/path.ts";
export { bestSeeker } from "./search/seekers.ts";
export type { HexData, Point, SquareData, TerrainData, WaypointData } from "./terrain/data.ts";
export type { Ground, Terrain } from "./terrain/terrain.ts";
export { terrainOf } from "./terrain/terrain-of.ts";
