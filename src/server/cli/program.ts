import { createRequire } from "node:module";
import { Command } from "commander";
import { backupCommand } from "./backup.ts";
import { checkCommand } from "./check.ts";
import { loadCommand } from "./load.ts";
import { newCommand } from "./new.ts";
import { pathCommand } from "./path.ts";
import { replayCommand } from "./replay.ts";
import { serveCommand } from "./serve.ts";
import { simulateCommand } from "./simulate.ts";

const { version }: { version: string } = createRequire(import.meta.url)("takeback/package.json");

export const program = new Command("takeback")
  .description("An authoritative server for tactics games with hidden information.")
  .version(version)
  .addCommand(serveCommand)
  .addCommand(newCommand)
  .addCommand(checkCommand)
  .addCommand(replayCommand)
  .addCommand(backupCommand)
  .addCommand(loadCommand)
  .addCommand(simulateCommand)
  .addCommand(pathCommand);
