/**
 * The folders that a level may take pictures from. One from a stranger must not be able to publish just any picture on
 * the machine, be it as art or as the pattern of its walls. Links are followed first, so that none leads out.
 */
import { realpathSync } from "node:fs";
import { homedir, tmpdir } from "node:os";
import { dirname, relative, resolve, sep } from "node:path";
import { fileURLToPath } from "node:url";
import { isFolder, isWithin } from "../io/files.ts";
import type { ReadOptions } from "../read-options.ts";

export interface PictureFolders {
  /** Those that the game or the user named. */
  readonly named: readonly string[];
  /** Those of the map and of the tileset. */
  readonly own: readonly string[];
  readonly project: string | undefined;
}

/** Games that keep their maps in "data/maps" keep their art in a folder of some such name, further up. */
const ART_FOLDER = /^(art|gfx|img|(asset|graphic|image|sprite|texture|tile|tileset|tilesheet)s?)$/i;
const FURTHER_UP = ["..", "../..", "../../.."];

export function namedFolders({ levels, assets, paths = [] }: ReadOptions): string[] {
  const ofLevels = [...(levels?.values() ?? [])].flatMap((source) =>
    "folder" in source ? source.folder : [],
  );
  const ofGame = [...ofLevels, ...(assets ? [assets] : [])].map((url) => fileURLToPath(url));
  return [...ofGame, ...paths.filter(isFolder)];
}

export function isInPictureFolder(path: string, { named, own, project }: PictureFolders): boolean {
  return (
    [...named, ...own].some((folder) => isWithin(path, folder)) ||
    own.some((folder) => isNear(path, realpathSync(folder))) ||
    (project !== undefined && foldersBetween(project, path) !== undefined)
  );
}

/** In a folder beside this one, or in a folder of art a little further up. */
function isNear(path: string, folder: string): boolean {
  if (foldersBetween(dirname(folder), path)?.length) return true;
  const holder = dirname(realpathSync(path));
  const names = [...relative(folder, holder).split(sep), holder.split(sep).at(-1) ?? ""];
  return (
    names.some((name) => ART_FOLDER.test(name)) &&
    FURTHER_UP.some((up) => foldersBetween(resolve(folder, up), path))
  );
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
