/** The fog over one box of the level: a coarse, blurred mask, which is stretched to fit. */
import type { Point, Terrain } from "../../../../shared/space/index.ts";
import type { GroundMap } from "../../../../shared/space/terrain/ground-map.ts";
import { type Box, between, borderOf, contains, grown, isTiled, UNIT } from "../geometry.ts";
import { DUSK, INK } from "../palette.ts";
import { block, fill, isolated, joined, newPen, oval, type Pen, polygon } from "../pen.ts";

const OPACITY = 0.6;
const MASK_PIXELS = { most: 1024, mostPerUnit: 8 } as const;
const BLUR_UNITS = 0.5;
/** How far the light climbs a wall. Any further, and it would show on the other side. */
const WALL_UNITS = 0.62;
/** The fog laps over a known cell, or the coarse mask would leave a light rim on it. */
const KNOWN_SIZE = 1.15;
const WAYPOINT_UNITS = 1.1;
/** Light from further outside the box than this does not reach into it. */
const SPILL_UNITS = 3;

/** The longest side of a box whose mask has the most pixels to the unit. */
export const SHARP_UNITS = MASK_PIXELS.most / MASK_PIXELS.mostPerUnit;

export class FogMask {
  readonly box: Box;
  /** The masks' pixels to the unit. */
  readonly #density: number;
  readonly #goal: Pen;
  /** What shows, which fades into the goal. */
  readonly #shown: Pen;

  constructor(box: Box) {
    this.box = box;
    const [width, height] = [box.right - box.left, box.bottom - box.top];
    this.#density = Math.min(MASK_PIXELS.mostPerUnit, MASK_PIXELS.most / Math.max(width, height));
    const newMask = (): Pen => newPen(Math.ceil(width * this.#density), Math.ceil(height * this.#density));
    this.#goal = newMask();
    this.#shown = newMask();
  }

  /** Sets the goal, which shows once it is blended in. */
  light(ground: GroundMap, sight: readonly number[]): void {
    const { terrain } = ground;
    const pen = this.#goal;
    const { width, height } = pen.canvas;
    pen.clearRect(0, 0, width, height);
    if (sight.length < terrain.graph.size) {
      isolated(pen, () =>
        isTiled(terrain) ? this.#shadeCells(terrain, sight) : this.#shadeWaypoints(terrain, sight),
      );
      if (ground.isPartial) isolated(pen, () => this.#spareUnknown(ground));
    }
  }

  /** Moves what shows a share of the way to the goal. */
  blend(share: number): void {
    const pen = this.#shown;
    isolated(pen, () => {
      pen.globalAlpha = share;
      pen.globalCompositeOperation = "destination-out";
      block(pen, 0, 0, pen.canvas.width, pen.canvas.height, INK);
      pen.globalCompositeOperation = "lighter";
      pen.drawImage(this.#goal.canvas, 0, 0);
    });
  }

  /** It darkens only what has been drawn, so the void stays as it is. */
  draw(pen: Pen): void {
    const { canvas } = this.#shown;
    const size = UNIT / this.#density;
    isolated(pen, () => {
      pen.globalCompositeOperation = "source-atop";
      pen.globalAlpha = OPACITY;
      pen.drawImage(
        canvas,
        this.box.left * UNIT,
        this.box.top * UNIT,
        canvas.width * size,
        canvas.height * size,
      );
    });
  }

  #shadeCells(terrain: Terrain, sight: readonly number[]): void {
    const pen = this.#goal;
    const near = grown(this.box, SPILL_UNITS);
    const floors = sight.filter(
      (node) => terrain.ground(node) === "floor" && contains(near, terrain.graph.position(node)),
    );
    const walls = borderOf(terrain, floors)
      .filter(({ beyond }) => beyond === null || terrain.ground(beyond) !== "floor")
      .map(({ from, to }) => this.#local(between(from, to, 0.5)))
      .map(({ x, y }) => oval(x, y, WALL_UNITS));
    const cells = floors.map((node) => polygon(terrain.outline(node).map((corner) => this.#local(corner))));
    block(pen, 0, 0, pen.canvas.width, pen.canvas.height, DUSK);
    pen.globalCompositeOperation = "destination-out";
    this.#blur(joined([...cells, ...walls]), INK);
  }

  /** Fog is for what is remembered. Over the unknown, it would make that look like a wall out of sight. */
  #spareUnknown(ground: GroundMap): void {
    const { base } = ground;
    const cells = [...ground.cells()].map(([node]) => {
      const centre = base.graph.position(node);
      return polygon(base.outline(node).map((corner) => this.#local(between(centre, corner, KNOWN_SIZE))));
    });
    this.#goal.globalCompositeOperation = "destination-in";
    this.#goal.scale(this.#density, this.#density);
    fill(this.#goal, joined(cells), INK);
  }

  /** The floor between waypoints is never in sight, so here it is the unseen places that are marked. */
  #shadeWaypoints({ graph }: Terrain, sight: readonly number[]): void {
    const seen = new Set(sight);
    const unseen = Array.from({ length: graph.size }, (_, node) => node).filter((node) => !seen.has(node));
    const spots = unseen
      .map((node) => this.#local(graph.position(node)))
      .map(({ x, y }) => oval(x, y, WAYPOINT_UNITS));
    this.#blur(joined(spots), DUSK);
  }

  /** From the box's corner. A path has 32-bit coordinates, which are too coarse at the far end of a long level. */
  #local({ x, y }: Point): Point {
    return { x: x - this.box.left, y: y - this.box.top };
  }

  /** Not every browser has canvas filters, so the form is drawn off the mask, and only its shadow falls on it. */
  #blur(form: Path2D, colour: string): void {
    const [pen, density] = [this.#goal, this.#density];
    const aside = 2 * pen.canvas.width;
    pen.setTransform(density, 0, 0, density, -aside, 0);
    pen.shadowOffsetX = aside;
    pen.shadowBlur = BLUR_UNITS * density;
    pen.shadowColor = colour;
    pen.fill(form);
  }
}
