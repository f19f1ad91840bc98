/** A level in the art that its designer drew it with. */

import type { Tile, TileLayer, Tiling } from "../../../../shared/protocol/tiling.ts";
import type { Terrain } from "../../../../shared/space/index.ts";
import type { GroundMap } from "../../../../shared/space/terrain/ground-map.ts";
import type { AnimationClock } from "../animation-clock.ts";
import { artOutline, type Box, boundsOf, cellsIn, grown, ORIGIN, overlap, UNIT } from "../geometry.ts";
import { fill, isolated, joined, type Pen, polygon } from "../pen.ts";
import { type Cutouts, cssColour, type Source } from "./cutouts.ts";
import { paintHatching } from "./hatching.ts";
import { boxOf, lay, layRepeated } from "./lay.ts";
import type { TerrainPainter } from "./terrain-painter.ts";

/** From afar it is the stock sketch. */
export class TilesetPainter implements TerrainPainter {
  readonly sketch: TerrainPainter["sketch"];
  /** The colours of a level's own art tell its parts apart even on a phone's overview. */
  readonly detailScale = 4;
  /** How far any tile reaches from its cell's centre. */
  readonly reach: number;
  readonly #map: GroundMap;
  readonly #terrain: Terrain;
  readonly #tiling: Tiling;
  readonly #stock: TerrainPainter;
  readonly #cutouts: Cutouts;
  readonly #hatched: ReadonlySet<number>;

  constructor(map: GroundMap, tiling: Tiling, cutouts: Cutouts, stock: TerrainPainter) {
    this.sketch = stock.sketch;
    this.#map = map;
    this.#terrain = map.terrain;
    this.#tiling = tiling;
    this.#stock = stock;
    this.#cutouts = cutouts;
    this.#hatched = new Set(tiling.hatched);
    this.reach = tiling.tiles.reduce((most, tile) => {
      const { left, top, right, bottom } = boxOf(tile, ORIGIN, tiling);
      return Math.max(most, -left, -top, right, bottom);
    }, 0);
  }

  paint(pen: Pen, box: Box, clock: AnimationClock): void {
    const terrain = this.#terrain;
    const near = cellsIn(terrain, box);
    isolated(pen, () => this.#paintBase(pen, box, near, clock));
    const within = cellsIn(terrain, grown(box, Math.max(0, this.reach - 1)));
    const nodes = this.#inDrawingOrder(within.filter((node) => !this.#map.has(node)));
    for (const layer of this.#tiling.layers) {
      isolated(pen, () => {
        pen.globalAlpha = layer.opacity;
        pen.globalCompositeOperation = layer.blend ?? "source-over";
        this.#paintTiles(pen, layer, nodes, box, clock);
        this.#paintScenery(pen, layer, box, clock);
      });
    }
    // The level may have been edited since this match began.
    const walls = near.filter((node) => this.#hatched.has(node) && terrain.ground(node) === "wall");
    paintHatching(pen, terrain, walls);
    const changed = near.filter((node) => this.#map.has(node));
    if (changed.length > 0) isolated(pen, () => this.#paintChanged(pen, box, changed, clock));
  }

  /** The level has no art for what a cell has become. */
  #paintChanged(pen: Pen, box: Box, nodes: readonly number[], clock: AnimationClock): void {
    pen.clip(joined(nodes.map((node) => polygon(artOutline(this.#terrain, node)))));
    pen.clearRect(
      box.left * UNIT,
      box.top * UNIT,
      (box.right - box.left) * UNIT,
      (box.bottom - box.top) * UNIT,
    );
    this.#stock.paint(pen, box, clock);
  }

  /** The map's background, or else the stock look wherever a floor or a wall has no tile. */
  #paintBase(pen: Pen, box: Box, near: readonly number[], clock: AnimationClock): void {
    const { background, layers, tiles } = this.#tiling;
    const isBare = (node: number): boolean => layers.every(({ cells }) => !cells[node]);
    const nodes = near.filter(
      (node) => this.#terrain.ground(node) !== "void" && (background || isBare(node)),
    );
    if (nodes.length === 0) return;
    const area = joined(nodes.map((node) => polygon(artOutline(this.#terrain, node))));
    if (background) fill(pen, area, cssColour(background));
    else {
      // The stock look spills over its cells, which it may where there are no tiles at all.
      if (tiles.length > 0) pen.clip(area);
      this.#stock.paint(pen, box, clock);
    }
  }

  #paintTiles(pen: Pen, layer: TileLayer, nodes: readonly number[], box: Box, clock: AnimationClock): void {
    const toCanvas = pen.getTransform();
    for (const node of layer.cells.length > 0 ? nodes : []) {
      const tile = this.#tiling.tiles[(layer.cells[node] ?? 0) - 1];
      if (!tile) continue;
      const place = boxOf(tile, this.#terrain.graph.position(node), this.#tiling);
      const source = overlap(place, box) && this.#sourceOf(tile, layer, clock);
      if (source) lay(pen, toCanvas, tile, source, place);
    }
    pen.setTransform(toCanvas);
  }

  #paintScenery(pen: Pen, layer: TileLayer, box: Box, clock: AnimationClock): void {
    const toCanvas = pen.getTransform();
    const origin = this.#terrain.graph.position(0);
    for (const picture of layer.scenery ?? []) {
      const place = boxOf(picture, origin, this.#tiling);
      const repeats = picture.repeatX || picture.repeatY;
      const source = (repeats || overlap(place, box)) && this.#sourceOf(picture, layer, clock);
      if (!source) continue;
      pen.globalAlpha = layer.opacity * (picture.opacity ?? 1);
      if (repeats) layRepeated(pen, picture, source, place, boundsOf(this.#terrain));
      else lay(pen, toCanvas, picture, source, place);
      pen.setTransform(toCanvas);
    }
  }

  #sourceOf(tile: Tile, { tint }: TileLayer, clock: AnimationClock): Source | undefined {
    const animation = tile.animation === undefined ? undefined : this.#tiling.animations?.[tile.animation];
    return this.#cutouts.sourceOf(animation?.frames[clock.frameOf(animation.durationsMs)] ?? tile, tint);
  }

  /** By their places, since a row of flat hexes zigzags. */
  #inDrawingOrder(nodes: readonly number[]): number[] {
    const [across, down] = [this.#tiling.fromRight ? -1 : 1, this.#tiling.fromBottom ? -1 : 1];
    return nodes
      .map((node) => ({ node, ...this.#terrain.graph.position(node) }))
      .sort((a, b) => (a.y - b.y) * down || (a.x - b.x) * across)
      .map(({ node }) => node);
  }
}
