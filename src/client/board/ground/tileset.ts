/** A level in the tiles that its designer drew it with. */
import type { Tile, Tiling } from "../../../../shared/protocol/tiling.ts";
import type { Point, Terrain } from "../../../../shared/space/index.ts";
import { art, cellsIn, grown } from "../geometry.ts";
import { isolated, type Pen } from "../pen.ts";
import type { Pictures } from "../pictures.ts";
import type { TerrainPainter } from "./terrain-painter.ts";

/** Null if a sheet is missing: half a picture could hide a wall. From afar it is the stock sketch. */
export function tiled(
  terrain: Terrain,
  tiling: Tiling,
  pictures: Pictures,
  stock: TerrainPainter,
): TerrainPainter | null {
  const { sheets, tiles, layers, scaleX, scaleY } = tiling;
  if (!sheets.every(({ url }) => pictures.has(url))) return null;
  const overhang = tiles.reduce((most, tile) => Math.max(most, reachOf(tile)), 0) * Math.max(scaleX, scaleY);

  function lay(pen: Pen, toCanvas: DOMMatrix, tile: Tile, cell: Point): void {
    const sheet = sheets[tile.sheet];
    const image = sheet && pictures.get(sheet.url);
    if (!image) return;
    const { x, y, width, height, dx, dy, degrees, mirrored } = tile;
    const [across, down] = degrees % 180 === 0 ? [width, height] : [height, width];
    // Tiles that meet share a whole pixel of the canvas as their edge, or seams would show.
    const corner = (side: number): Point => {
      const at = art({
        x: cell.x + (dx + (side * across) / 2) * scaleX,
        y: cell.y + (dy + (side * down) / 2) * scaleY,
      });
      return { x: snapped(at.x * toCanvas.a) + toCanvas.e, y: snapped(at.y * toCanvas.d) + toCanvas.f };
    };
    const [near, far] = [corner(-1), corner(1)];
    pen.setTransform(
      (far.x - near.x) / across,
      0,
      0,
      (far.y - near.y) / down,
      (near.x + far.x) / 2,
      (near.y + far.y) / 2,
    );
    pen.rotate((degrees * Math.PI) / 180);
    if (mirrored) pen.scale(-1, 1);
    pen.imageSmoothingEnabled = sheet.smooth || far.x - near.x < across;
    pen.drawImage(image, x, y, width, height, -width / 2, -height / 2, width, height);
  }

  return {
    sketch: stock.sketch,
    paint(pen, box) {
      const nodes = cellsIn(terrain, grown(box, Math.max(0, overhang - 1)));
      const toCanvas = pen.getTransform();
      isolated(pen, () => {
        for (const { opacity, cells } of layers) {
          pen.globalAlpha = opacity;
          for (const node of nodes) {
            const tile = tiles[(cells[node] ?? 0) - 1];
            if (tile) lay(pen, toCanvas, tile, terrain.graph.position(node));
          }
        }
      });
    },
  };
}

/** How far a tile can reach from its cell's centre, in its own pixels. */
function reachOf({ width, height, dx, dy }: Tile): number {
  return Math.max(Math.abs(dx), Math.abs(dy)) + Math.max(width, height) / 2;
}

/** Rounds two workings of one edge alike, even if it lies on a half. */
function snapped(pixels: number): number {
  return Math.round(pixels + 0.001);
}
