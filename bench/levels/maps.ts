/** One map of rooms, eight cells wide, at any size and in each format. */
import { deflateSync } from "node:zlib";

export interface Size {
  readonly width: number;
  readonly height: number;
}

interface Format {
  readonly extension: string;
  textOf(size: Size): string;
}

const TILE_PIXELS = 'tilewidth="16" tileheight="16"';

export const FORMATS: Readonly<Record<string, Format>> = {
  "Moving AI": {
    extension: "map",
    textOf: (size) => `type octile\nheight ${size.height}\nwidth ${size.width}\nmap\n${drawn(size, "@")}\n`,
  },
  ASCII: { extension: "txt", textOf: (size) => drawn(size, "#") },
  "Tiled, CSV": {
    extension: "tmx",
    textOf: (size) => tmx(size, (ids) => `<data encoding="csv">${ids.join()}</data>`),
  },
  "Tiled, zlib": {
    extension: "tmx",
    textOf: (size) =>
      tmx(
        size,
        (ids) => `<data encoding="base64" compression="zlib">${deflateSync(ids).toString("base64")}</data>`,
      ),
  },
};

/** 1 for each cell that is a wall. */
export function wallsOf({ width, height }: Size): Uint32Array {
  return new Uint32Array(width * height).map((_, node) => {
    const [x, y] = [node % width, Math.floor(node / width)];
    return Number((x % 8 === 0 && y % 8 !== 4) || (y % 8 === 0 && x % 8 !== 4));
  });
}

function drawn(size: Size, wall: string): string {
  const cells = Array.from(wallsOf(size), (isWall) => (isWall ? wall : ".")).join("");
  return Array.from({ length: size.height }, (_, row) =>
    cells.slice(row * size.width, (row + 1) * size.width),
  ).join("\n");
}

function tmx(size: Size, dataOf: (ids: Uint32Array) => string): string {
  const sides = `width="${size.width}" height="${size.height}"`;
  const walls = wallsOf(size);
  return `<map orientation="orthogonal" ${sides} ${TILE_PIXELS}>
    <tileset firstgid="1" name="set" tilecount="2" ${TILE_PIXELS}/>
    <layer name="Ground" ${sides}>${dataOf(walls.map(() => 2))}</layer>
    <layer name="Walls" ${sides}>${dataOf(walls)}</layer>
  </map>`;
}
