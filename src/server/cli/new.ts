import { spawnSync } from "node:child_process";
import { cpSync, existsSync, mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { Command } from "commander";
import { codeOf, reasonOf } from "../store/errors.ts";
import { type Manifest, ownManifest, withTarball } from "./new-tarball.ts";
import { UsageError } from "./usage-error.ts";

const TEMPLATE = fileURLToPath(new URL("../../../template/", import.meta.url));
/** What the template calls its game. */
const PLACEHOLDER = "my-game";
/** npm leaves a .gitignore out of a package. */
const RENAMED: Readonly<Record<string, string>> = { gitignore: ".gitignore" };
/** A folder that holds only these counts as empty. */
const HARMLESS = [".git", ".DS_Store", "Thumbs.db"];
const TOOLS = ["@types/node", "typescript", "vitest"];

export const newCommand = new Command("new")
  .description("start a game of your own, with a level, a guard, a test and a Dockerfile")
  .argument("<dir>", "a new or empty folder, whose name becomes the game's")
  .option("--no-install", "write the files, and leave `npm install` to you")
  .action(run);

function run(folder: string, { install }: { readonly install: boolean }): void {
  try {
    checkEmpty(folder);
    mkdirSync(folder, { recursive: true });
    withTarball((tarball) => write(folder, tarball));
  } catch (error) {
    if (codeOf(error) === "") throw error;
    throw new UsageError(`${folder}: The game cannot be written there. ${reasonOf(error)}`);
  }
  console.log(`The game is in ${folder}.`);
  if (install) installIn(folder);
  const steps = [
    `cd ${/^[\w./-]+$/.test(folder) ? folder : `"${folder}"`}`,
    ...(install ? [] : ["npm install"]),
    "npm start   # plays it, and reloads when you save",
    "npm test",
  ];
  console.log(`\n${steps.map((step) => `  ${step}\n`).join("")}`);
}

function checkEmpty(folder: string): void {
  if (!existsSync(folder)) return;
  if (!statSync(folder).isDirectory()) throw new UsageError(`${folder}: That is a file. Name a new folder.`);
  const held = readdirSync(folder).find((name) => !HARMLESS.includes(name));
  if (held) throw new UsageError(`${folder}: It holds ${held} already. Name a new or empty folder.`);
}

function write(folder: string, tarball: string): void {
  const name = nameFor(folder);
  const vendored = `vendor/${basename(tarball)}`;
  const put = (path: string, text: string): void => {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), text);
  };
  for (const path of readdirSync(TEMPLATE, { recursive: true, encoding: "utf8" })) {
    const source = join(TEMPLATE, path);
    if (statSync(source).isDirectory()) continue;
    put(RENAMED[path] ?? path, readFileSync(source, "utf8").replaceAll(PLACEHOLDER, name));
  }
  put("package.json", `${JSON.stringify(manifestFor(name, vendored, ownManifest()), null, 2)}\n`);
  cpSync(tarball, join(folder, vendored));
}

/** One that suits a game, an npm package and a Docker image alike. */
function nameFor(folder: string): string {
  const plain = basename(resolve(folder)).normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();
  const name = plain
    .slice(0, 100)
    .match(/[a-z\d]+/g)
    ?.join("-");
  // A package of that name would import itself in place of the library.
  return name === undefined || name === "takeback" ? PLACEHOLDER : name;
}

function manifestFor(name: string, vendored: string, takeback: Manifest): object {
  return {
    name,
    private: true,
    type: "module",
    engines: takeback.engines,
    scripts: { start: "takeback serve --dev --game game.ts", test: "tsc && vitest run" },
    dependencies: { takeback: `file:${vendored}` },
    devDependencies: Object.fromEntries(TOOLS.map((tool) => [tool, takeback.devDependencies[tool]])),
  };
}

function installIn(folder: string): void {
  console.log("Installing its dependencies...");
  const command = "npm install --include=dev --no-audit --no-fund --loglevel=error";
  const { status } = spawnSync(command, { cwd: folder, shell: true, stdio: "inherit" });
  if (status !== 0)
    throw new UsageError(`The files are written, but the install failed. In ${folder}, run: npm install`);
}
