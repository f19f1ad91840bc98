/** The checks on a level that has been parsed. Each check takes time in proportion to the level. */

import type { Terrain } from "../../../../shared/space/index.ts";
import { sharedTerrain } from "../../../../shared/space/terrain/terrain-of.ts";
import type { Game } from "../../engine/definition/game.ts";
import type { Level, Placement } from "../../engine/definition/level.ts";
import { furnished, seatSides } from "../../engine/setup.ts";
import { EntityStore } from "../../engine/world/entity-store.ts";
import { ImaginedState } from "../../engine/world/imagined-state.ts";
import { newEntity } from "../../engine/world/new-entity.ts";
import { Rules } from "../../engine/world/rules.ts";
import type { ParsedLevel } from "../parsed-level.ts";
import { describe, type Fault, quoted } from "../problems/level-error.ts";
import type { Problems } from "../problems/problems.ts";
import { unknownName } from "../problems/spelling.ts";
import { checkGround } from "./check-ground.ts";
import { checkReach, type Placed } from "./check-reach.ts";
import { barredGround, checkRoutes, groundFault, type ProblemsAt } from "./check-routes.ts";
import { checkSurfaces } from "./check-surfaces.ts";
import { implausibleWalls } from "./check-walls.ts";
import { Ways } from "./ways.ts";

const ONTO_FLOOR = "Move it onto a floor.";

/** Without a game, it is not known what needs a floor, or who must get where. */
export function checkLevel(parsed: ParsedLevel, game: Game | undefined, problems: Problems): void {
  const { level, cells, places } = parsed;
  const terrain = terrainFor(level, game, problems);
  if (!terrain) return;
  const wallFault = implausibleWalls(parsed);
  if (wallFault) problems.add("warning", wallFault);
  const problemsAt: ProblemsAt = (culprit, node) => {
    const object = "kind" in culprit ? culprit.kind : undefined;
    return problems.at({ object, ...places.get(culprit), cell: cells.cellOf(node) });
  };
  const standing = level.placements.filter((placement) => {
    const here = problemsAt(placement, placement.at);
    const kind = game?.kinds.get(placement.kind);
    if (game && !kind) here.add("error", unknownName("kind", placement.kind, game.kinds.keys()).details);
    const fault = groundFault(terrain, placement.at);
    if (fault)
      here.add(game ? "error" : "warning", {
        code: fault.code,
        fault: `It is ${fault.where}.`,
        remedy: ONTO_FLOOR,
      });
    return kind && !fault;
  });
  const placed = game ? entitiesOf(game, level, standing) : [];
  const ways = new Ways(terrain, obstaclesAmong(placed), game?.kinds);
  checkRoutes(level, ways, problemsAt);
  if (!game) return;
  checkCrowding(placed, problemsAt);
  checkFooting(standing, ways, problemsAt);
  checkReach(placed, ways, problemsAt);
  checkStarts(game, level, wallFault?.code === "all-walls" ? wallFault : undefined, problems);
}

function terrainFor(level: Level, game: Game | undefined, problems: Problems): Terrain | undefined {
  try {
    const terrain = sharedTerrain(level.terrain);
    if (game) checkGround(terrain, game, problems);
    if (game) checkSurfaces(level.terrain, game, problems);
    return terrain;
  } catch (error) {
    if (!(error instanceof RangeError)) throw error;
    problems.error("bad-terrain", error.message, "Correct it.");
    return undefined;
  }
}

/** As the match would begin with them, since whether one bars the way can depend on its fields. */
function entitiesOf(game: Game, level: Level, placements: readonly Placement[]): Placed[] {
  const rules = new Rules(game, level, () => undefined);
  const store = new EntityStore();
  const ids = placements.map((placement, index) => {
    const entity = newEntity(`${placement.kind}@${index}`, rules.kind(placement.kind), placement);
    store.set(entity.id, entity);
    return entity.id;
  });
  const { world } = new ImaginedState(rules, store, {
    turn: 1,
    tick: 0,
    time: 0,
    seats: [],
    sides: [],
    current: [],
  });
  return placements.flatMap((placement, index) => {
    const entity = world.find(ids[index] ?? "");
    return entity ? [{ placement, entity }] : [];
  });
}

/** The nodes of what blocks for good, as far as a level can tell: a crate or a locked door, but no shut one. */
function obstaclesAmong(placed: readonly Placed[]): Set<number> {
  const obstacles = placed.filter(({ entity, placement }) => {
    const isFixed = entity.kind.fields.size === 0 || placement.fields?.locked === true;
    return entity.blocks && !entity.kind.isActor && isFixed;
  });
  return new Set(obstacles.map(({ placement }) => placement.at));
}

function checkFooting(placements: readonly Placement[], ways: Ways, problemsAt: ProblemsAt): void {
  for (const placement of placements) {
    const where = barredGround(ways, placement.kind, placement.at);
    if (where !== undefined)
      problemsAt(placement, placement.at).error(
        "barred-ground",
        `It is ${where}.`,
        "Move it, or give its cell another surface.",
      );
  }
}

function checkCrowding(placed: readonly Placed[], problemsAt: ProblemsAt): void {
  const occupants = new Map<number, string>();
  for (const { placement } of placed.filter(({ entity }) => entity.blocks)) {
    const other = occupants.get(placement.at);
    occupants.set(placement.at, placement.kind);
    if (other)
      problemsAt(placement, placement.at).error(
        "shared-cell",
        `It shares its cell with a ${other}.`,
        "Move or remove one of them.",
      );
  }
}

/** A server that stops shows no warnings, so `allWalls` is told again where it is the likely cause. */
function checkStarts(game: Game, level: Level, allWalls: Fault | undefined, problems: Problems): void {
  const { title, minPlayers } = game.info;
  const players = [...game.kinds.values()].flatMap(({ player, name }) => (player ? [name] : []));
  const remedy = `Place more: ${players.join(" or ")}.`;
  const unplayable = `${title} cannot be played on the level ${quoted(level.name)}.`;
  if (level.placements.length === 0 && !game.hooks.furnish && !game.seats) {
    problems.error(
      "too-few-starts",
      `${unplayable} It has terrain only, and the game has no \`furnish\`.`,
      remedy,
    );
    return;
  }
  try {
    const seats = seatSides(game, furnished(game, level, "trial")).length;
    const placed = [...new Set(level.placements.map(({ kind }) => quoted(kind)))].join(", ");
    const orEmpty =
      seats === 0 && placed && game.hooks.furnish
        ? ` Or remove its ${placed}, and the game furnishes it.`
        : "";
    if (seats < minPlayers)
      problems.error(
        "too-few-starts",
        `${unplayable} It has starts for ${seats} of the ${minPlayers} that must play.`,
        remedy + orEmpty,
      );
  } catch (error) {
    const cause = error instanceof Error ? error.message : String(error);
    const moreFloor = allWalls ? describe(allWalls) : "Give it more floor, or place things yourself.";
    problems.error("unplayable", `${unplayable} ${cause}`, moreFloor);
  }
}
