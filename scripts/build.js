// Builds dist/: the library and the server, the bundled games' levels, a new game's template, and last the browser client.
import { execFileSync } from "node:child_process";
import { cpSync, rmSync, statSync } from "node:fs";
import { build } from "vite";

rmSync("dist", { recursive: true, force: true });
execFileSync(process.execPath, ["node_modules/typescript/bin/tsc", "-p", "tsconfig.build.json"], {
  stdio: "inherit",
});
cpSync("src/server/games", "dist/src/server/games", {
  recursive: true,
  filter: (path) => statSync(path).isDirectory() || !path.endsWith(".ts"),
});
cpSync("template", "dist/template", { recursive: true });
await build({ logLevel: "warn" });
