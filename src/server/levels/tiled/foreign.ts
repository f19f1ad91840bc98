/** Games share words, so a map that was drawn for another may well have a layer "doors" or a class "exit". */
import type { Kind } from "../../engine/definition/kind.ts";
import type { FirstReading } from "../parsed-level.ts";
import { type Fault, quoted } from "../problems/level-error.ts";
import { nearest } from "../problems/spelling.ts";
import { traitNames } from "../properties.ts";
import { classOf } from "./file/documents.ts";
import type { MapObject } from "./roles.ts";

type Kinds = ReadonlyMap<string, Kind>;

/** The warning for a map whose matches with the game's kinds are all chance, if it is one. */
export function foreignFault(
  objects: readonly MapObject[],
  { placements, hasErrors }: FirstReading,
  kinds: Kinds,
): Fault | undefined {
  const placed = [...new Set(placements.map(({ kind }) => kind))];
  const hasStart = placed.some((name) => kinds.get(name)?.player);
  const claims = objects.flatMap((object) => claimOf(object, kinds) ?? []);
  const isStrange = objects.some((object) => isNothingLike(object, kinds));
  if (claims.some(({ kind }) => kind.player)) return undefined;
  // A start that was told from a name alone counts, unless the map cannot be read as this game's.
  if (hasStart && !(hasErrors && isStrange && claims.length === 0)) return undefined;
  // Any game has regions, such as a camera's bounds. A piece that is placed outright is a sign of this one.
  if (!isStrange && claims.some(({ isArea }) => !isArea)) return undefined;

  const starts = [...kinds.values()].flatMap(({ player, name }) => (player ? name : []));
  const unused =
    placed.length > 0 ? ` What it calls ${placed.map(quoted).join(" and ")} is not in play.` : "";
  return {
    code: "foreign-map",
    fault: `The map is taken for another game's, and furnished.${unused}`,
    remedy: `If it is meant for this game, place a start with the class ${starts.join(" or ")}.`,
  };
}

/** The kind that an object says outright it is of, typos and all. */
function claimOf({ source, shape }: MapObject, kinds: Kinds): { kind: Kind; isArea: boolean } | undefined {
  const written = source.class || classOf(source.tile?.own ?? {});
  const guess = written === "" ? undefined : nearest(written, [...kinds.keys()]);
  const kind = guess?.isSlip ? kinds.get(guess.name) : undefined;
  return kind && { kind, isArea: shape === "rectangle" || shape === "ellipse" };
}

/** Whether it has a class, or as an entity a property, that is not even a typo of the game's. */
function isNothingLike({ kind, role, class: name, own }: MapObject, kinds: Kinds): boolean {
  if (kind) return Object.keys(own).some((property) => !nearest(property, traitNames(kind))?.isSlip);
  const isUnused = role === "note" || role === "scenery";
  return isUnused && name !== "" && !nearest(name, [role, ...kinds.keys()])?.isSlip;
}
