/** Builds and runs images with buildah, which needs no Docker engine and no registry of images. It needs root. */
import { execFile, execFileSync } from "node:child_process";
import {
  chmodSync,
  cpSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  realpathSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { dirname, join } from "node:path";
import { promisify } from "node:util";
import { scratchFolder } from "./scratch.ts";

const TOOLS = ["sh", "env", "mkdir", "rm", "chown"];

const found = (program: string) =>
  realpathSync(execFileSync("sh", ["-c", `command -v ${program}`], { encoding: "utf8" }).trim());

/** The command that a `buildah run` has started. A signal must go to that, because buildah would kill it outright. */
export function innermost(pid: number): number {
  const parentOf = (process: string) => {
    try {
      return Number(/^PPid:\s*(\d+)/m.exec(readFileSync(`/proc/${process}/status`, "utf8"))?.[1]);
    } catch {
      return undefined;
    }
  };
  const child = readdirSync("/proc").find((name) => /^\d+$/.test(name) && parentOf(name) === pid);
  return child ? innermost(Number(child)) : pid;
}

/** A store of images that goes with the test. */
export function imageStore() {
  if (process.getuid?.() !== 0)
    throw new Error("Building an image with buildah's chroot isolation needs root.");
  const folder = scratchFolder();
  const store = [
    "--root",
    join(folder, "images"),
    "--runroot",
    join(folder, "run"),
    "--storage-driver",
    "vfs",
  ];
  const buildah = async (...args: string[]) =>
    (await promisify(execFile)("buildah", [...store, ...args], { maxBuffer: 2 ** 26 })).stdout.trim();
  const build = (context: string, tag: string, ...more: string[]) =>
    buildah(
      "bud",
      "--isolation",
      "chroot",
      "--pull-never",
      "--format",
      "docker",
      "--tag",
      tag,
      ...more,
      context,
    );
  return {
    buildah,
    /** The arguments with which buildah runs a command in a container, as its image's user. */
    runArguments: (container: string, options: string[], command: string[]) => [
      ...[...store, "run", "--isolation", "chroot", ...options],
      ...[container, "--", ...command],
    ],
    /** Builds the folder's Dockerfile on a stand-in for `node:slim`, and resolves with the image's name. */
    async buildImage(context: string) {
      await build(baseContext(join(folder, "base")), "base");
      const cache = execFileSync("npm", ["config", "get", "cache"], { encoding: "utf8" }).trim();
      await build(context, "built", "--build-arg", "BASE=localhost/base", "--volume", `${cache}:/npm-cache`);
      return "localhost/built";
    },
  };
}

/** This machine's node, npm and shell, with their libraries. Its npm uses this machine's cache and registry. */
function baseContext(context: string) {
  const root = join(context, "root");
  const copy = (from: string, to = from) => cpSync(realpathSync(from), join(root, to), { recursive: true });
  const programs = {
    node: process.execPath,
    ...Object.fromEntries(TOOLS.map((tool) => [tool, found(tool)])),
  };
  for (const [name, file] of Object.entries(programs)) {
    copy(file, `/usr/bin/${name}`);
    for (const [library] of execFileSync("ldd", [file], { encoding: "utf8" }).matchAll(/\/\S+/g)) {
      copy(library);
      // A native addon may link to these, though node does not.
      if (library.endsWith("/libc.so.6"))
        for (const sibling of ["libdl.so.2", "libpthread.so.0", "librt.so.1", "libutil.so.1"])
          copy(join(dirname(library), sibling));
    }
  }
  copy(dirname(dirname(found("npm"))), "/usr/lib/npm");
  symlinkSync("../lib/npm/bin/npm-cli.js", join(root, "usr/bin/npm"));
  symlinkSync("usr/bin", join(root, "bin"));
  for (const name of ["etc", "root", "tmp"]) mkdirSync(join(root, name), { recursive: true });
  // Unlike a real one's, so that the image's user can write nowhere but in a volume.
  chmodSync(join(root, "tmp"), 0o755);
  writeFileSync(
    join(root, "etc/passwd"),
    "root:x:0:0::/root:/bin/sh\nnode:x:1000:1000::/home/node:/bin/sh\n",
  );
  writeFileSync(join(root, "etc/group"), "root:x:0:\nnode:x:1000:\n");

  const registry = execFileSync("npm", ["config", "get", "registry"], { encoding: "utf8" }).trim();
  const settings = [
    "PATH=/usr/bin",
    "npm_config_cache=/npm-cache",
    "npm_config_prefer_offline=true",
    `npm_config_registry=${registry}`,
  ];
  if (process.env.NODE_EXTRA_CA_CERTS) {
    copy(process.env.NODE_EXTRA_CA_CERTS, "/etc/authorities.pem");
    settings.push("NODE_EXTRA_CA_CERTS=/etc/authorities.pem");
  }
  writeFileSync(join(context, "Dockerfile"), `FROM scratch\nCOPY root /\nENV ${settings.join(" ")}\n`);
  return context;
}
