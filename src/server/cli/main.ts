import { Command } from "commander";
import { LevelError } from "../levels/level-error.ts";
import { StoreError } from "../store/errors.ts";
import { backupCommand } from "./backup.ts";
import { pathCommand } from "./path.ts";
import { replayCommand } from "./replay.ts";
import { serveCommand } from "./serve.ts";
import { simulateCommand } from "./simulate.ts";
import { UsageError } from "./usage-error.ts";

const program = new Command("takeback")
  .description("An authoritative server for tactics games with hidden information.")
  .addCommand(serveCommand)
  .addCommand(replayCommand)
  .addCommand(backupCommand)
  .addCommand(simulateCommand)
  .addCommand(pathCommand);

try {
  await program.parseAsync();
} catch (error) {
  if (!(error instanceof UsageError || error instanceof LevelError || error instanceof StoreError))
    throw error;
  console.error(error.message);
  process.exitCode = 1;
}
