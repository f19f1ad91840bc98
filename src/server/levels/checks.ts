/** What can be wrong with a level that reads well. Each check takes time in proportion to the level. */
import { StaticDisjointSet } from "mnemonist";
import { type Graph, isBarred, linksFrom, type NodeSet, type Terrain } from "../../../shared/space/index.ts";
import type { Entity } from "../engine/entity.ts";
import type { Game } from "../engine/game.ts";
import { type Level, newEntity, type Placement, type Route } from "../engine/level.ts";
import { Rules, sharedTerrain } from "../engine/rules.ts";
import { Scene } from "../engine/scene.ts";
import { furnished, seatSides } from "../engine/setup.ts";
import { Stage } from "../engine/stage.ts";
import { quoted } from "./level-error.ts";
import { unknown } from "./names.ts";
import type { Problems } from "./problems.ts";
import type { Reading } from "./reading.ts";

/** The problems of a placement or a route, at one of its nodes. */
type Blame = (culprit: Placement | Route, node: number) => Problems;

interface Placed {
  readonly placement: Placement;
  readonly entity: Entity;
}

const ONTO_FLOOR = "Move it onto a floor.";

/** Without a game, it is not known what needs a floor, or who must get where. */
export function checkLevel(
  { level, cells, places }: Reading,
  game: Game | undefined,
  problems: Problems,
): void {
  const terrain = terrainFor(level, problems);
  if (!terrain) return;
  const blame: Blame = (culprit, node) => {
    const object = "kind" in culprit ? culprit.kind : undefined;
    return problems.at({ object, ...places.get(culprit), cell: cells.cellOf(node) });
  };
  const standing = level.placements.filter((placement) => {
    const here = blame(placement, placement.at);
    const kind = game?.kinds.get(placement.kind);
    if (game && !kind) here.add("error", unknown("kind", placement.kind, game.kinds.keys()).details);
    const fault = groundFault(terrain, placement.at);
    if (fault)
      here.add(game ? "error" : "warning", {
        code: fault.code,
        fault: `It is ${fault.where}.`,
        remedy: ONTO_FLOOR,
      });
    return kind && !fault;
  });
  checkRoutes(level, terrain, blame);
  if (!game) return;
  const placed = entitiesOf(game, level, standing);
  checkCrowding(placed, blame);
  checkReach(placed, terrain.graph, blame);
  checkStarts(game, level, problems);
}

function terrainFor(level: Level, problems: Problems): Terrain | undefined {
  try {
    return sharedTerrain(level.terrain);
  } catch (error) {
    if (!(error instanceof RangeError)) throw error;
    problems.error("bad-terrain", error.message, "Correct it.");
    return undefined;
  }
}

function groundFault(terrain: Terrain, node: number): { code: string; where: string } | undefined {
  const ground = terrain.ground(node);
  if (ground === "floor") return undefined;
  return ground === "wall"
    ? { code: "in-wall", where: "in a wall" }
    : { code: "in-void", where: "where there is no tile" };
}

/** A route that nobody walks is no more than a line, and its faults are warnings. */
function checkRoutes({ placements, routes }: Level, terrain: Terrain, blame: Blame): void {
  const walkers = placements.filter(({ route }) => route !== undefined);
  if (walkers.length === 0 && Object.keys(routes).length === 0) return;
  const regions = regionsOf(terrain.graph);
  const isFloor = (node: number): boolean => terrain.ground(node) === "floor";
  const areCutOff = (a: number, b: number): boolean => isFloor(a) && isFloor(b) && !regions.connected(a, b);
  const names = Object.keys(routes);
  const walked = new Set(walkers.map(({ route }) => route));

  for (const [name, route] of Object.entries(routes)) {
    const severity = walked.has(name) ? "error" : "warning";
    for (const [index, { at }] of route.waypoints.entries()) {
      const before = route.waypoints[index - 1]?.at ?? at;
      const where =
        groundFault(terrain, at)?.where ??
        (areCutOff(before, at) ? "cut off from the one before" : undefined);
      if (where === undefined) continue;
      const fault = `Corner ${index + 1} of the route ${quoted(name)} is ${where}.`;
      blame(route, at).add(severity, {
        code: "broken-route",
        fault,
        remedy: "Move it to a floor that can be walked to.",
      });
    }
  }
  for (const walker of walkers) {
    const { route: name = "", at } = walker;
    const [first] = Object.hasOwn(routes, name) ? (routes[name]?.waypoints ?? []) : [];
    if (!first) blame(walker, at).add("error", unknown("route", name, names).details);
    else if (areCutOff(at, first.at)) {
      blame(walker, at).error(
        "broken-route",
        `It is cut off from its route ${quoted(name)}.`,
        "Move it there, or open a way.",
      );
    }
  }
}

