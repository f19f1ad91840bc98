import { existsSync, readdirSync, readFileSync, realpathSync, statSync } from "node:fs";
import { dirname, isAbsolute, join, parse, relative, resolve, sep } from "node:path";
import { normalizeName } from "../../engine/definition/import-rule.ts";
import { LevelError } from "../problems/level-error.ts";
import { checkLimit } from "../problems/limits.ts";

const FILE_FAULTS: Readonly<Record<string, readonly [string, string]>> = {
  ENOENT: ["There is no such file.", "Check its path."],
  EACCES: ["The file may not be read.", "Check its permissions."],
};

const byName = new Intl.Collator("en", { numeric: true }).compare;

export function bytesOf(path: string): Buffer {
  checkLimit("bytes in its file", sizeOf(path));
  return explaining(() => readFileSync(path));
}

/** It refuses a folder, and a device or a pipe, whose reading might never end. */
export function sizeOf(path: string): number {
  const stats = explaining(() => statSync(path));
  if (stats.isFile()) return stats.size;
  const fault = stats.isDirectory() ? "This is a folder, not a file." : "This is not a file.";
  throw new LevelError("unreadable", fault, "Check its path.");
}

export function isFolder(path: string): boolean {
  return existsSync(path) && statSync(path).isDirectory();
}

/** The files in a folder and in those below it, in the order of their names, with 2 before 10. */
export function filesIn(folder: string): string[] {
  return explaining(() => readdirSync(folder, { withFileTypes: true }))
    .filter(({ name }) => !name.startsWith(".") && name !== "node_modules" && name !== "__MACOSX")
    .sort((a, b) => byName(a.name, b.name))
    .flatMap((entry) =>
      entry.isDirectory() ? filesIn(join(folder, entry.name)) : [join(folder, entry.name)],
    );
}

/**
 * The file that another one names, if it is there. The name may have been written on a system that has backslashes,
 * ignores letter case, or spells accents otherwise.
 */
export function fileNamed(reference: string, by: string): string | undefined {
  const path = resolve(dirname(by), reference.trim().replaceAll("\\", "/"));
  if (existsSync(path)) return path;
  const { root } = parse(path);
  let found = root;
  for (const part of relative(root, path).split(sep)) {
    const name = existsSync(join(found, part))
      ? part
      : namesIn(found).find((each) => normalizeName(each) === normalizeName(part));
    if (name === undefined) return undefined;
    found = join(found, name);
  }
  return found;
}

/** Whether a file lies in a folder, wherever links lead. */
export function isWithin(path: string, folder: string): boolean {
  return existsSync(path) && existsSync(folder) && isBelow(realpathSync(path), realpathSync(folder));
}

/** A path as short as the working folder allows. */
export function shown(path: string): string {
  return isBelow(path, ".") ? relative(".", path) || "." : path;
}

export function isBelow(path: string, folder: string): boolean {
  const way = relative(folder, path);
  return !isAbsolute(way) && way.split(sep)[0] !== "..";
}

/** None if the folder cannot be listed. */
export function namesIn(folder: string): string[] {
  try {
    return readdirSync(folder);
  } catch {
    return [];
  }
}

function explaining<T>(work: () => T): T {
  try {
    return work();
  } catch (error) {
    const code = error instanceof Error && "code" in error ? String(error.code) : "";
    const [fault, remedy] = FILE_FAULTS[code] ?? [`The file cannot be read (${code}).`, "Check its path."];
    throw new LevelError("unreadable", fault, remedy);
  }
}
