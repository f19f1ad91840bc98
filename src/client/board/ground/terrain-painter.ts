import type { HexData, SquareData, Terrain } from "../../../../shared/space/index.ts";
import type { AnimationClock } from "../animation-clock.ts";
import { type Box, boundsOf, UNIT } from "../geometry.ts";
import { channelsOf } from "../palette.ts";
import { isolated, newPen, type Pen } from "../pen.ts";

/** A way to draw a terrain, as it looks in full light. Each call must cover its box, and may spill over. */
export interface TerrainPainter {
  paint(pen: Pen, box: Box, clock: AnimationClock): void;
  /** Rough, and quick enough for every frame. */
  sketch(pen: Pen, box: Box): void;
}

/** The sketch of a grid: a picture with a pixel to each cell. */
export function cellSketch(
  terrain: Terrain,
  { width, height }: SquareData | HexData,
  colours: { readonly floor: string; readonly wall: string },
): TerrainPainter["sketch"] {
  const pixels = {
    floor: [...channelsOf(colours.floor), 255],
    wall: [...channelsOf(colours.wall), 255],
    void: [],
  };
  const image = new ImageData(width, height);
  for (let node = 0; node < width * height; node++) image.data.set(pixels[terrain.ground(node)], node * 4);
  const picture = newPen(width, height);
  picture.putImageData(image, 0, 0);
  const { left, top, right, bottom } = boundsOf(terrain);
  return (pen) =>
    isolated(pen, () => {
      pen.imageSmoothingEnabled = pen.getTransform().a * UNIT < 3;
      pen.drawImage(picture.canvas, left * UNIT, top * UNIT, (right - left) * UNIT, (bottom - top) * UNIT);
    });
}
