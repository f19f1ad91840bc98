import { resultOutboxSuite } from "../store/result-outbox-suite.ts";
import { scratchFolder } from "../support/scratch.ts";

resultOutboxSuite(async () => ({ dataDir: scratchFolder() }));
