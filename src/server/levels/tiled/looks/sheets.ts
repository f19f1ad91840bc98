/** The pictures that a map is drawn with. Each is audited when it is first needed. */
import type { Sheet } from "../../../../../shared/protocol/tiling.ts";
import type { ArtStore } from "../../art/art-store.ts";
import type { Bitmap } from "../../art/pixels.ts";
import { quoted } from "../../problems/level-error.ts";
import type { MapContext } from "../context.ts";
import { holderOf, type ImageHolder } from "../file/tile-images.ts";
import type { Layer } from "../file/tiled-map.ts";
import type { TileOfSet } from "../file/tilesets.ts";

/** A sheet, with its place among the map's. */
type NumberedSheet = Sheet & { readonly index: number };

export class Sheets {
  readonly all: Sheet[] = [];
  readonly #context: MapContext;
  readonly #artStore: ArtStore;
  readonly #known = new Map<ImageHolder, NumberedSheet | undefined>();
  /** By the sheets' indices: what names each, and in which file. */
  readonly #sources: [ImageHolder, string][] = [];

  constructor(context: MapContext, artStore: ArtStore) {
    this.#context = context;
    this.#artStore = artStore;
  }

  /** Nothing for a tile that a collection of images no longer has. */
  ofTile(tile: TileOfSet): NumberedSheet | undefined {
    const { name, file, tilewidth, tileheight, image, tiles } = tile.tileset;
    const holder = holderOf(tile);
    if (this.#known.has(holder)) return this.#known.get(holder);
    const isCollection = !image && (Boolean(holder.image) || [...tiles.values()].some((each) => each.image));
    if (isCollection && !holder.image) return void this.#known.set(holder, undefined);
    // A collection's tile size is that of its largest picture, which says nothing of its pixels.
    const tileSize = isCollection ? undefined : Math.max(tilewidth, tileheight);
    return this.#add(holder, file, `the tileset ${quoted(name)}`, tileSize);
  }

  ofLayer({ title, document }: Layer): NumberedSheet | undefined {
    return this.#add(document, this.#context.map.file, `the layer ${quoted(title)}`);
  }

  bitmapOf(index: number): Bitmap | undefined {
    const source = this.#sources[index];
    return source && this.#context.images.bitmapOf(...source);
  }

  /** Pixel art is told by `tileSize`, or else by the size of the map's cells. */
  #add(holder: ImageHolder, by: string, owner: string, tileSize?: number): NumberedSheet | undefined {
    const { map, images, problems } = this.#context;
    const size = tileSize ?? Math.max(map.tilewidth, map.tileheight);
    const picture = problems.attempt(
      () => this.#artStore.sheet(images.pathOf(holder, by, owner), size),
      "warning",
    );
    const sheet = picture && { ...picture, transparent: holder.transparentcolor?.channels };
    this.#known.set(holder, sheet && { ...sheet, index: this.all.push(sheet) - 1 });
    if (sheet) this.#sources.push([holder, by]);
    return this.#known.get(holder);
  }
}
