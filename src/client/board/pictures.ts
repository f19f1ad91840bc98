/** A game's own art, fetched. Whatever fails to arrive is left out, and the stock look stands in for it. */
import type { Art } from "../../../shared/protocol/art.ts";
import type { Picture } from "../../../shared/protocol/picture.ts";
import { serverUrl } from "../server-address.ts";

/** By address. */
export type Pictures = ReadonlyMap<string, CanvasImageSource>;

/** A board in the stock look is better than none, but a large picture is worth a longer wait. */
const TIMEOUT_MS = { least: 10_000, perMegapixel: 2000, most: 60_000 } as const;

export async function loadPictures({ sprites, clips = {}, tiling }: Art): Promise<Pictures> {
  const wanted = [...Object.values(sprites), ...Object.values(clips).flat(), ...(tiling?.sheets ?? [])];
  const sheets = new Set(tiling?.sheets.map(({ url }) => url));
  const pictures = new Map<string, CanvasImageSource>();
  await Promise.all(
    [...new Map(wanted.map((picture) => [picture.url, picture]))].map(async ([url, picture]) => {
      const image = await load(picture);
      const usable = image && sheets.has(url) && !url.endsWith(".svg") ? await asStored(image) : image;
      if (usable) pictures.set(url, usable);
    }),
  );
  return pictures;
}

function load({ url, width, height }: Picture): Promise<HTMLImageElement | null> {
  const { least, perMegapixel, most } = TIMEOUT_MS;
  return new Promise((resolve) => {
    const image = new Image();
    // So that a picture from another origin leaves the canvas readable.
    image.crossOrigin = "anonymous";
    image.onload = () => resolve(image);
    image.onerror = () => resolve(null);
    setTimeout(() => resolve(null), Math.min(most, least + (perMegapixel * width * height) / 1e6));
    image.src = serverUrl(url);
  });
}

/** Tiled ignores a picture's colour profile. Under one, no pixel would have the tileset's transparent colour. */
function asStored(image: HTMLImageElement): Promise<ImageBitmap | null> {
  return createImageBitmap(image, { colorSpaceConversion: "none" }).catch(() => null);
}
