/** Named ground and kinds of link, as every level format reads them. */
import type { Json } from "../../../shared/json.ts";
import type { TerrainData } from "../../../shared/space/index.ts";
import { type GroundNames, namesIn } from "../../../shared/space/terrain/surfaces.ts";
import type { Properties } from "../engine/definition/import-rule.ts";
import type { Level } from "../engine/definition/level.ts";
import type { Problem, Problems } from "./problems/problems.ts";
import { matchName, unknownName } from "./problems/spelling.ts";
import { booleanOf, FLOOR, settingsOf, wordOf } from "./properties.ts";
import type { ReadOptions } from "./read-options.ts";

type NameReader = (value: Json, name: string) => string | undefined;

interface Written {
  readonly own: Properties;
  readonly inherited?: Properties;
}

interface LinkSettings {
  readonly oneWay?: boolean;
  readonly cost?: number;
  readonly kind?: string | undefined;
}

const LINK = { oneWay: booleanOf, cost: FLOOR.cost };

export interface FloorSettings {
  readonly cost?: number;
  readonly height?: number;
  readonly surface?: string | undefined;
}

/** The properties of floor. A game that declares no surfaces has no `surface` among them. */
export function floorSettingsOf(
  written: Written,
  { kinds, surfaces }: ReadOptions,
  problems: Problems,
  severity?: Problem["severity"] | "none",
): FloorSettings {
  const surface = nameReader("surface", surfaces, kinds !== undefined);
  if (!surface) return settingsOf(FLOOR, written, problems, severity);
  return settingsOf<FloorSettings>({ ...FLOOR, surface }, written, problems, severity);
}

/** The properties of a link. Likewise, `kind` is among them only if the game declares some. */
export function linkSettingsOf(
  written: Written,
  { kinds, linkKinds }: ReadOptions,
  problems: Problems,
): LinkSettings {
  const kind = nameReader("link-kind", linkKinds, kinds !== undefined);
  if (!kind) return settingsOf(LINK, written, problems);
  return settingsOf<LinkSettings>({ ...LINK, kind }, written, problems);
}

/** Without a game, any value passes and means nothing. An empty one is an editor's default, and means none. */
function nameReader(
  what: string,
  declared: ReadonlyMap<string, unknown> = new Map(),
  hasGame: boolean,
): NameReader | undefined {
  if (!hasGame) return () => undefined;
  if (declared.size === 0) return undefined;
  return (value, property) => {
    const word = wordOf(value, property);
    const name = matchName(word, declared.keys());
    if (name === undefined && word !== "") throw unknownName(what, word, declared.keys());
    return name;
  };
}

/**
 * The looks travel with the terrain, so that whatever draws it needs nothing of the game. Ground that is not fixed has them
 * all: any may come up, and a list of those in use would tell of the unexplored.
 */
export function withLegend(level: Level, { surfaces, linkKinds, ground = "fixed" }: ReadOptions): Level {
  const used = surfaces?.size || linkKinds?.size ? readableNames(level.terrain) : undefined;
  if (!used) return level;
  const legend = {
    surfaces: [...(surfaces?.values() ?? [])]
      .map(({ look }) => look)
      .filter(({ name }) => ground !== "fixed" || used.surfaces.has(name)),
    linkKinds: [...(linkKinds?.values() ?? [])].filter(({ name }) => used.linkKinds.has(name)),
  };
  const isEmpty = legend.surfaces.length + legend.linkKinds.length === 0;
  return isEmpty ? level : { ...level, terrain: { ...level.terrain, legend } };
}

/** Nothing for malformed terrain, which the level's checks report. */
export function readableNames(terrain: TerrainData): GroundNames | undefined {
  try {
    return namesIn(terrain);
  } catch (error) {
    if (error instanceof RangeError) return undefined;
    throw error;
  }
}
