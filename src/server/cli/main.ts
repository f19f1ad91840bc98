import { LevelError } from "../levels/level-error.ts";
import { StoreError } from "../store/errors.ts";
import { program } from "./program.ts";
import { UsageError } from "./usage-error.ts";

try {
  await program.parseAsync();
} catch (error) {
  if (!(error instanceof UsageError || error instanceof LevelError || error instanceof StoreError))
    throw error;
  console.error(error.message);
  process.exitCode = 1;
}
