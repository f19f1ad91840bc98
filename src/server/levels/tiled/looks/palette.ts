/** Turns a map's tiles, tile objects and image layers into what the board draws. */
import type { Animation, Cutout, Scenery, Tile } from "../../../../../shared/protocol/tiling.ts";
import type { Point } from "../../../../../shared/space/index.ts";
import { LevelError } from "../../problems/level-error.ts";
import { framesOf, regionOf } from "../file/tile-images.ts";
import type { Layer } from "../file/tiled-map.ts";
import type { TileOfSet } from "../file/tilesets.ts";
import { type Pose, poseOfObject, poseOnCell } from "../geometry/pose.ts";
import { sum } from "../geometry/vectors.ts";
import type { MapObject } from "../roles.ts";
import type { Sheets } from "./sheets.ts";
import type { ParsedMap } from "./shown.ts";

const MOST_TILES = 65_536;

export class Palette {
  /** Each way in which a tile lies on a cell, once. */
  readonly tiles: Tile[] = [];
  readonly animations: Animation[] = [];
  readonly #read: ParsedMap;
  readonly #sheets: Sheets;
  readonly #numbers = new Map<string | number, number>();
  readonly #animationOf = new Map<object, number | undefined>();

  constructor(read: ParsedMap, sheets: Sheets) {
    this.#read = read;
    this.#sheets = sheets;
  }

  /** 1 more than its index in `tiles`, or 0 if it has no picture. `shift` is what its layer's offset leaves over. */
  numberOf(gid: number, tile: TileOfSet, shift: Point): number {
    const key = shift.x === 0 && shift.y === 0 ? gid : `${gid} ${shift.x.toFixed(2)} ${shift.y.toFixed(2)}`;
    const known = this.#numbers.get(key);
    if (known !== undefined) return known;
    if (this.#numbers.size >= MOST_TILES) {
      const fault = `The map has over ${MOST_TILES} different tiles, so it is drawn in the stock look.`;
      throw new LevelError("not-drawn", fault, "Use fewer.");
    }
    const laid = this.#laid(tile, shift, (cutout) => poseOnCell(gid, cutout, tile.tileset, this.#read.map));
    const number = laid ? this.tiles.push(laid) : 0;
    this.#numbers.set(key, number);
    return number;
  }

  objectOf({ source, layer }: MapObject): Scenery | undefined {
    const { tile, x = 0, y = 0, opacity = 1 } = source;
    if (!tile) return undefined;
    const laid = this.#laid(tile, this.#originOf(layer), (cutout) =>
      poseOfObject(source, { x, y }, cutout, tile.tileset, this.#read.map),
    );
    return laid && { ...laid, ...(opacity < 1 && { opacity: Math.max(0, opacity) }) };
  }

  imageOf(layer: Layer): Scenery | undefined {
    const { image, x, y, repeatx: repeatX, repeaty: repeatY } = layer.document;
    const sheet = image ? this.#sheets.ofLayer(layer) : undefined;
    if (!sheet) return undefined;
    const { index, width, height } = sheet;
    const centre = sum(this.#originOf(layer), { x: x + width / 2, y: y + height / 2 });
    const cutout = { sheet: index, x: 0, y: 0, width, height };
    return { ...cutout, mirrored: false, degrees: 0, dx: centre.x, dy: centre.y, repeatX, repeatY };
  }

  /** From the centre of node 0 to the layer's pixel 0,0. */
  #originOf({ offset }: Layer): Point {
    const { extent } = this.#read;
    const { x, y } = extent.projection.centreOf(extent.cellOf(0));
    return { x: offset.x - x, y: offset.y - y };
  }

  #laid(tile: TileOfSet, shift: Point, poseOf: (cutout: Cutout) => Pose): Tile | undefined {
    const cutout = this.#cutoutOf(tile);
    if (!cutout) return undefined;
    const { centre, size, mirrored, degrees } = poseOf(cutout);
    const animation = this.#animation(tile);
    return {
      ...cutout,
      ...((size.width !== cutout.width || size.height !== cutout.height) && { size }),
      mirrored,
      degrees,
      dx: centre.x + shift.x,
      dy: centre.y + shift.y,
      ...(animation !== undefined && { animation }),
    };
  }

  #cutoutOf(tile: TileOfSet): Cutout | undefined {
    const sheet = this.#sheets.ofTile(tile);
    const region = sheet && regionOf(tile, sheet);
    return sheet && region && { sheet: sheet.index, ...region };
  }

  /** A frame with no picture is left out. */
  #animation(tile: TileOfSet): number | undefined {
    if (!tile.own) return undefined;
    if (this.#animationOf.has(tile.own)) return this.#animationOf.get(tile.own);
    const steps = framesOf(tile).flatMap(({ tile: frame, durationMs }) => {
      const cutout = this.#cutoutOf(frame);
      return cutout ? [{ cutout, durationMs }] : [];
    });
    const animation = {
      frames: steps.map(({ cutout }) => cutout),
      durationsMs: steps.map((step) => step.durationMs),
    };
    const index = steps.length > 0 ? this.animations.push(animation) - 1 : undefined;
    this.#animationOf.set(tile.own, index);
    return index;
  }
}
