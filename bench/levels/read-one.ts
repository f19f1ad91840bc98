/** Reads and checks the level that its argument names, and prints a `Reading` as JSON. */
import { readFileSync, writeFileSync } from "node:fs";
import { Importer } from "../../src/server/levels/importer.ts";
import { isError, lineOf, Problems } from "../../src/server/levels/problems/problems.ts";
import { namedLevels, sourceAt } from "../../src/server/levels/sources.ts";
import { cpuMicroseconds, liveBytes } from "../measure.ts";

export interface Reading {
  readonly microseconds: number;
  readonly peakBytes: number;
  readonly walls: number;
}

/** Written to `clear_refs`, it has Linux forget the peak so far, which loading the source has set. */
const RESET_PEAK = "5";

function peakBytes(): number {
  return 1024 * Number(/VmHWM:\s*(\d+)/.exec(readFileSync("/proc/self/status", "utf8"))?.[1]);
}

const [file = ""] = process.argv.slice(2);
let walls = 0;
liveBytes();
writeFileSync("/proc/self/clear_refs", RESET_PEAK);
const before = peakBytes();
const microseconds = cpuMicroseconds(() => {
  for (const [name, source] of namedLevels([sourceAt(file)], new Problems())) {
    const { parsed, problems } = new Importer(undefined, [file]).level(name, source);
    if (!parsed || problems.some(isError)) throw new Error(problems.map(lineOf).join("\n"));
    walls = parsed.counts.walls;
  }
});
const reading: Reading = { microseconds, peakBytes: peakBytes() - before, walls };
console.log(JSON.stringify(reading));
