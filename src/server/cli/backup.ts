import { Command } from "commander";
import { backUp } from "../store/backup.ts";
import { readSettings } from "./settings.ts";
import { UsageError } from "./usage-error.ts";

export const backupCommand = new Command("backup")
  .description("copy the SQLite store in DATA_DIR, also while the server runs")
  .argument("<file>", "the copy, which must not exist yet")
  .action(run);

async function run(file: string): Promise<void> {
  const { DATA_DIR, DATABASE_URL } = readSettings();
  if (DATABASE_URL) throw new UsageError("DATABASE_URL is set, so the store is in Postgres. Use pg_dump.");
  await backUp(DATA_DIR, file);
  console.log(`Copied the store to ${file}. To restore it, put it in an empty DATA_DIR as takeback.db.`);
}
