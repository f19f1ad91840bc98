// Writes down all that is public, in surface/. With --check, it fails if that is not what is written there.
import { spawnSync } from "node:child_process";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { libraryReport } from "./surface/library.ts";
import { serviceReport } from "./surface/service.ts";

const reports = { "surface/library.md": libraryReport(), "surface/service.md": await serviceReport() };

for (const [path, report] of Object.entries(reports)) {
  if (existsSync(path) && readFileSync(path, "utf8").replaceAll("\r\n", "\n") === report) continue;
  if (process.argv.includes("--check")) {
    spawnSync("diff", ["-u", path, "-"], { input: report, stdio: ["pipe", "inherit", "inherit"] });
    console.error(`The public surface differs from ${path}. If that is meant, run: npm run surface`);
    process.exitCode = 1;
  } else {
    writeFileSync(path, report);
    console.log(`Renewed ${path}.`);
  }
}
