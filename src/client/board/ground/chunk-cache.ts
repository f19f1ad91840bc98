import type { Point } from "../../../../shared/space/index.ts";
import { AnimationClock } from "../animation-clock.ts";
import type { Viewport } from "../canvas.ts";
import { type Box, contains, grown, overlap, UNIT } from "../geometry.ts";
import { isolated, newPen, type Pen } from "../pen.ts";
import type { TerrainPainter } from "./terrain-painter.ts";

const CHUNK_PIXELS = 256;
/** Chunks cached for each one in view. */
const CHUNKS_CACHED = 3;

interface Chunk {
  readonly column: number;
  readonly row: number;
  readonly pen: Pen;
  /** When one of its animated tiles goes on to its next frame. */
  untilMs: number;
  /** Whether its ground has changed since it was painted. */
  isStale: boolean;
}

/** An LRU cache of the painted chunks of one scale, for a clock that runs or for one that is stopped. */
export class ChunkCache {
  readonly scale: number;
  readonly isStill: boolean;
  #painter: TerrainPainter;
  readonly #bounds: Box;
  /** In the order of their last use. */
  readonly #chunks = new Map<string, Chunk>();

  constructor(painter: TerrainPainter, bounds: Box, scale: number, isStill: boolean) {
    this.#painter = painter;
    this.#bounds = bounds;
    this.scale = scale;
    this.isStill = isStill;
  }

  /**
   * Paints the missing chunks in view and then the outdated ones, within a time budget. Returns true if none is then
   * missing.
   */
  fill({ x, y, width, height }: Viewport, clock: AnimationClock, allowedMs: number): boolean {
    const deadline = performance.now() + allowedMs;
    const inView: (Chunk | undefined)[] = [];
    for (let row = Math.floor(-y / CHUNK_PIXELS); row * CHUNK_PIXELS + y < height; row++) {
      for (let column = Math.floor(-x / CHUNK_PIXELS); column * CHUNK_PIXELS + x < width; column++) {
        if (!overlap(this.#boxOf(column, row), this.#bounds)) continue;
        const key = `${column},${row}`;
        const chunk =
          this.#chunks.get(key) ?? (performance.now() < deadline ? this.#add(column, row, clock) : undefined);
        this.#chunks.delete(key);
        if (chunk) this.#chunks.set(key, chunk);
        inView.push(chunk);
      }
    }
    const surplus = Math.max(0, this.#chunks.size - inView.length * CHUNKS_CACHED);
    for (const key of [...this.#chunks.keys()].slice(0, surplus)) this.#chunks.delete(key);

    const painted = inView.filter((chunk) => chunk !== undefined);
    const animated = painted
      .filter(({ untilMs }) => untilMs < Infinity)
      .sort((a, b) => a.untilMs - b.untilMs);
    for (const chunk of animated) {
      if (chunk.untilMs <= clock.nowMs && performance.now() < deadline) this.#paint(chunk, clock);
      clock.wakeAt(chunk.untilMs);
    }
    return painted.length === inView.length;
  }

  /** Takes the painter of ground that has changed within `reach` of some points. */
  outdate(painter: TerrainPainter, points: readonly Point[], reach: number): void {
    this.#painter = painter;
    for (const chunk of this.#chunks.values()) {
      const near = grown(this.#boxOf(chunk.column, chunk.row), reach);
      chunk.isStale ||= points.some((point) => contains(near, point));
    }
  }

  /** Stale chunks in view are painted first, whatever it takes: a piece must not be seen to walk into a wall. */
  draw(pen: Pen, viewport: Viewport, clock: AnimationClock): void {
    const side = (CHUNK_PIXELS * viewport.scale) / this.scale;
    isolated(pen, () => {
      pen.setTransform(1, 0, 0, 1, viewport.x, viewport.y);
      for (const chunk of this.#chunks.values()) {
        const { column, row, pen: painted } = chunk;
        if (!overlap(this.#boxOf(column, row), grown(viewport.visible, 0.5))) continue;
        if (chunk.isStale) this.#paint(chunk, clock);
        // On whole pixels, or seams would show.
        const [left, top] = [Math.round(column * side), Math.round(row * side)];
        const [width, height] = [Math.round((column + 1) * side) - left, Math.round((row + 1) * side) - top];
        pen.clearRect(left, top, width, height);
        pen.drawImage(painted.canvas, left, top, width, height);
      }
    });
  }

  #boxOf(column: number, row: number): Box {
    const side = CHUNK_PIXELS / this.scale;
    return { left: column * side, top: row * side, right: (column + 1) * side, bottom: (row + 1) * side };
  }

  #add(column: number, row: number, clock: AnimationClock): Chunk {
    const chunk = { column, row, pen: newPen(CHUNK_PIXELS, CHUNK_PIXELS), untilMs: 0, isStale: false };
    this.#paint(chunk, clock);
    return chunk;
  }

  /** A clock of its own tells when just this chunk changes. */
  #paint(chunk: Chunk, { nowMs }: AnimationClock): void {
    const { column, row, pen } = chunk;
    const clock = new AnimationClock();
    clock.beginFrame(nowMs, this.isStill);
    pen.clearRect(0, 0, CHUNK_PIXELS, CHUNK_PIXELS);
    isolated(pen, () => {
      const size = this.scale / UNIT;
      pen.setTransform(size, 0, 0, size, -column * CHUNK_PIXELS, -row * CHUNK_PIXELS);
      // Scenery may lie far off the level, and must not end wherever a chunk happens to.
      const { left, top, right, bottom } = this.#bounds;
      pen.beginPath();
      pen.rect(left * UNIT, top * UNIT, (right - left) * UNIT, (bottom - top) * UNIT);
      pen.clip();
      this.#painter.paint(pen, this.#boxOf(column, row), clock);
    });
    chunk.isStale = false;
    chunk.untilMs = nowMs + clock.waitMs;
  }
}
