/**
 * The terrain, at any size. It is painted once, in square chunks of the screen's own pixels, as they come into view; a
 * frame only copies them from the cache. So scrolling costs the same on any level, however rich its art. A chunk
 * with animated tiles is painted again when one of them changes.
 */
import type { Tiling } from "../../../../shared/protocol/tiling.ts";
import type { Terrain } from "../../../../shared/space/index.ts";
import type { AnimationClock } from "../animation-clock.ts";
import type { Viewport } from "../canvas.ts";
import { type Box, grown } from "../geometry.ts";
import type { Pen } from "../pen.ts";
import type { Pictures } from "../pictures.ts";
import { ChunkCache } from "./chunk-cache.ts";
import { hexPainter } from "./hex-painter.ts";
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

/** Squares are a building, hexes a field and waypoints a room, unless the level brings its own tiles. */
export function painterOf(terrain: Terrain, tiling: Tiling | null, pictures: Pictures): TerrainPainter {
  const { data } = terrain;
  if (data.shape === "waypoints") return waypointPainter(terrain, data);
  const stock = data.shape === "square" ? squarePainter(terrain, data) : hexPainter(terrain, data);
  const fits = tiling?.width === data.width && tiling.height === data.height;
  // Without one of its sheets, the art could hide a wall.
  const isWhole = fits && tiling.sheets.every(({ url }) => pictures.has(url));
  return isWhole ? new TilesetPainter(terrain, tiling, pictures, stock) : stock;
}

export class Ground {
  readonly #painter: TerrainPainter;
  readonly #bounds: Box;
  #cache: ChunkCache | null = null;
  /** The last whole one. It is stretched to stand in while the camera zooms, and until the next is whole. */
  #former: ChunkCache | null = null;
  #lastScale: number | null = null;

  constructor(painter: TerrainPainter, bounds: Box) {
    this.#painter = painter;
    this.#bounds = grown(bounds, MARGIN_UNITS);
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
    if (this.#former !== this.#cache) this.#former?.draw(pen, viewport);
    this.#cache.draw(pen, viewport);
    return !isWhole;
  }
}
