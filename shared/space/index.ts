/**
 * Navigation: graphs, path searches, sight and sound.
 *
 * A graph is terrain only and never changes, so the tables derived from it are built once, on first use, and
 * shared by all who search it. Whatever changes or is secret (doors, actors) comes with each query. An answer
 * depends on the graph and the query alone, never on what was asked before.
 */

export { type Crossing, crossings, pointOnArc } from "./arc.ts";
export { bearing, normalFacing, turnBetween } from "./facing.ts";
export { type Advice, Follower, type FollowerOptions, type Trip } from "./follower.ts";
export { type Graph, type Heuristic, linksFrom, type NodeSet, type Position } from "./graph.ts";
export { type ObjectGraph, type ObjectReader, objectGraph } from "./graphs/object-graph.ts";
export { distance, euclidean, hexSteps, manhattan, octile, zero } from "./heuristics.ts";
export { isBarred } from "./search/barrier.ts";
export { type FleeOptions, flee } from "./search/flee.ts";
export { reachable } from "./search/flood.ts";
export { type FlowField, type FlowOptions, flowField } from "./search/flow-field.ts";
export type { Limits, Path, PathOptions, Seeker } from "./search/path.ts";
export { aStar, bestSeeker, dijkstra, jpsPlus } from "./search/seekers.ts";
export { type SearchStatus, SteppedSearch } from "./search/stepped-search.ts";
export { type Costs, graphFor } from "./terrain/costs.ts";
export type { HexData, Point, SquareData, TerrainData, WaypointData } from "./terrain/data.ts";
export { floorsOf } from "./terrain/floors.ts";
export { type Exit, exitsFrom, surfaceAt } from "./terrain/surfaces.ts";
export type { Ground, Terrain } from "./terrain/terrain.ts";
export { terrainOf } from "./terrain/terrain-of.ts";
export { isInside, nodesNear } from "./vicinity.ts";
