/** A game's own art, fetched. Whatever fails to arrive is left out, and the stock look stands in for it. */
import type { Art } from "../../../shared/protocol/art.ts";
import type { Picture } from "../../../shared/protocol/picture.ts";
import { serverUrl } from "../server-address.ts";

/** By address. */
export type Pictures = ReadonlyMap<string, HTMLImageElement>;

/** A board in the stock look is better than none. */
const TIMEOUT_MS = 10_000;

export async function loadPictures({ sprites, clips = {}, tiling }: Art): Promise<Pictures> {
  const wanted: Picture[] = [
    ...Object.values(sprites),
    ...Object.values(clips).flat(),
    ...(tiling?.sheets ?? []),
  ];
  const pictures = new Map<string, HTMLImageElement>();
  await Promise.all(
    [...new Set(wanted.map(({ url }) => url))].map(async (url) => {
      const image = await load(url);
      if (image) pictures.set(url, image);
    }),
  );
  return pictures;
}

function load(url: string): Promise<HTMLImageElement | null> {
  return new Promise((resolve) => {
    const image = new Image();
    // So that a picture from another origin leaves the canvas readable.
    image.crossOrigin = "anonymous";
    image.onload = () => resolve(image);
    image.onerror = () => resolve(null);
    setTimeout(() => resolve(null), TIMEOUT_MS);
    image.src = serverUrl(url);
  });
}
