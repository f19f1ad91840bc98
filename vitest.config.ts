import { defineConfig } from "vitest/config";
import { BaseSequencer, type TestSpecification } from "vitest/node";

const SLOW = /\/(sqlite|store-postgres|package|image|cluster|release-[\w-]+)\.test\.ts$/;

/** In a fresh clone Vitest starts the largest files first, which would leave short, slow ones to run alone at the end. */
class SlowFirst extends BaseSequencer {
  override async sort(files: TestSpecification[]) {
    const isSlow = ({ moduleId }: TestSpecification) => Number(SLOW.test(moduleId));
    return (await super.sort(files)).sort((a, b) => isSlow(b) - isSlow(a));
  }
}

export default defineConfig({
  // Tests and games import "takeback" as an outsider would, and get the source.
  ssr: { resolve: { conditions: ["takeback-source", "node"] } },
  test: {
    // The default leaves one core idle, which on two is half.
    maxWorkers: "100%",
    sequence: { sequencer: SlowFirst },
    projects: [
      {
        extends: true,
        test: {
          name: "unit",
          include: ["test/**/*.test.ts"],
          exclude: ["test/data/**", "test/long/**", "test/system/**"],
          // A worker imports the source once for all its files, so a test must put back any global that it changes.
          isolate: false,
          restoreMocks: true,
          testTimeout: 120_000,
        },
      },
      {
        extends: true,
        test: { name: "data", include: ["test/data/**/*.test.ts"], testTimeout: 600_000 },
      },
      {
        extends: true,
        test: { name: "long", include: ["test/long/**/*.test.ts"], testTimeout: 600_000 },
      },
      {
        extends: true,
        test: {
          // Files run side by side, so each has ports, folders and databases of its own.
          name: "system",
          include: ["test/system/**/*.test.ts"],
          testTimeout: 240_000,
          hookTimeout: 60_000,
        },
      },
    ],
  },
});
