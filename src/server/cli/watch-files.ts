import { once } from "node:events";
import { fstatSync, type Stats } from "node:fs";
import { basename, resolve } from "node:path";
import { watch } from "chokidar";

export interface WatchedFiles {
  add(paths: readonly string[]): void;
  close(): Promise<void>;
}

/** Code, levels, tilesets, templates, projects, pictures and sounds. The store and editors' backups end otherwise. */
const SOURCE =
  /\.([cm]?[jt]s|json|txt|map|t[ms][xj]|t[xj]|tiled-project|xml|bmp|png|jpe?g|gif|webp|svg|ogg|mp3|wav|m4a)$/i;
const NEVER = /^\.|^node_modules$|\.(test|spec)\.\w+$|^package-lock\.json$/;
/** A game in a home folder should not have the whole disk watched. */
const DEPTH = 4;
/** An editor may write a file in several steps, or several files at once. */
const QUIET_MS = 100;

/**
 * Debounced: calls back once for each burst of saves under these folders, with the last file. Resolves once it is
 * looking.
 */
export async function watchFiles(
  folders: readonly string[],
  onSave: (path: string) => void,
): Promise<WatchedFiles> {
  const roots = new Set(folders.map((folder) => resolve(folder)));
  const ignored = (path: string, stats?: Stats): boolean => {
    if (stats?.isFile() && isOutput(stats)) return true;
    if (roots.has(resolve(path))) return false;
    return NEVER.test(basename(path)) || (stats?.isFile() === true && !SOURCE.test(path));
  };
  let timer: NodeJS.Timeout | undefined;
  const watcher = watch([...roots], {
    ignored,
    depth: DEPTH,
    ignoreInitial: true,
    ignorePermissionErrors: true,
  })
    .on("error", (error) => console.error(`Some files cannot be watched: ${String(error)}`))
    .on("all", (event, path) => {
      if (event === "addDir" || event === "unlinkDir") return;
      clearTimeout(timer);
      timer = setTimeout(onSave, QUIET_MS, path);
    });
  // An error has been printed above, and the other files are still watched.
  if (roots.size > 0) await once(watcher, "ready").catch(() => undefined);
  return {
    add(paths) {
      const fresh = paths.map((path) => resolve(path)).filter((path) => !roots.has(path));
      for (const path of fresh) roots.add(path);
      watcher.add(fresh);
    },
    close() {
      clearTimeout(timer);
      return watcher.close();
    },
  };
}

/** With `> log.txt`, each restart would otherwise cause the next. */
function isOutput({ dev, ino }: Stats): boolean {
  return [process.stdout, process.stderr].some(({ fd }) => {
    const output = fstatSync(fd);
    return output.dev === dev && output.ino === ino;
  });
}
