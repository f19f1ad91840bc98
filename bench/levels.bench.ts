/** Whether reading and checking a level take time and memory in proportion to its cells, up to the limit. */
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { FORMATS, type Size, wallsOf } from "./levels/maps.ts";
import type { Reading } from "./levels/read-one.ts";
import { Report, rounded, verdict } from "./report.ts";

/** Each shape at a quarter of the limit, and at the limit. Shapes are not compared, as each row has a cost too. */
const PAIRS: readonly (readonly [Size, Size])[] = [
  [
    { width: 1000, height: 1000 },
    { width: 2000, height: 2000 },
  ],
  [
    { width: 25_000, height: 40 },
    { width: 100_000, height: 40 },
  ],
  [
    { width: 40, height: 25_000 },
    { width: 40, height: 100_000 },
  ],
];
const SIZES: readonly Size[] = [{ width: 500, height: 500 }, ...PAIRS.flat()];
const ROUNDS = 2;
/** Of the cost per cell at the limit to that at a quarter of it. It is 1 if linear, and 4 if quadratic. */
const MOST_GROWTH = 1.5;
const READER = fileURLToPath(new URL("levels/read-one.ts", import.meta.url));

interface CostPerCell {
  readonly ns: number;
  readonly bytes: number;
}

/** Each reading has a process of its own, since a process keeps the memory that it once needed. */
function costOf(file: string, size: Size): CostPerCell {
  const walls = wallsOf(size).reduce((count, isWall) => count + isWall, 0);
  const readings = Array.from(
    { length: ROUNDS },
    (): Reading =>
      JSON.parse(execFileSync(process.execPath, [...process.execArgv, READER, file], { encoding: "utf8" })),
  );
  if (readings.some((reading) => reading.walls !== walls))
    throw new Error(`${file} was read with the wrong walls.`);
  const cells = size.width * size.height;
  return {
    ns: (1000 * Math.min(...readings.map(({ microseconds }) => microseconds))) / cells,
    bytes: Math.min(...readings.map(({ peakBytes }) => peakBytes)) / cells,
  };
}

const folder = mkdtempSync(join(tmpdir(), "takeback-"));
const costs = new Map<string, Map<Size, CostPerCell>>();
try {
  for (const [format, { extension, textOf }] of Object.entries(FORMATS)) {
    const file = join(folder, `rooms.${extension}`);
    const bySize = new Map<Size, CostPerCell>();
    for (const size of SIZES) {
      writeFileSync(file, textOf(size));
      bySize.set(size, costOf(file, size));
    }
    costs.set(format, bySize);
  }
} finally {
  rmSync(folder, { recursive: true });
}

for (const [unit, title] of [
  ["ns", "ns per cell"],
  ["bytes", "Peak bytes per cell"],
] as const) {
  const report = new Report([...SIZES.map(({ width, height }) => `${width}x${height}`), "Growth"]);
  const growths = [...costs].map(([format, bySize]): number => {
    const at = (size: Size): number => bySize.get(size)?.[unit] ?? Number.NaN;
    const growth = Math.max(...PAIRS.map(([quarter, whole]) => at(whole) / at(quarter)));
    for (const figure of [...SIZES.map(at), growth]) report.add(format, figure);
    return growth;
  });
  report.print(title);
  const most = Math.max(...growths);
  verdict(most <= MOST_GROWTH, `${title}: grows by at most ${rounded(most)}, goal ${MOST_GROWTH}`);
}
