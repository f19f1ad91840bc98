/** Maps that use all of Tiled's ways to draw at once, from a seed. */
import { join } from "node:path";
import { Dice } from "../../../src/server/engine/resolving/dice.ts";
import { folderOf } from "../../levels/maps.ts";
import { patterned } from "./copies.ts";

const [WIDTH, HEIGHT] = [14, 11];
const ALIGNMENTS = ["unspecified", "topleft", "top", "center", "right", "bottom", "bottomright"];

/** With `isExact`, nothing is scaled or turned at an angle, so every pixel must match. Returns the map's path. */
export function generatedMap(seed: number, isExact: boolean) {
  const random = new Dice(`${seed}`).series("map");
  const below = (count: number) => Math.floor(random() * count);
  const pick = (items) => items[below(items.length)];
  const isHex = seed % 2 === 1;
  const staggeraxis = pick(["x", "y"]);
  const flips = () => (isHex && isExact ? below(4) * 4 : below(isHex ? 16 : 8) * (isHex ? 1 : 2)) * 2 ** 28;
  const look = () => ({
    visible: true,
    opacity: pick([1, 1, 0.6]),
    offsetx: pick([0, 0, 5, -23]),
    offsety: pick([0, 0, -7, 18]),
    ...pick([{}, { tintcolor: "#ff8040" }, { tintcolor: "#c040ffc0" }]),
  });
  const tileLayer = (first: number, count: number, share: number) => ({
    ...look(),
    type: "tilelayer",
    width: WIDTH,
    height: HEIGHT,
    data: Array.from({ length: WIDTH * HEIGHT }, () =>
      random() < share ? first + below(count) + flips() : 0,
    ),
  });
  const objectLayer = () => ({
    ...look(),
    type: "objectgroup",
    draworder: pick(["topdown", "index"]),
    objects: Array.from({ length: 12 }, (_, index) => {
      const [gid, width, height] = pick([
        [1 + below(12), 16, 16],
        [21 + below(6), 24, 40],
        [31, 30, 22],
      ]);
      const [scaleX, scaleY] = isExact ? [1, 1] : [pick([1, 2, 3.5]), pick([1, 2.5])];
      return {
        id: index + 1,
        gid: gid + below(4) * 2 ** 30,
        x: below(WIDTH * 16),
        y: below(HEIGHT * 16),
        width: width * scaleX,
        height: height * scaleY,
        rotation: isExact ? 90 * below(4) : below(360),
        visible: index > 0,
      };
    }),
  });
  const animation = [3, 7, 1].map((tileid, index) => ({ tileid, duration: 100 + 50 * index }));
  const sheet = (firstgid, image, tilewidth, tileheight, more) => ({
    firstgid,
    name: image,
    image,
    tilewidth,
    tileheight,
    objectalignment: pick(ALIGNMENTS),
    ...more,
  });
  const map = {
    type: "map",
    orientation: isHex ? "hexagonal" : "orthogonal",
    renderorder: pick(["right-down", "right-up", "left-down", "left-up"]),
    ...(isHex && { staggeraxis, staggerindex: pick(["odd", "even"]), hexsidelength: 8 }),
    width: WIDTH,
    height: HEIGHT,
    tilewidth: 16,
    tileheight: 16,
    tilesets: [
      sheet(1, "small.png", 16, 16, { margin: 1, spacing: 2, tiles: [{ id: 2, animation }] }),
      sheet(21, "tall.png", 24, 40, { transparentcolor: "#c84096", tileoffset: { x: -4, y: 6 } }),
      sheet(31, undefined, 30, 22, { name: "loose", tiles: [{ id: 0, image: "one.png" }] }),
    ],
    layers: [
      { ...look(), type: "imagelayer", image: "one.png" },
      tileLayer(1, 12, 0.9),
      { ...look(), type: "group", layers: [tileLayer(21, 6, 0.2), objectLayer()] },
      { ...look(), type: "imagelayer", image: "tall.png", transparentcolor: "#c84096" },
      objectLayer(),
    ],
  };
  const folder = folderOf({
    [`${seed}-${isExact}.json`]: map,
    "small.png": patterned(72, 54),
    "tall.png": patterned(72, 80, 1, [200, 64, 150, 255], 1),
    "one.png": patterned(30, 22, 2),
  });
  return join(folder, `${seed}-${isExact}.json`);
}
