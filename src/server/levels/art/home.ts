/** The folders that a level may take pictures from. Links are followed first, so that none leads out. */
import { realpathSync } from "node:fs";
import { homedir, tmpdir } from "node:os";
import { dirname, relative, resolve, sep } from "node:path";
import { isWithin } from "../io/files.ts";

export interface Home {
  /** The folders of the map and of the tileset. */
  readonly folders: readonly string[];
  /** The folder of the map's Tiled project. */
  readonly project: string | undefined;
}

/** Games that keep their maps in "data/maps" keep their art in a folder of some such name, further up. */
const ART_FOLDER = /^(art|assets|gfx|graphics|images|img|sprites|textures|tiles|tilesets)$/i;
const FURTHER_UP = ["../..", "../../.."];

export function isAtHome(path: string, { folders, project }: Home): boolean {
  const isNear = (folder: string): boolean => {
    const real = realpathSync(folder);
    const isBeside = (foldersBetween(dirname(real), path)?.length ?? 0) > 0;
    // The names of the folders that hold the picture and not the map.
    const branch = relative(real, dirname(realpathSync(path))).split(sep);
    const isInArtFolder =
      branch.some((name) => ART_FOLDER.test(name)) &&
      FURTHER_UP.some((up) => foldersBetween(resolve(real, up), path));
    return isWithin(path, folder) || isBeside || isInArtFolder;
  };
  return folders.some(isNear) || (project !== undefined && foldersBetween(project, path) !== undefined);
}

/**
 * The folders on the way from one down to a file. Nothing if the way is hidden, or begins in a folder that is shared by
 * things that have nothing to do with each other: the home folder, the temporary one, or any above them.
 */
function foldersBetween(folder: string, path: string): string[] | undefined {
  const isShared = [homedir(), tmpdir()].some((shared) => isWithin(shared, folder));
  if (isShared || !isWithin(path, folder)) return undefined;
  const names = relative(realpathSync(folder), realpathSync(path)).split(sep);
  return names.some((name) => name.startsWith(".")) ? undefined : names.slice(0, -1);
}
