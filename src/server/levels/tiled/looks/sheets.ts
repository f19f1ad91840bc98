/** The pictures that a map is drawn with. Each is audited when it is first needed. */
import { dirname } from "node:path";
import type { Sheet } from "../../../../../shared/protocol/tiling.ts";
import type { ArtStore } from "../../art/art-store.ts";
import { fileNamed } from "../../io/files.ts";
import { LevelError, quoted } from "../../problems/level-error.ts";
import type { Problems } from "../../problems/problems.ts";
import { holderOf, type ImageHolder } from "../file/tile-images.ts";
import type { Layer, TiledMap } from "../file/tiled-map.ts";
import type { TileOfSet } from "../file/tilesets.ts";

/** A sheet, with its place among the map's. */
type NumberedSheet = Sheet & { readonly index: number };

/** What names a picture. */
interface Owner {
  readonly title: string;
  readonly file: string;
  /** The longer side of its tiles, by which pixel art is told. */
  readonly tileSize: number;
}

export class Sheets {
  readonly all: Sheet[] = [];
  readonly #map: TiledMap;
  readonly #artStore: ArtStore;
  readonly #problems: Problems;
  readonly #known = new Map<ImageHolder, NumberedSheet | undefined>();

  constructor(map: TiledMap, artStore: ArtStore, problems: Problems) {
    this.#map = map;
    this.#artStore = artStore;
    this.#problems = problems;
  }

  /** Nothing for a tile that a collection of images no longer has. */
  ofTile(tile: TileOfSet): NumberedSheet | undefined {
    const { name, file, tilewidth, tileheight, image, tiles } = tile.tileset;
    const holder = holderOf(tile);
    if (this.#known.has(holder)) return this.#known.get(holder);
    const isCollection = !image && [...tiles.values()].some((each) => each.image);
    // A collection's tile size is that of its largest picture, which says nothing of its pixels.
    const tileSize = isCollection ? this.#gridSize : Math.max(tilewidth, tileheight);
    if (isCollection && !holder.image) return void this.#known.set(holder, undefined);
    return this.#add(holder, { title: `the tileset ${quoted(name)}`, file, tileSize });
  }

  ofLayer({ title, document }: Layer): NumberedSheet | undefined {
    return this.#add(document, {
      title: `the layer ${quoted(title)}`,
      file: this.#map.file,
      tileSize: this.#gridSize,
    });
  }

  get #gridSize(): number {
    return Math.max(this.#map.tilewidth, this.#map.tileheight);
  }

  #add(holder: ImageHolder, owner: Owner): NumberedSheet | undefined {
    const sheet = this.#problems.attempt(() => this.#audited(holder, owner), "warning");
    const numbered = sheet && { ...sheet, index: this.all.push(sheet) - 1 };
    this.#known.set(holder, numbered);
    return numbered;
  }

  #audited({ image = "", transparentcolor }: ImageHolder, { title, file, tileSize }: Owner): Sheet {
    const path = image === "" ? undefined : fileNamed(image, file);
    if (path === undefined) {
      const fault = `The image ${quoted(image)} of ${title} is missing, so it is not drawn.`;
      throw new LevelError("missing-image", fault, "Put it there, or correct the path.");
    }
    const home = { folders: [dirname(this.#map.file), dirname(file)], project: this.#map.project.folder };
    const picture = this.#artStore.sheet(path, home, tileSize);
    return { ...picture, ...(transparentcolor && { transparent: transparentcolor.channels }) };
  }
}

/** The images that a map names, whether or not they are drawn. */
export function imagesOf({ tilesets, layers, file }: TiledMap): string[] {
  const named = ({ image }: ImageHolder, by: string): string | string[] =>
    (image && fileNamed(image, by)) || [];
  return [
    ...tilesets.all.flatMap(({ tileset }) =>
      [tileset, ...tileset.tiles.values()].flatMap((holder) => named(holder, tileset.file)),
    ),
    ...layers.flatMap(({ document }) => named(document, file)),
  ];
}
