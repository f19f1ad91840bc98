/**
 * The terrain, at any size. It is painted once, in square chunks of the screen's own pixels, as they come into view; a
 * frame only copies them from the cache. So scrolling costs the same on any level, however rich its art.
 */
import type { Tiling } from "../../../../shared/protocol/tiling.ts";
import type { Terrain } from "../../../../shared/space/index.ts";
import type { Viewport } from "../canvas.ts";
import { type Box, grown, overlap, UNIT } from "../geometry.ts";
import { isolated, newPen, type Pen } from "../pen.ts";
import type { Pictures } from "../pictures.ts";
import { hexPainter } from "./hex-painter.ts";
import { squarePainter } from "./square-painter.ts";
import type { TerrainPainter } from "./terrain-painter.ts";
import { tiled } from "./tileset.ts";
import { waypointPainter } from "./waypoint-painter.ts";

const CHUNK_PIXELS = 256;
/** Chunks cached for each one in view. */
const CHUNKS_CACHED = 3;
/** The time in a frame for painting chunks. The rest wait for the next. */
const PAINTING_MS = 7;
/** With fewer of the page's pixels to the unit than this, details would not show, and the sketch will do. */
const DETAIL_SCALE = 9;

/** Squares are a building, hexes a field and waypoints a room, unless the level brings its own tiles. */
export function painterOf(terrain: Terrain, tiling: Tiling | null, pictures: Pictures): TerrainPainter {
  const { data } = terrain;
  if (data.shape === "waypoints") return waypointPainter(terrain, data);
  const stock = data.shape === "square" ? squarePainter(terrain, data) : hexPainter(terrain, data);
  const fits = tiling?.width === data.width && tiling.height === data.height;
  return (fits && tiled(terrain, tiling, pictures, stock)) || stock;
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
    this.#bounds = grown(bounds, 1);
  }

  /** Returns true if it needs another frame to finish. */
  draw(pen: Pen, viewport: Viewport): boolean {
    const isZooming = this.#lastScale !== null && viewport.scale !== this.#lastScale;
    this.#lastScale = viewport.scale;
    if (viewport.pageScale < DETAIL_SCALE) {
      this.#painter.sketch(pen, viewport.visible);
      return false;
    }
    if (this.#cache?.scale !== viewport.scale)
      this.#cache = new ChunkCache(this.#painter, this.#bounds, viewport.scale);
    const isWhole = !isZooming && this.#cache.fill(viewport, this.#former ? PAINTING_MS : Infinity);
    if (isWhole) this.#former = this.#cache;
    else this.#painter.sketch(pen, viewport.visible);
    if (this.#former !== this.#cache) this.#former?.draw(pen, viewport);
    this.#cache.draw(pen, viewport);
    return !isWhole;
  }
}

interface Chunk {
  readonly column: number;
  readonly row: number;
  readonly canvas: HTMLCanvasElement;
}

/** An LRU cache of the painted chunks of one scale. */
class ChunkCache {
  readonly scale: number;
  readonly #painter: TerrainPainter;
  readonly #bounds: Box;
  /** In the order of their last use. */
  readonly #chunks = new Map<string, Chunk>();

  constructor(painter: TerrainPainter, bounds: Box, scale: number) {
    this.#painter = painter;
    this.#bounds = bounds;
    this.scale = scale;
  }

  /** Paints the missing chunks in view, within a time budget. Returns true if it then has them all. */
  fill({ x, y, width, height }: Viewport, allowedMs: number): boolean {
    const deadline = performance.now() + allowedMs;
    let [inView, isWhole] = [0, true];
    for (let row = Math.floor(-y / CHUNK_PIXELS); row * CHUNK_PIXELS + y < height; row++) {
      for (let column = Math.floor(-x / CHUNK_PIXELS); column * CHUNK_PIXELS + x < width; column++) {
        if (!overlap(this.#boxOf(column, row), this.#bounds)) continue;
        inView++;
        const key = `${column},${row}`;
        const patch = this.#chunks.get(key) ?? (performance.now() < deadline && this.#paint(column, row));
        this.#chunks.delete(key);
        if (patch) this.#chunks.set(key, patch);
        else isWhole = false;
      }
    }
    const surplus = Math.max(0, this.#chunks.size - inView * CHUNKS_CACHED);
    for (const key of [...this.#chunks.keys()].slice(0, surplus)) this.#chunks.delete(key);
    return isWhole;
  }

  draw(pen: Pen, viewport: Viewport): void {
    const side = (CHUNK_PIXELS * viewport.scale) / this.scale;
    isolated(pen, () => {
      pen.setTransform(1, 0, 0, 1, viewport.x, viewport.y);
      for (const { column, row, canvas } of this.#chunks.values()) {
        if (!overlap(this.#boxOf(column, row), grown(viewport.visible, 0.5))) continue;
        // On whole pixels, or seams would show.
        const [left, top] = [Math.round(column * side), Math.round(row * side)];
        const [width, height] = [Math.round((column + 1) * side) - left, Math.round((row + 1) * side) - top];
        pen.clearRect(left, top, width, height);
        pen.drawImage(canvas, left, top, width, height);
      }
    });
  }

  #boxOf(column: number, row: number): Box {
    const side = CHUNK_PIXELS / this.scale;
    return { left: column * side, top: row * side, right: (column + 1) * side, bottom: (row + 1) * side };
  }

  #paint(column: number, row: number): Chunk {
    const pen = newPen(CHUNK_PIXELS, CHUNK_PIXELS);
    const size = this.scale / UNIT;
    pen.setTransform(size, 0, 0, size, -column * CHUNK_PIXELS, -row * CHUNK_PIXELS);
    this.#painter.paint(pen, this.#boxOf(column, row));
    return { column, row, canvas: pen.canvas };
  }
}
