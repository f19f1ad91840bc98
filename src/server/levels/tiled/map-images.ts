/** The one way to the picture files that a map names, for drawing them and for reading their pixels alike. */
import { dirname } from "node:path";
import { isInPictureFolder, namedFolders } from "../art/picture-folders.ts";
import { type Bitmap, PixelReader } from "../art/pixels.ts";
import { fileNamed, shown } from "../io/files.ts";
import { LevelError, quoted } from "../problems/level-error.ts";
import { Problems } from "../problems/problems.ts";
import type { ReadOptions } from "../read-options.ts";
import { framesOf, holderOf, type ImageHolder, regionOf } from "./file/tile-images.ts";
import type { TiledMap } from "./file/tiled-map.ts";
import type { TileOfSet, Tileset } from "./file/tilesets.ts";

export class MapImages {
  readonly #map: TiledMap;
  readonly #namedFolders: readonly string[];
  readonly #reader = new PixelReader();
  readonly #bitmaps = new Map<ImageHolder, Bitmap | undefined>();
  readonly #blanks = new Map<Tileset, Map<number, boolean>>();

  constructor(map: TiledMap, options: ReadOptions) {
    this.#map = map;
    this.#namedFolders = namedFolders(options);
  }

  /** `by` is the file that names it, and `owner` says what it is of. It throws if it is missing or too far away. */
  pathOf({ image = "" }: ImageHolder, by: string, owner = "the map"): string {
    const path = image === "" ? undefined : fileNamed(image, by);
    if (path === undefined) {
      const fault = `The image ${quoted(image)} of ${owner} is missing, so it is not drawn.`;
      throw new LevelError("missing-image", fault, "Put it there, or correct the path.");
    }
    const { file, project } = this.#map;
    const own = [dirname(file), dirname(by)];
    if (isInPictureFolder(path, { named: this.#namedFolders, own, project: project.folder })) return path;
    throw new LevelError(
      "outside-folder",
      `The image ${quoted(shown(path))} is outside the folders that art is taken from, so it is not drawn.`,
      "Move it into the map's folder or one beside that, or save a Tiled project in a folder that holds them both.",
    );
  }

  bitmapOf(holder: ImageHolder, by: string): Bitmap | undefined {
    if (!this.#bitmaps.has(holder)) {
      const path = new Problems().attempt(() => this.pathOf(holder, by));
      const transparent = holder.transparentcolor?.channels;
      this.#bitmaps.set(holder, path === undefined ? path : this.#reader.bitmapOf(path, transparent));
    }
    return this.#bitmaps.get(holder);
  }

  /** Whether it is known to show nothing, in any of its frames. */
  isBlank(tile: TileOfSet): boolean {
    const known = this.#blanks.get(tile.tileset) ?? new Map<number, boolean>();
    const isBlank = known.get(tile.id) ?? this.#showsNothing(tile);
    this.#blanks.set(tile.tileset, known.set(tile.id, isBlank));
    return isBlank;
  }

  /** The pictures that the map names, whether or not they are drawn. */
  get allPaths(): string[] {
    const { tilesets, layers, file } = this.#map;
    const named = ({ image }: ImageHolder, by: string): string | string[] =>
      (image && fileNamed(image, by)) || [];
    return [
      ...tilesets.all.flatMap(({ tileset }) =>
        [tileset, ...tileset.tiles.values()].flatMap((holder) => named(holder, tileset.file)),
      ),
      ...layers.flatMap(({ document }) => named(document, file)),
    ];
  }

  #showsNothing(tile: TileOfSet): boolean {
    const frames = framesOf(tile).map((frame) => frame.tile);
    return (frames.length > 0 ? frames : [tile]).every((frame) => {
      const bitmap = this.bitmapOf(holderOf(frame), frame.tileset.file);
      const region = bitmap && regionOf(frame, bitmap);
      return region !== undefined && bitmap?.summaryOf(region)?.opacity === 0;
    });
  }
}
