/** Copies of folders of maps, with what they lack. */
import { cpSync, existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, resolve } from "node:path";
import { gunzipSync } from "node:zlib";
import { PNG } from "pngjs";
import { filesIn } from "../../../src/server/levels/io/files.ts";
import { scratchFolder } from "../../support/scratch.ts";

/** Debian packs the larger files of its documentation. */
export function copyOf(folder: string) {
  const copy = scratchFolder();
  cpSync(folder, copy, { recursive: true, dereference: true });
  for (const packed of filesIn(copy).filter((file) => file.endsWith(".gz")))
    writeFileSync(packed.slice(0, -3), gunzipSync(readFileSync(packed)));
  return copy;
}

/** A picture in which no two places look alike, with holes through which lower layers show. */
export function patterned(width: number, height: number, seed = 0, hole = [0, 0, 0, 0], gamma = 0) {
  const picture = Object.assign(new PNG({ width, height }), { gamma });
  for (let y = 0; y < height; y++) {
    for (let x = 0; x < width; x++) {
      const [across, down] = [x >> 2, y >> 2];
      const colour = [
        across * 37 + seed * 71,
        down * 53 + (across >> 3) * 29,
        across * down * 11 + seed * 31,
        255,
      ];
      picture.data.set((across + 2 * down + seed) % 5 === 0 ? hole : colour, (y * width + x) * 4);
    }
  }
  return PNG.sync.write(picture);
}

/** Makes a stand-in of the declared size for each picture that a file names and the folder lacks. */
export function addMissingPictures(folder: string) {
  for (const file of filesIn(folder).filter((each) => /\.(tmx|tsx|json)$/.test(each))) {
    for (const { image, imagewidth, imageheight } of picturesNamedIn(readFileSync(file, "utf8"))) {
      const path = resolve(dirname(file), image);
      if (existsSync(path) || !path.startsWith(`${folder}/`) || !imagewidth) continue;
      mkdirSync(dirname(path), { recursive: true });
      writeFileSync(path, patterned(Number(imagewidth), Number(imageheight), image.length));
    }
  }
}

function picturesNamedIn(text: string) {
  const found = [];
  if (text.trimStart().startsWith("{")) {
    JSON.parse(text, (_, value) => {
      if (value?.image) found.push(value);
      return value;
    });
  }
  for (const [tag] of text.matchAll(/<image [^>]*>/g)) {
    const [image, imagewidth, imageheight] = ["source", "width", "height"].map(
      (name) => new RegExp(` ${name}="([^"]*)"`).exec(tag)?.[1],
    );
    found.push({ image, imagewidth, imageheight });
  }
  return found;
}
