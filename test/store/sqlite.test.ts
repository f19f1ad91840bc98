import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { scratchFolder } from "../support/scratch.ts";
import { journalSuite } from "./journal-suite.ts";
import { profileSuite } from "./profile-suite.ts";
import { recoverySuite } from "./recovery-suite.ts";
import { journalAt } from "./stores.ts";

const newStore = async () => ({ dataDir: scratchFolder() });

describe("the journal", () => journalSuite(newStore));
describe("recovery", () => recoverySuite(newStore));
describe("profiles", () => profileSuite(newStore));

test("a file that is no database is named, and left as it is", async () => {
  const store = await newStore();
  writeFileSync(join(store.dataDir, "takeback.db"), "my notes ".repeat(1000));
  await expect(journalAt(store)).rejects.toThrow(
    /takeback.db, in DATA_DIR, cannot be opened: .*not a database/,
  );
});
