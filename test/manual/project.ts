/** Makes a page's code into projects, as a reader who follows it would have them, and compiles and runs those. */
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, symlinkSync, writeFileSync } from "node:fs";
import { dirname, join, relative, resolve } from "node:path";
import { text as readAll } from "node:stream/consumers";
import ts from "typescript";
import type { Block, Page } from "./page.ts";

/** Text by path. */
export type Project = Map<string, string>;

export const ADDRESS = "http://127.0.0.1:2567";

const MAIN = "page.test.ts";
/** `expression; // => value`, with the comment on the same line or the next. */
const CLAIM = /^( *)(\S.*);(\n *| +)\/\/ => (.+)$/gm;

/** The project at the end of the page, and before each section that replaces a file. */
export function projectsOf({ blocks }: Page): Project[] {
  const turningPoints = new Set(blocks.filter(({ replaces }) => replaces).map(({ section }) => section));
  return [...turningPoints, Infinity]
    .map((end) => projectOf(blocks.filter(({ section }) => section < end)))
    .filter((project) => [...project.keys()].some((path) => path.endsWith(".ts")));
}

function projectOf(blocks: readonly Block[]): Project {
  const project: Project = new Map();
  for (const { language, text, line, replaces, file = language === "ts" ? MAIN : undefined } of blocks) {
    if (file === undefined) continue;
    const before = replaces ? "" : (project.get(file) ?? "");
    // Code stands on the line that it has on the page, so that an error's line is the page's.
    const gap = language === "ts" ? "\n".repeat(line - before.split("\n").length) : "";
    project.set(file, `${before}${gap}${text.replace(CLAIM, "$1claim($2).toEqual($4);$3")}\n`);
  }
  for (const [path, text] of project) {
    if (text.includes("claim(")) project.set(path, `${text}import { expect as claim } from "vitest";\n`);
  }
  return project;
}

/** Lays the projects out in an empty folder, where "takeback" is the built package. Returns their TypeScript files. */
export function install(projects: readonly Project[], root: string, address: string): string[] {
  const put = (path: string, text: string): string => {
    mkdirSync(dirname(join(root, path)), { recursive: true });
    writeFileSync(join(root, path), text);
    return join(root, path);
  };
  symlinkSync(resolve("node_modules"), join(root, "node_modules"));
  put("vitest.config.mjs", `export default ${VITEST_CONFIG};`);
  put("setup.mjs", SETUP);
  return projects.flatMap((project, index) => {
    put(`${index}/package.json`, '{ "type": "module" }');
    mkdirSync(join(root, `${index}/node_modules`));
    symlinkSync(resolve("."), join(root, `${index}/node_modules/takeback`));
    const sources = [...project.keys()].filter((path) => path.endsWith(".ts") && !path.endsWith(".test.ts"));
    // A file that nothing imports is run all the same.
    put(`${index}/files.test.js`, sources.map((path) => `import "./${path}";\n`).join(""));
    return [...project]
      .map(([path, text]) => put(`${index}/${path}`, text.replaceAll(ADDRESS, address)))
      .filter((path) => path.endsWith(".ts"));
  });
}

const VITEST_CONFIG = `{
  cacheDir: "cache",
  test: {
    setupFiles: "setup.mjs",
    passWithNoTests: true,
    testTimeout: 60000,
    maxWorkers: 1,
    server: { deps: { external: [/\\/dist\\//] } },
  },
}`;

const SETUP = `
import { dirname } from "node:path";
import { expect } from "vitest";
process.chdir(dirname(expect.getState().testPath));
`;

const OPTIONS = ts.getParsedCommandLineOfConfigFile(
  "template/tsconfig.json",
  { typeRoots: [resolve("node_modules/@types")] },
  {
    ...ts.sys,
    onUnRecoverableConfigFileDiagnostic: () => undefined,
  },
)?.options;

/** The library's and Node's declarations are parsed once for all pages. */
const parsed = new Map<string, ts.SourceFile | undefined>();

/** Under the settings that `takeback new` gives a game. */
export function typeErrors(files: readonly string[], root: string): string[] {
  if (!OPTIONS) throw new Error("The template's tsconfig.json cannot be read.");
  const host = ts.createCompilerHost(OPTIONS);
  const getSourceFile: typeof host.getSourceFile = (name, version) => {
    if (!parsed.has(name)) parsed.set(name, host.getSourceFile(name, version));
    return parsed.get(name);
  };
  const program = ts.createProgram(files, OPTIONS, { ...host, getSourceFile });
  return ts.getPreEmitDiagnostics(program).map(({ file, start = 0, messageText }) => {
    const place = file
      ? `${relative(root, file.fileName)}:${file.getLineAndCharacterOfPosition(start).line + 1}`
      : "";
    return `${place} ${ts.flattenDiagnosticMessageText(messageText, "\n")}`;
  });
}

/** What went wrong when the projects ran, or "". */
export async function runFailure(root: string): Promise<string> {
  const { PATH, HOME } = process.env;
  const vitest = spawn(
    process.execPath,
    [resolve("node_modules/vitest/vitest.mjs"), "run", "--configLoader=native"],
    {
      cwd: root,
      env: { PATH, HOME, NO_COLOR: "1" },
    },
  );
  const [out, errors, [code]] = await Promise.all([
    readAll(vitest.stdout),
    readAll(vitest.stderr),
    once(vitest, "exit"),
  ]);
  return code === 0 ? "" : `${out}${errors}`;
}
