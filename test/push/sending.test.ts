import { pushSuite } from "../store/push-suite.ts";
import { scratchFolder } from "../support/scratch.ts";

pushSuite(async () => ({ dataDir: scratchFolder() }));
