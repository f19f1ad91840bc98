/** The folders that a level may take pictures from. Links are followed first, so that none leads out. */
import { realpathSync } from "node:fs";
import { homedir, tmpdir } from "node:os";
import { dirname, relative, sep } from "node:path";
import { isWithin } from "../io/files.ts";

export interface Home {
  /** The folders of the map and of the tileset. */
  readonly folders: readonly string[];
  /** The folder of the map's Tiled project. */
  readonly project: string | undefined;
}

/** In or below one of the folders, a folder beside one, or the project's. */
export function isAtHome(path: string, { folders, project }: Home): boolean {
  if (folders.some((folder) => isWithin(path, folder))) return true;
  const parents = folders.map((folder) => dirname(realpathSync(folder)));
  return (
    parents.some((parent) => (partsBelow(parent, path)?.length ?? 0) > 1) ||
    (project !== undefined && partsBelow(project, path) !== undefined)
  );
}

/**
 * The names on the way from a folder to a file. Nothing if one of them is hidden, or if the folder is shared by things
 * that have nothing to do with each other: the home folder, the temporary one, or any above them.
 */
function partsBelow(folder: string, path: string): string[] | undefined {
  const isShared = [homedir(), tmpdir()].some((shared) => isWithin(shared, folder));
  if (isShared || !isWithin(path, folder)) return undefined;
  const parts = relative(realpathSync(folder), realpathSync(path)).split(sep);
  return parts.some((part) => part.startsWith(".")) ? undefined : parts;
}
