/** Games share words, so a map that was drawn for another may well have a layer "doors" or a class "exit". */
import type { Kind } from "../../engine/definition/kind.ts";
import { nearest } from "../problems/spelling.ts";
import { traitNames } from "../properties.ts";
import { classOf } from "./file/documents.ts";
import type { MapObject } from "./roles.ts";

/**
 * Whether a map's matches with the game's kinds may all be chance. They may if no object says outright that it is of a
 * kind, or if the map also has classes or properties that are nothing like the game's.
 */
export function mayBeForeign(objects: readonly MapObject[], kinds: ReadonlyMap<string, Kind>): boolean {
  const kindNames = [...kinds.keys()];
  const kindLike = (word: string): Kind | undefined => {
    const guess = word === "" ? undefined : nearest(word, kindNames);
    return guess?.isSlip ? kinds.get(guess.name) : undefined;
  };
  const isStrange = ({ kind, role, class: name, own }: MapObject): boolean =>
    kind
      ? Object.keys(own).some((property) => !nearest(property, traitNames(kind))?.isSlip)
      : name !== "" && nearest(name, [role, ...kindNames])?.isSlip === false;

  const claims = objects.flatMap(
    ({ source }) => kindLike(source.class || classOf(source.tile?.own ?? {})) ?? [],
  );
  return !claims.some(({ player }) => player) && (claims.length === 0 || objects.some(isStrange));
}
