/** What the rules make of each tile. */
import { normalizeName, type Properties } from "../../../engine/definition/import-rule.ts";
import type { Kind } from "../../../engine/definition/kind.ts";
import { quoted } from "../../problems/level-error.ts";
import type { Problems } from "../../problems/problems.ts";
import { matchName } from "../../problems/spelling.ts";
import type { ReadOptions } from "../../read-options.ts";
import { type ExplainedSettings, mergedSettings, STOCK_CLASSES } from "../../stock-rules.ts";
import { floorSettingsOf } from "../../surfaces.ts";
import { markInProperties } from "../../wall-names.ts";
import { classOf, objectSchema, parsed } from "../file/documents.ts";
import type { TileOfSet } from "../file/tilesets.ts";
import { type Geometry, geometryOf } from "../geometry/shapes.ts";
import { ORIGIN } from "../geometry/vectors.ts";
import type { LoadedMap } from "../loaded-map.ts";
import { checkPaintedClass } from "../typos.ts";

export interface TileMeaning extends ExplainedSettings {
  /** A tile whose class is a kind places one wherever it is painted. It is never drawn, or it would give that away. */
  readonly kind?: Kind | undefined;
  readonly properties: Properties;
  /** From the tile collision editor, in the pixels of its picture. */
  readonly shapes: readonly Geometry[];
  /** It reads the tile's picture, so it is asked only where it matters. */
  isBlank(): boolean;
}

/** Some games draw these in the tile collision editor too. */
const NOT_SOLID = /^(nav|occlu|sensor|trigger)/i;

export class TileMeanings {
  readonly #context: LoadedMap;
  readonly #meanings = new Map<object | undefined, Omit<TileMeaning, "isBlank">>();

  constructor(context: LoadedMap) {
    this.#context = context;
  }

  of(tile: TileOfSet | undefined): TileMeaning {
    return {
      ...this.settingsOf(tile),
      isBlank: () => tile !== undefined && this.#context.images.isBlank(tile),
    };
  }

  /** Tiles without an entry of their own share their tileset's. */
  settingsOf(tile: TileOfSet | undefined): Omit<TileMeaning, "isBlank"> {
    const key = tile?.own ?? tile?.tileset;
    const meaning = this.#meanings.get(key) ?? this.#interpret(tile);
    this.#meanings.set(key, meaning);
    return meaning;
  }

  #interpret(tile: TileOfSet | undefined): Omit<TileMeaning, "isBlank"> {
    const { map, options, rules, budget, problems } = this.#context;
    const { tileset, own } = tile ?? {};
    const properties = {
      ...map.project.withDefaults("tileset", classOf({ class: tileset?.class }), tileset?.properties ?? []),
      ...map.project.withDefaults("tile", classOf(own ?? {}), own?.properties ?? []),
    };
    budget.spend("corners and properties in all its objects", Object.keys(properties).length);
    const facts = {
      name: normalizeName(tileset?.name ?? ""),
      class: normalizeName(classOf(own ?? {})),
      properties,
    };
    const settings = mergedSettings(rules, (rule) => rule.tile?.(facts));
    const here = problems.at({ object: titleOf(tile) });
    checkPaintedClass(facts.class, options.kinds, here);
    return {
      ...checkedSettings(settings, properties, options, here),
      properties,
      kind: options.kinds?.get(matchName(facts.class, options.kinds.keys()) ?? ""),
      shapes: (own?.objectgroup.objects ?? []).flatMap(
        (entry) => here.attempt(() => this.#shapeOf(entry), "warning") ?? [],
      ),
    };
  }

  /** Nothing for a point, or for a shape that says it is something else than a wall. */
  #shapeOf(entry: unknown): Geometry | undefined {
    const { map, options, budget } = this.#context;
    const object = parsed(objectSchema, entry, "collision shape");
    const shape = geometryOf(object, ORIGIN, map, { pixelOf: (pixel) => pixel });
    budget.spend("corners and properties in all its objects", shape.corners.length);
    const name = classOf(object);
    const meant = matchName(name, [...STOCK_CLASSES, ...(options.kinds?.keys() ?? [])]) ?? "wall";
    const mark = markInProperties(map.project.propertiesOf(object.properties));
    const isWall = meant === "wall" && !NOT_SOLID.test(name) && mark?.isWall !== false;
    return isWall && shape.corners.length > 0 ? shape : undefined;
  }
}

/** How a problem names a tile. */
export function titleOf(tile: TileOfSet | undefined): string {
  return tile
    ? `tile ${tile.id} of the tileset ${quoted(normalizeName(tile.tileset.name))}`
    : "a tile of no tileset";
}

/** Without a cost, height or surface that no terrain would take. What is no number is quoted as it was written. */
export function checkedSettings(
  { cost, height, surface, ...rest }: ExplainedSettings,
  written: Properties,
  options: ReadOptions,
  problems: Problems,
): ExplainedSettings {
  // To a game without surfaces, that property is some other tool's.
  const named = options.surfaces?.size ? { surface: surface ?? written.surface } : {};
  const own = Object.entries({ cost, height, ...named }).flatMap(([name, value]) =>
    value === undefined ? [] : [[name, Number.isNaN(value) ? (written[name] ?? null) : value] as const],
  );
  return { ...rest, ...floorSettingsOf({ own: Object.fromEntries(own) }, options, problems) };
}
