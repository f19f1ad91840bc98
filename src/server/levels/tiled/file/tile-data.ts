/** A layer's tile ids, out of any of Tiled's encodings. Nothing inflates past the size that the layer declares. */
import { unzipSync } from "node:zlib";
import { SAVE_AGAIN } from "../../io/xml.ts";
import { LevelError, quoted } from "../../problems/level-error.ts";
import type { LayerDocument } from "./documents.ts";
import { unzstd } from "./zstd.ts";

const ID_BYTES = 4;

/** Each returns undefined if there is more than `most` bytes, and throws on damaged data. */
const INFLATERS = new Map<string, (packed: Buffer, most: number) => Buffer | undefined>([
  ["", (packed) => packed],
  ["zlib", unzip],
  ["gzip", unzip],
  ["zstd", unzstd],
]);

export function idsIn(
  data: string | readonly unknown[],
  cells: number,
  { encoding, compression }: LayerDocument,
): Uint32Array {
  if (typeof data !== "string") return listed(data, cells);
  if (encoding === "csv") return listed(wordsIn(data), cells);
  const inflate = encoding === "base64" ? INFLATERS.get(compression) : undefined;
  if (!inflate) {
    const fault = `Tiles cannot be read from ${quoted(`${encoding} ${compression}`.trim())}.`;
    throw new LevelError("bad-data", fault, "Choose another Tile Layer Format in the map's properties.");
  }
  if (/[^\w+/=\s]/.test(data)) throw new LevelError("bad-data", "The tiles are not base64.", SAVE_AGAIN);

  let bytes: Buffer | undefined;
  try {
    bytes = inflate(Buffer.from(data, "base64"), cells * ID_BYTES);
  } catch {
    throw new LevelError("bad-data", `The tiles' ${compression} data is damaged or cut off.`, SAVE_AGAIN);
  }
  if (!bytes) {
    throw new LevelError(
      "bad-size",
      `The data inflates beyond the ${cells} cells that are declared.`,
      SAVE_AGAIN,
    );
  }
  checkLength(bytes.length / ID_BYTES, cells);
  const ids = new Uint32Array(cells);
  for (let cell = 0; cell < cells; cell++) ids[cell] = bytes.readUInt32LE(cell * ID_BYTES);
  return ids;
}

/** One at a time, since a list of them would take many times the memory of the layer. */
function* wordsIn(csv: string): Iterable<string> {
  for (const [word] of csv.matchAll(/[^\s,]+/g)) yield word;
}

function listed(items: Iterable<unknown>, cells: number): Uint32Array {
  const ids = new Uint32Array(cells);
  let count = 0;
  for (const item of items) {
    const id = typeof item === "string" ? Number(item) : item;
    if (typeof id !== "number" || id >>> 0 !== id) {
      const what = item instanceof Object ? "An item" : quoted(item);
      throw new LevelError("bad-data", `${what} is not the number of a tile.`, SAVE_AGAIN);
    }
    ids[count++] = id;
  }
  checkLength(count, cells);
  return ids;
}

function checkLength(tiles: number, cells: number): void {
  if (tiles === cells) return;
  throw new LevelError(
    "bad-size",
    `The data has the wrong length: ${tiles} tiles for ${cells} cells.`,
    SAVE_AGAIN,
  );
}

function unzip(packed: Buffer, most: number): Buffer | undefined {
  try {
    return unzipSync(packed, { maxOutputLength: Math.max(1, most) });
  } catch (error) {
    if (error instanceof RangeError) return undefined;
    throw error;
  }
}
