/**
 * The terrain, at any size. It is painted once, in square chunks of the screen's own pixels, as they come into view; a
 * frame only copies them from the cache. So scrolling costs the same on any level, however rich its art. A chunk
 * with animated tiles is painted again when one of them changes, and so is one whose ground has changed.
 */

import type { Tiling } from "../../../../shared/protocol/tiling.ts";
import type { Terrain } from "../../../../shared/space/index.ts";
import type { GroundMap } from "../../../../shared/space/terrain/ground-map.ts";
import type { AnimationClock } from "../animation-clock.ts";
import type { Viewport } from "../canvas.ts";
import { type Box, boundsOf, grown } from "../geometry.ts";
import type { Pen } from "../pen.ts";
import type { Pictures } from "../pictures.ts";
import { ChunkCache } from "./chunk-cache.ts";
import { Cutouts } from "./cutouts.ts";
import { hexPainter } from "./hex-painter.ts";
import { roomsOf } from "./room-numbers.ts";
import { squarePainter } from "./square-painter.ts";
import type { TerrainPainter } from "./terrain-painter.ts";
import { TilesetPainter } from "./tileset.ts";
import { waypointPainter } from "./waypoint-painter.ts";

/** The time in a frame for painting chunks. The rest wait for the next. */
const PAINTING_MS = 7;
/** With fewer of the page's pixels to the unit than this, details would not show, and the sketch will do. */
const DETAIL_SCALE = 9;
/** How far art may reach past the level, as a tall tree on its first row does. */
const MARGIN_UNITS = 3;
/** A cell's neighbours show its shadows and rims, so they change with it. */
const NEIGHBOUR_UNITS = 2;

type Painters = (map: GroundMap) => TerrainPainter;

/** Squares are a building, hexes a field and waypoints a room. */
function stockPainters(base: Terrain): Painters {
  const { data } = base;
  if (data.shape === "waypoints") return () => waypointPainter(base, data);
  if (data.shape === "hex") return (map) => hexPainter(map, data);
  const rooms = roomsOf(data);
  return (map) => squarePainter(map, data, rooms);
}

/** For each state of a level's ground: its own tiles, or else the stock look. */
function paintersOf({ base, isPartial }: GroundMap, tiling: Tiling | null, pictures: Pictures): Painters {
  const { data } = base;
  const stock = stockPainters(base);
  const fits = data.shape !== "waypoints" && tiling?.width === data.width && tiling.height === data.height;
  // Without one of its sheets, the art could hide a wall.
  if (isPartial || !fits || !tiling.sheets.every(({ url }) => pictures.has(url))) return stock;
  const cutouts = new Cutouts(tiling.sheets, pictures);
  return (map) => new TilesetPainter(map, tiling, cutouts, stock(map));
}

export class Ground {
  readonly #painters: Painters;
  readonly #bounds: Box;
  #map: GroundMap;
  #painter: TerrainPainter;
  #cache: ChunkCache | null = null;
  /** The last whole one. It is stretched to stand in while the camera zooms, and until the next is whole. */
  #former: ChunkCache | null = null;
  #lastScale: number | null = null;

  constructor(map: GroundMap, tiling: Tiling | null, pictures: Pictures) {
    this.#painters = paintersOf(map, tiling, pictures);
    this.#bounds = grown(boundsOf(map.base), MARGIN_UNITS);
    this.#map = map;
    this.#painter = this.#painters(map);
  }

  /** Takes another state of the same level's ground. */
  show(map: GroundMap): void {
    if (map === this.#map) return;
    const changed = map.differingFrom(this.#map).map((node) => map.base.graph.position(node));
    this.#map = map;
    if (changed.length === 0) return;
    this.#painter = this.#painters(map);
    const reach = Math.max(NEIGHBOUR_UNITS, this.#painter.reach ?? 0);
    for (const cache of new Set([this.#cache, this.#former])) cache?.outdate(this.#painter, changed, reach);
  }

  /** Returns true if it needs another frame to finish. */
  draw(pen: Pen, viewport: Viewport, clock: AnimationClock): boolean {
    const isZooming = this.#lastScale !== null && viewport.scale !== this.#lastScale;
    this.#lastScale = viewport.scale;
    if (viewport.pageScale < (this.#painter.detailScale ?? DETAIL_SCALE)) {
      this.#painter.sketch(pen, viewport.visible);
      return false;
    }
    if (this.#cache?.scale !== viewport.scale || this.#cache.isStill !== clock.isStopped)
      this.#cache = new ChunkCache(this.#painter, this.#bounds, viewport.scale, clock.isStopped);
    const isWhole = !isZooming && this.#cache.fill(viewport, clock, this.#former ? PAINTING_MS : Infinity);
    if (isWhole) this.#former = this.#cache;
    else this.#painter.sketch(pen, viewport.visible);
    if (this.#former !== this.#cache) this.#former?.draw(pen, viewport, clock);
    this.#cache.draw(pen, viewport, clock);
    return !isWhole;
  }
}
