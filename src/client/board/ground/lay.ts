/** Draws one picture of a level's art. */
import type { Scenery, Tile, Tiling } from "../../../../shared/protocol/tiling.ts";
import type { Point } from "../../../../shared/space/index.ts";
import { art, type Box, UNIT } from "../geometry.ts";
import type { Pen } from "../pen.ts";
import type { Source } from "./cutouts.ts";

type Scale = Pick<Tiling, "scaleX" | "scaleY">;

/** The box that a tile fills when it is placed from a point, in the terrain's units. */
export function boxOf(tile: Tile, from: Point, { scaleX, scaleY }: Scale): Box {
  const { x: across, y: down } = spanOf(tile);
  return {
    left: from.x + (tile.dx - across / 2) * scaleX,
    top: from.y + (tile.dy - down / 2) * scaleY,
    right: from.x + (tile.dx + across / 2) * scaleX,
    bottom: from.y + (tile.dy + down / 2) * scaleY,
  };
}

/** `toCanvas` takes art pixels to the canvas's. The pen is left with another transform. */
export function lay(pen: Pen, toCanvas: DOMMatrix, tile: Tile, source: Source, box: Box): void {
  const span = spanOf(tile);
  const { width, height } = tile.size ?? tile;
  // Tiles that meet share a whole pixel of the canvas as their edge, or seams would show.
  const snap = tile.degrees % 90 === 0 ? snapped : (pixels: number): number => pixels;
  const corner = (x: number, y: number): Point => ({
    x: snap(x * UNIT * toCanvas.a + toCanvas.e),
    y: snap(y * UNIT * toCanvas.d + toCanvas.f),
  });
  const [near, far] = [corner(box.left, box.top), corner(box.right, box.bottom)];
  const zoom = { x: (far.x - near.x) / span.x, y: (far.y - near.y) / span.y };
  pen.setTransform(zoom.x, 0, 0, zoom.y, (near.x + far.x) / 2, (near.y + far.y) / 2);
  pen.rotate((tile.degrees * Math.PI) / 180);
  if (tile.mirrored) pen.scale(-1, 1);
  pen.imageSmoothingEnabled = source.smooth || zoom.x * Math.abs(width) < source.width * 0.999;
  pen.drawImage(
    source.image,
    source.x,
    source.y,
    source.width,
    source.height,
    -width / 2,
    -height / 2,
    width,
    height,
  );
}

/** A whole picture whose first copy fills `box`, and its other copies as far as `bounds`. */
export function layRepeated(pen: Pen, picture: Scenery, source: Source, box: Box, bounds: Box): void {
  const pattern = pen.createPattern(source.image, "repeat");
  if (!pattern) return;
  const origin = art({ x: box.left, y: box.top });
  const zoom = art({ x: (box.right - box.left) / picture.width, y: (box.bottom - box.top) / picture.height });
  pattern.setTransform({ a: zoom.x, d: zoom.y, e: origin.x, f: origin.y });
  const { left, right } = picture.repeatX ? bounds : box;
  const { top, bottom } = picture.repeatY ? bounds : box;
  pen.imageSmoothingEnabled = source.smooth || zoom.x * pen.getTransform().a < 0.999;
  pen.fillStyle = pattern;
  pen.fillRect(left * UNIT, top * UNIT, (right - left) * UNIT, (bottom - top) * UNIT);
}

/** Its width and height once it is turned. */
function spanOf(tile: Tile): Point {
  const { width, height } = tile.size ?? tile;
  const radians = (tile.degrees * Math.PI) / 180;
  const [sin, cos] = [Math.sin(radians), Math.cos(radians)];
  return {
    x: Math.abs(width * cos) + Math.abs(height * sin),
    y: Math.abs(width * sin) + Math.abs(height * cos),
  };
}

/** Rounds two workings of one edge alike, even if it lies on a half. */
function snapped(pixels: number): number {
  return Math.round(pixels + 0.001);
}
