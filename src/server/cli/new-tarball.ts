/**
 * Until Takeback is published, a new game carries the copy that made it as a tarball. Unlike a path to that copy, a
 * tarball outlives it, can be committed, and lies inside the context of a Docker build.
 */
import { spawnSync } from "node:child_process";
import { cpSync, existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { UsageError } from "./usage-error.ts";

export interface Manifest {
  readonly name: string;
  readonly version: string;
  readonly files: readonly string[];
  readonly engines: Readonly<Record<string, string>>;
  readonly devDependencies: Readonly<Record<string, string>>;
}

const MANIFEST = createRequire(import.meta.url).resolve("takeback/package.json");

export function ownManifest(): Manifest {
  return JSON.parse(readFileSync(MANIFEST, "utf8"));
}

/** Packs the running copy of Takeback. The tarball is there for as long as `use` runs. */
export function withTarball(use: (path: string) => void): void {
  const manifest = ownManifest();
  const stage = mkdtempSync(join(tmpdir(), "takeback-new-"));
  try {
    for (const name of [...manifest.files, "README.md"]) {
      const source = join(dirname(MANIFEST), name);
      if (existsSync(source)) cpSync(source, join(stage, name), { recursive: true });
    }
    // Packing runs `prepare`, which needs the checkout; and npm 10 runs it even with --ignore-scripts.
    writeFileSync(join(stage, "package.json"), JSON.stringify({ ...manifest, scripts: undefined }, null, 2));
    const packing = spawnSync("npm pack --loglevel=error", { cwd: stage, shell: true, encoding: "utf8" });
    if (packing.status !== 0) throw new UsageError(`npm could not pack Takeback. ${packing.stderr.trim()}`);
    use(join(stage, `${manifest.name}-${manifest.version}.tgz`));
  } finally {
    rmSync(stage, { recursive: true, force: true });
  }
}
