/** What the rules make of each tile, and whether it is a wall on a given layer. */
import { normalizeName, type Properties } from "../../../engine/definition/import-rule.ts";
import type { Kind } from "../../../engine/definition/kind.ts";
import { quoted } from "../../problems/level-error.ts";
import type { Problems } from "../../problems/problems.ts";
import { matchName } from "../../problems/spelling.ts";
import { FLOOR, settingsOf } from "../../properties.ts";
import { type ExplainedSettings, mergedSettings, STOCK_CLASSES } from "../../stock-rules.ts";
import { markInProperties } from "../../wall-names.ts";
import type { Context } from "../context.ts";
import { classOf, objectSchema, parsed } from "../file/documents.ts";
import { TileImages } from "../file/tile-images.ts";
import type { Layer, TiledMap } from "../file/tiled-map.ts";
import type { TileOfSet } from "../file/tilesets.ts";
import { type Geometry, geometryOf } from "../geometry/shapes.ts";
import { checkPaintedClass } from "../typos.ts";

export interface TileMeaning extends ExplainedSettings {
  /** A tile whose class is a kind places one wherever it is painted. It is never drawn, or it would give that away. */
  readonly kind?: Kind | undefined;
  readonly properties: Properties;
  /** From the tile collision editor, in the pixels of its picture. */
  readonly shapes: readonly Geometry[];
}

/** How a tile blocks on one layer. It may fill its cell and have shapes too, which can reach into others. */
export interface Blocking {
  /** Why it fills its cell, if it does. */
  readonly rule: string | undefined;
  readonly shapes: TileMeaning["shapes"];
  /** Whether it is a blank tile on a layer of walls, which is as good as none. */
  readonly isPadding: boolean;
}

export const BY_SHAPES = "its tiles' collision shapes";

const NOT_BLOCKING: Blocking = { rule: undefined, shapes: [], isPadding: false };

export class TileMeanings {
  readonly images = new TileImages();
  readonly #map: TiledMap;
  readonly #context: Context;
  readonly #meanings = new Map<object | undefined, TileMeaning>();

  constructor(map: TiledMap, context: Context) {
    this.#map = map;
    this.#context = context;
  }

  /** Whether any of the tiles that were asked about has collision shapes. */
  get hasShapes(): boolean {
    return [...this.#meanings.values()].some(({ shapes }) => shapes.length > 0);
  }

  /** Tiles without an entry of their own share their tileset's meaning. */
  of(tile: TileOfSet | undefined): TileMeaning {
    const key = tile?.own ?? tile?.tileset;
    const meaning = this.#meanings.get(key) ?? this.#interpret(tile);
    this.#meanings.set(key, meaning);
    return meaning;
  }

  /** What a tile says of itself counts first, and then what its layer says. */
  blockingOf(tile: TileOfSet | undefined, { settings: layer }: Layer): Blocking {
    const { wall, passable, reason, shapes: drawn } = this.of(tile);
    const shapes = layer.wall || (layer.wall !== false && wall !== false) ? drawn : [];
    if (wall) return { rule: reason, shapes, isPadding: false };
    const isMarked = passable === false || shapes.length > 0;
    if (layer.wall && !isMarked && tile && this.images.pixelsOf(tile)?.coverage === "blank")
      return { ...NOT_BLOCKING, isPadding: true };
    return passable
      ? NOT_BLOCKING
      : { rule: layer.wall ? layer.reason : undefined, shapes, isPadding: false };
  }

  #interpret(tile: TileOfSet | undefined): TileMeaning {
    const { options, rules, budget, problems } = this.#context;
    const { project } = this.#map;
    const { tileset, own } = tile ?? {};
    const properties = {
      ...project.withDefaults("tileset", classOf({ class: tileset?.class }), tileset?.properties ?? []),
      ...project.withDefaults("tile", classOf(own ?? {}), own?.properties ?? []),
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
      ...checkedSettings(settings, properties, here),
      properties,
      kind: options.kinds?.get(matchName(facts.class, options.kinds.keys()) ?? ""),
      shapes: (own?.objectgroup.objects ?? []).flatMap(
        (entry) => here.attempt(() => this.#shapeOf(entry), "warning") ?? [],
      ),
    };
  }

  /** Nothing for a point, or for a shape that says it is something else than a wall. */
  #shapeOf(entry: unknown): Geometry | undefined {
    const { options, budget } = this.#context;
    const object = parsed(objectSchema, entry, "collision shape");
    const shape = geometryOf(object, { x: 0, y: 0 }, this.#map, { pixelOf: (pixel) => pixel });
    budget.spend("corners and properties in all its objects", shape.corners.length);
    const meant = matchName(classOf(object), [...STOCK_CLASSES, ...(options.kinds?.keys() ?? [])]) ?? "wall";
    const mark = markInProperties(
      this.#map.project.withDefaults("object", classOf(object), object.properties),
    );
    return shape.corners.length > 0 && meant === "wall" && mark?.isWall !== false ? shape : undefined;
  }
}

/** How a problem names a tile. */
export function titleOf(tile: TileOfSet | undefined): string {
  return tile
    ? `tile ${tile.id} of the tileset ${quoted(normalizeName(tile.tileset.name))}`
    : "a tile of no tileset";
}

/** Without a cost or a height that no terrain would take. One that is no number is quoted as it was written. */
export function checkedSettings(
  { cost, height, ...rest }: ExplainedSettings,
  written: Properties,
  problems: Problems,
): ExplainedSettings {
  const own = Object.entries({ cost, height }).flatMap(([name, value]) =>
    value === undefined ? [] : [[name, Number.isNaN(value) ? (written[name] ?? null) : value] as const],
  );
  return { ...rest, ...settingsOf(FLOOR, { own: Object.fromEntries(own) }, problems) };
}
