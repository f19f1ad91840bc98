/** Decides what each object of a map is: one of the game's kinds, a wall, a route, a zone, scenery, or nothing. */
import { quoted } from "../problems/level-error.ts";
import type { Problem } from "../problems/problems.ts";
import { keyOf, matchName, mistypedAs, nearest, unknownName } from "../problems/spelling.ts";
import { STOCK_CLASSES } from "../stock-rules.ts";
import { markInWord } from "../wall-names.ts";
import type { MapContext } from "./context.ts";
import { type Blocking, isWall, objectBlocking } from "./ground/blocking.ts";
import type { Unclassified } from "./objects.ts";

type Role = (typeof STOCK_CLASSES)[number] | "entity";

export interface MapObject extends Unclassified {
  readonly role: Role;
  /** Only of a wall. Where its tile has shapes, they count in place of its box. */
  readonly blocking?: Blocking;
}

export interface MapObjects {
  readonly all: readonly MapObject[];
  /** How bad a stray name is. A map that places none of the game's kinds was drawn for some other game. */
  readonly strictness: Problem["severity"];
}

/** What one object's role depends on, of the game and of the other objects. */
interface Surroundings extends Pick<MapContext, "meanings">, Pick<MapObjects, "strictness"> {
  /** Missing if there is no game. */
  readonly kindNames: readonly string[] | undefined;
  /** The names and references of the routes that somebody walks, and the references of linked points. */
  readonly walked: ReadonlySet<string>;
  readonly linked: ReadonlySet<string>;
  readonly toldClasses: Set<string>;
}

export function withRoles(
  objects: readonly Unclassified[],
  hasTiles: boolean,
  context: MapContext,
): MapObjects {
  const { options, meanings } = context;
  const strictness = objects.some(({ kind }) => kind) ? "error" : "warning";
  const surroundings: Surroundings = {
    meanings,
    strictness,
    kindNames: options.kinds && [...options.kinds.keys()],
    walked: walkedRoutes(objects),
    linked: linkedPoints(objects, hasTiles),
    toldClasses: new Set(),
  };
  return { all: objects.map((object) => withRole(object, surroundings)), strictness };
}

function withRole(object: Unclassified, around: Surroundings): MapObject {
  const as = (role: Role): MapObject => ({ ...object, role });
  if (object.kind) return as("entity");
  const stock = matchName(object.class, STOCK_CLASSES);
  if (stock && stock !== "wall") return as(stock);
  const blocking = blockingOf(object, stock === "wall", around);
  if (blocking) return { ...as("wall"), blocking };
  const inert = object.shape === "tile" ? "scenery" : "note";
  if (stock || (object.mark && object.shape !== "point")) return as(inert);
  if (object.class === "" || !around.kindNames) return as(roleByShape(object, around));
  reportClass(object, around.kindNames, around);
  return as(inert);
}

function blockingOf(object: Unclassified, isClassed: boolean, around: Surroundings): Blocking | undefined {
  const { meanings, strictness, kindNames = [] } = around;
  // In a map that was made for the game, names belong to its routes and zones.
  const mayGoByName = object.class === "" && strictness === "warning" && !isWalked(object, around);
  const mark = object.mark ?? (mayGoByName ? markInWord(object.name, "name") : undefined);
  const tile = object.source.tile && meanings.of(object.source.tile);
  const blocking = objectBlocking({ ...object, mark }, tile, isClassed);
  if (!isWall(blocking)) return undefined;
  if (isClassed || object.class === "") return blocking;
  // A misspelt kind whose picture has collision shapes must not pass for a wall.
  if (!object.layer.settings.wall && nearest(object.class, kindNames)?.isSlip) return undefined;
  const meant = mistypedAs(object.class, kindNames);
  if (meant) object.problems.warn("unknown-class", "It is only a wall.", `Did you mean ${quoted(meant)}?`);
  return blocking;
}

/** For an object with no class, or with one that no game is there to know. */
function roleByShape(object: Unclassified, around: Surroundings): Role {
  const { shape, reference, problems } = object;
  if (shape === "polyline") return "route";
  if (shape === "polygon") return isWalked(object, around) ? "route" : "zone";
  if (object.class !== "") return "entity";
  if (shape === "tile") return "scenery";
  if (shape === "rectangle" || shape === "ellipse") return "zone";
  if (around.linked.has(reference)) return "waypoint";
  if (around.strictness === "error")
    problems.warn("no-class", "It has no class, so it is left out.", 'Give it one, or "note".');
  return "note";
}

/** Where it is only a warning, each class is told once. */
function reportClass(object: Unclassified, kindNames: readonly string[], around: Surroundings): void {
  const isSlip = nearest(object.class, kindNames)?.isSlip;
  const severity = isSlip ? "error" : around.strictness;
  // A tileset's classes are for all its users, so a tile may have any, as when it is painted.
  const isFromTile = object.shape === "tile" && !object.source.class;
  if (kindNames.length === 0 || (isFromTile && !isSlip)) return;
  if (severity === "warning" && around.toldClasses.has(object.class)) return;
  around.toldClasses.add(object.class);
  object.problems.add(severity, unknownName("class", object.class, [...kindNames, ...STOCK_CLASSES]).details);
}

function isWalked({ name, reference }: Unclassified, { walked }: Surroundings): boolean {
  return walked.has(keyOf(name)) || walked.has(reference);
}

function walkedRoutes(objects: readonly Unclassified[]): Set<string> {
  const routes = objects.map(({ own, inherited }) => own.route ?? inherited.route);
  return new Set(routes.flatMap((route) => (route && typeof route !== "object" ? keyOf(`${route}`) : [])));
}

/** The points with no class that point at each other. On tiles, mere pairs are the two ends of portals, and no graph. */
function linkedPoints(objects: readonly Unclassified[], hasTiles: boolean): Set<string> {
  const points = objects.filter((object) => object.class === "" && object.shape === "point");
  const partners = new Map(points.map(({ reference }) => [reference, new Set<string>()]));
  for (const { reference, targets } of points) {
    for (const target of targets.filter((each) => partners.has(each))) {
      partners.get(reference)?.add(target);
      partners.get(target)?.add(reference);
    }
  }
  const isPartOfGraph = objects.some((object) => matchName(object.class, ["waypoint", "link"]));
  const arePairs = hasTiles && !isPartOfGraph && [...partners.values()].every(({ size }) => size <= 1);
  return new Set(
    arePairs ? [] : [...partners].flatMap(([reference, { size }]) => (size > 0 ? reference : [])),
  );
}
