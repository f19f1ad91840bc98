// Installs what is missing and, with --build, builds what is stale, so that `npm start` and `npm test` each work
// as the first command in a fresh clone. It runs before anything is installed, so it uses only Node.
import { spawnSync } from "node:child_process";
import { existsSync, readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";

const SOURCES = ["shared", "src", "template", "package-lock.json", "vite.config.ts", "tsconfig.build.json"];
const LAST_BUILT = "dist/web/index.html";

/** @param {string} path */
function readJson(path) {
  return existsSync(path) ? JSON.parse(readFileSync(path, "utf8")) : {};
}

function isInstalled() {
  const { packages } = readJson("package-lock.json");
  const names = Object.keys({ ...packages[""].dependencies, ...packages[""].devDependencies });
  const folders = names.map((name) => `node_modules/${name}`);
  return folders.every((folder) => readJson(`${folder}/package.json`).version === packages[folder].version);
}

/**
 * @param {string} path
 * @returns {number}
 */
function lastChange(path) {
  const stats = statSync(path);
  const inside = stats.isDirectory() ? readdirSync(path).map((name) => lastChange(join(path, name))) : [];
  return Math.max(stats.mtimeMs, ...inside);
}

function isBuilt() {
  return existsSync(LAST_BUILT) && SOURCES.every((source) => lastChange(source) <= lastChange(LAST_BUILT));
}

/** @param {string} command */
function run(command) {
  // To standard error, so that a command's own output can be piped.
  const { status } = spawnSync(command, { shell: true, stdio: ["ignore", 2, 2] });
  if (status !== 0) process.exit(status ?? 1);
}

const [major = 0, minor = 0] = process.versions.node.split(".").map(Number);
if (major < 20 || (major === 20 && minor < 19)) {
  console.error(`Takeback needs Node 20.19 or later, and this is ${process.versions.node}.`);
  process.exit(1);
}
if (!isInstalled()) {
  console.error("Installing dependencies...");
  // No dependency needs a script, and this package's own `prepare` would build whether asked to or not.
  run("npm ci --include=dev --ignore-scripts --no-audit --no-fund --loglevel=error");
}
if (process.argv.includes("--build") && !isBuilt()) {
  console.error("Building...");
  run("node scripts/build.js");
}