function regionsOf(graph: Graph): StaticDisjointSet {
  const regions = new StaticDisjointSet(graph.size);
  const [nodes, costs] = [new Int32Array(graph.maxDegree), new Float64Array(graph.maxDegree)];
  for (let node = 0; node < graph.size; node++) {
    const count = graph.neighbours(node, nodes, costs);
    for (let link = 0; link < count; link++) regions.union(node, nodes[link] ?? node);
  }
  return regions;
}

/** As the match would begin with them, since whether one bars the way can depend on its fields. */
function entitiesOf(game: Game, level: Level, placements: readonly Placement[]): Placed[] {
  const rules = new Rules(game, level, () => undefined);
  const scene = new Scene();
  const ids = placements.map((placement, index) => {
    const entity = newEntity(rules.kind(placement.kind), placement, scene, index);
    scene.set(entity.id, entity);
    return entity.id;
  });
  const { world } = new Stage(rules, scene, { turn: 1, tick: 0, time: 0, seats: [] });
  return placements.flatMap((placement, index) => {
    const entity = world.find(ids[index] ?? "");
    return entity ? [{ placement, entity }] : [];
  });
}

function checkCrowding(placed: readonly Placed[], blame: Blame): void {
  const occupants = new Map<number, string>();
  for (const { placement } of placed.filter(({ entity }) => entity.blocks)) {
    const other = occupants.get(placement.at);
    occupants.set(placement.at, placement.kind);
    if (other)
      blame(placement, placement.at).error(
        "shared-cell",
        `It shares its cell with a ${other}.`,
        "Move or remove one of them.",
      );
  }
}

/**
 * A thing that lies open on the floor is there to be walked to: loot, an exit, a beacon. Some player's actor must be
 * able to. A way past a lock or a fixed obstacle may take a special move, so to need one is only worth a warning.
 */
function checkReach(placed: readonly Placed[], graph: Graph, blame: Blame): void {
  const starts = placed.filter(({ entity }) => entity.kind.player).map(({ placement }) => placement.at);
  const goals = placed.filter(({ entity }) => !entity.kind.isActor && !entity.blocks && entity.side === null);
  if (starts.length === 0 || goals.length === 0) return;
  const obstacles = placed.filter(({ entity, placement }) => {
    const isFixed = entity.kind.fields.size === 0 || placement.fields?.locked === true;
    return entity.blocks && !entity.kind.isActor && isFixed;
  });
  const anyhow = spread(graph, starts, new Set());
  const onFoot =
    obstacles.length === 0
      ? anyhow
      : spread(graph, starts, new Set(obstacles.map(({ placement }) => placement.at)));
  for (const { placement, entity } of goals) {
    const { at } = placement;
    if (!anyhow[at]) {
      const remedy = "Open a way to it through the walls, or move it.";
      blame(placement, at).add(entity.kind.known ? "error" : "warning", {
        code: "unreachable",
        fault: "No player can reach it.",
        remedy,
      });
    } else if (![at, ...linksFrom(graph, at).keys()].some((node) => onFoot[node])) {
      blame(placement, at).warn(
        "obstructed",
        "Every way to it is barred by a lock or an obstacle.",
        "Clear one, unless a leap or the like is meant.",
      );
    }
  }
}

/** 1 for each node that can be walked to from any of the starts. */
function spread(graph: Graph, starts: readonly number[], blocked: NodeSet): Uint8Array {
  const reached = new Uint8Array(graph.size);
  const [nodes, costs] = [new Int32Array(graph.maxDegree), new Float64Array(graph.maxDegree)];
  const pending = [...starts];
  for (const start of starts) reached[start] = 1;
  for (let node = pending.pop(); node !== undefined; node = pending.pop()) {
    const count = graph.neighbours(node, nodes, costs);
    for (let link = 0; link < count; link++) {
      const next = nodes[link] ?? node;
      if (reached[next] || isBarred(graph, node, next, blocked)) continue;
      reached[next] = 1;
      pending.push(next);
    }
  }
  return reached;
}

function checkStarts(game: Game, level: Level, problems: Problems): void {
  const { title, minPlayers } = game.info;
  const players = [...game.kinds.values()].flatMap(({ player, name }) => (player ? [name] : []));
  const remedy = `Place more: ${players.join(" or ")}.`;
  const unplayable = `${title} cannot be played on the level ${quoted(level.name)}.`;
  if (level.placements.length === 0 && !game.hooks.furnish) {
    problems.error(
      "too-few-starts",
      `${unplayable} It has terrain only, and the game has no \`furnish\`.`,
      remedy,
    );
    return;
  }
  try {
    const seats = seatSides(game, furnished(game, level, "trial")).length;
    if (seats < minPlayers)
      problems.error(
        "too-few-starts",
        `${unplayable} It has starts for ${seats} of the ${minPlayers} that must play.`,
        remedy,
      );
  } catch (error) {
    const cause = error instanceof Error ? error.message : String(error);
    problems.error("unplayable", `${unplayable} ${cause}`, "Give it more floor, or place things yourself.");
  }
}
