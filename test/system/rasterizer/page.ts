/** Runs in the browser: paints a level's art with the board's own code, at one pixel to each of the map's. */
import { terrainOf } from "../../../shared/space/index.ts";
import { GroundMap } from "../../../shared/space/terrain/ground-map.ts";
import { AnimationClock } from "../../../src/client/board/animation-clock.ts";
import { UNIT } from "../../../src/client/board/geometry.ts";
import { Cutouts } from "../../../src/client/board/ground/cutouts.ts";
import { TilesetPainter } from "../../../src/client/board/ground/tileset.ts";
import { newPen } from "../../../src/client/board/pen.ts";
import { loadPictures } from "../../../src/client/board/pictures.ts";

/** In chunks, as the board paints, so that art that is cut off at a chunk's edge shows. */
const CHUNK = 200;
/** Tiled has no stock look to put under cells with no tile. */
const NO_STOCK = { paint() {}, sketch() {} };

/** `centre` is the pixel at the centre of node 0. The result is a PNG in base64. */
export async function paint({ tiling, data, width, height, centre, timeMs }) {
  const terrain = terrainOf(data);
  const pictures = await loadPictures({ sprites: {}, icons: {}, sounds: {}, tiling });
  const painter = new TilesetPainter(
    new GroundMap(terrain),
    tiling,
    new Cutouts(tiling.sheets, pictures),
    NO_STOCK,
  );
  const clock = new AnimationClock();
  clock.beginFrame(timeMs, false);
  const first = terrain.graph.position(0);
  const unitsAt = (x, y) => [
    first.x + (x - centre.x) * tiling.scaleX,
    first.y + (y - centre.y) * tiling.scaleY,
  ];
  const whole = newPen(width, height);
  for (let y = 0; y < height; y += CHUNK) {
    for (let x = 0; x < width; x += CHUNK) {
      const [[left, top], [right, bottom]] = [unitsAt(x, y), unitsAt(x + CHUNK, y + CHUNK)];
      const pen = newPen(CHUNK, CHUNK);
      const [a, d] = [1 / tiling.scaleX / UNIT, 1 / tiling.scaleY / UNIT];
      pen.setTransform(a, 0, 0, d, -left / tiling.scaleX, -top / tiling.scaleY);
      painter.paint(pen, { left, top, right, bottom }, clock);
      whole.drawImage(pen.canvas, x, y);
    }
  }
  return whole.canvas.toDataURL().split(",")[1];
}
