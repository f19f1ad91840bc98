/** The parts of a level's sheets, ready to draw. */
import type { Region } from "../../../../shared/protocol/picture.ts";
import type { Cutout, Rgb, Sheet } from "../../../../shared/protocol/tiling.ts";
import { block, newPen, type Pen } from "../pen.ts";
import type { Pictures } from "../pictures.ts";

export interface Source extends Region {
  readonly image: CanvasImageSource;
  readonly smooth: boolean;
}

/** A part with a transparent colour or a tint is recoloured once, by itself: a whole sheet may not fit a canvas. */
export class Cutouts {
  readonly #sheets: readonly Sheet[];
  readonly #pictures: Pictures;
  readonly #recoloured = new Map<string, Source>();

  constructor(sheets: readonly Sheet[], pictures: Pictures) {
    this.#sheets = sheets;
    this.#pictures = pictures;
  }

  sourceOf({ sheet: index, x, y, width, height }: Cutout, tint: Rgb | undefined): Source | undefined {
    const sheet = this.#sheets[index];
    const image = sheet && this.#pictures.get(sheet.url);
    if (!image) return undefined;
    const plain = { image, x, y, width, height, smooth: sheet.smooth };
    if (!sheet.transparent && !tint) return plain;
    const key = [index, x, y, width, height, tint].join();
    const source = this.#recoloured.get(key) ?? recoloured(plain, sheet.transparent, tint);
    this.#recoloured.set(key, source);
    return source;
  }
}

function recoloured(source: Source, transparent: Rgb | undefined, tint: Rgb | undefined): Source {
  const { image, x, y, width, height } = source;
  const pen = newPen(width, height);
  pen.drawImage(image, -x, -y);
  if (transparent) erase(pen, transparent);
  return { ...source, x: 0, y: 0, image: tint ? tinted(pen.canvas, tint) : pen.canvas };
}

function erase(pen: Pen, [red, green, blue]: Rgb): void {
  const pixels = pen.getImageData(0, 0, pen.canvas.width, pen.canvas.height);
  const { data } = pixels;
  for (let at = 0; at < data.length; at += 4) {
    if (data[at] === red && data[at + 1] === green && data[at + 2] === blue) data[at + 3] = 0;
  }
  pen.putImageData(pixels, 0, 0);
}

function tinted(picture: HTMLCanvasElement, tint: Rgb): HTMLCanvasElement {
  const pen = newPen(picture.width, picture.height);
  pen.drawImage(picture, 0, 0);
  pen.globalCompositeOperation = "multiply";
  block(pen, 0, 0, picture.width, picture.height, cssColour(tint));
  // Multiplying has filled the transparent parts too.
  pen.globalCompositeOperation = "destination-in";
  pen.drawImage(picture, 0, 0);
  return pen.canvas;
}

export function cssColour(channels: Rgb): string {
  return `rgb(${channels.join(" ")})`;
}
