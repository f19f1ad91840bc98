/** Decides what each object of a map is: one of the game's kinds, a wall, a route, a zone, scenery, or nothing. */
import { quoted } from "../problems/level-error.ts";
import type { Problem } from "../problems/problems.ts";
import { keyOf, matchName, mistypedAs, nearest, unknownName } from "../problems/spelling.ts";
import type { ReadOptions } from "../read-options.ts";
import { STOCK_CLASSES } from "../stock-rules.ts";
import type { Blocking, TileMeanings } from "./ground/tile-meanings.ts";
import type { Unclassified } from "./objects.ts";

type Role = (typeof STOCK_CLASSES)[number] | "entity";

export interface MapObject extends Unclassified {
  readonly role: Role;
  /** How it blocks, if it is a wall. Where its tile has shapes, they count in place of its box. */
  readonly wall?: Pick<Blocking, "rule" | "shapes"> | undefined;
}

export interface MapObjects {
  readonly all: readonly MapObject[];
  /** How bad a stray name is. A map that places none of the game's kinds was drawn for some other game. */
  readonly strictness: Problem["severity"];
}

export function withRoles(
  objects: readonly Unclassified[],
  kinds: ReadOptions["kinds"],
  meanings: TileMeanings,
): MapObjects {
  const kindNames = [...(kinds?.keys() ?? [])];
  const strictness = objects.some(({ kind }) => kind) ? "error" : "warning";
  const walked = walkedRoutes(objects);
  const linked = linkedPoints(objects.filter((object) => object.class === "" && object.shape === "point"));

  const ofUnknownClass = (object: Unclassified): Role => {
    const isSlip = nearest(object.class, kindNames)?.isSlip;
    // A tileset's classes are for all its users, so a tile may have any, as when it is painted.
    const isFromTile = object.shape === "tile" && !object.source.class;
    if (kindNames.length > 0 && (isSlip || !isFromTile)) {
      const { details } = unknownName("class", object.class, [...kindNames, ...STOCK_CLASSES]);
      object.problems.add(isSlip ? "error" : strictness, details);
    }
    return object.shape === "tile" ? "scenery" : "note";
  };

  const byShape = ({ shape, name, reference, problems, ...object }: Unclassified): Role => {
    if (shape === "polyline") return "route";
    if (shape === "polygon") return walked.has(keyOf(name)) || walked.has(reference) ? "route" : "zone";
    if (object.class !== "") return "entity";
    if (shape === "tile") return "scenery";
    if (shape === "rectangle" || shape === "ellipse") return "zone";
    if (linked.has(reference)) return "waypoint";
    if (strictness === "error")
      problems.warn("no-class", "It has no class, so it is left out.", 'Give it one, or "note".');
    return "note";
  };

  const classified = (object: Unclassified): Pick<MapObject, "role" | "wall"> => {
    if (object.kind) return { role: "entity" };
    const stock = matchName(object.class, STOCK_CLASSES);
    if (stock && stock !== "wall" && stock !== "scenery") return { role: stock };
    const wall = wallOf(object, stock === "wall", meanings);
    const isOnWallLayer = object.layer.settings.wall === true;
    // Elsewhere, a misspelt kind whose picture has collision shapes must not pass for a wall.
    if (wall && (stock || isOnWallLayer || !nearest(object.class, kindNames)?.isSlip)) {
      const meant = stock ? undefined : mistypedAs(object.class, kindNames);
      if (meant)
        object.problems.warn("unknown-class", "It is only a wall.", `Did you mean ${quoted(meant)}?`);
      return { role: "wall", wall };
    }
    if (stock || (object.mark && object.shape !== "point"))
      return { role: object.shape === "tile" ? "scenery" : "note" };
    return { role: object.class !== "" && kinds ? ofUnknownClass(object) : byShape(object) };
  };
  return { all: objects.map((object) => ({ ...object, ...classified(object) })), strictness };
}

/** What an object says of itself counts first, then its tile, and then its layer. */
function wallOf(object: Unclassified, isClassed: boolean, meanings: TileMeanings): MapObject["wall"] {
  const { mark, shape, layer, source } = object;
  if (mark?.isWall === false || (!isClassed && (shape === "point" || shape === "text"))) return undefined;
  const ofLayer = { rule: layer.settings.wall ? layer.settings.reason : undefined, shapes: [] };
  const { rule, shapes } = source.tile ? meanings.blockingOf(source.tile, layer) : ofLayer;
  if (rule !== undefined || shapes.length > 0) return { rule, shapes };
  if (isClassed) return { rule: `its objects' class "wall"`, shapes };
  return mark && layer.settings.wall !== false ? { rule: `its objects' ${mark.by}`, shapes } : undefined;
}

function walkedRoutes(objects: readonly Unclassified[]): Set<string> {
  const routes = objects.map(({ own, inherited }) => own.route ?? inherited.route);
  return new Set(routes.flatMap((route) => (route && typeof route !== "object" ? keyOf(`${route}`) : [])));
}

function linkedPoints(points: readonly Unclassified[]): Set<string> {
  const references = new Set(points.map(({ reference }) => reference));
  return new Set(
    points.flatMap(({ reference, targets }) =>
      targets.filter((target) => references.has(target)).flatMap((target) => [reference, target]),
    ),
  );
}
