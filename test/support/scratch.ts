import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { onTestFinished } from "vitest";

/** An empty folder that goes with the test, after whatever the test starts later has stopped. */
export function scratchFolder() {
  const folder = mkdtempSync(join(tmpdir(), "takeback-"));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}
