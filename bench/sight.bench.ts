import { FOV } from "rot-js";
import { terrainOf } from "../shared/space/index.ts";
import { type Benchmark, loadBenchmark, MAP_NAMES } from "../test/data/moving-ai.ts";
import { cpuMicroseconds, race, spreadEvenly } from "./measure.ts";
import { Report } from "./report.ts";

const RADII = [8, 16];
const ORIGINS_PER_MAP = 300;
const ORIGINS_FOR_SYMMETRY = 20;
const ROUNDS = 15;

/** Lists the cells in view. */
type Look = (origin: number, radius: number) => number[];

/** Its range is a square, where Takeback's is a disc, so the report also gives the cells that each returns. */
function rotPrecise({ width, height, cells }: Benchmark): Look {
  const clear = Uint8Array.from(cells, (cell) => (cell === "." ? 1 : 0));
  const onMap = (x: number, y: number): boolean => x >= 0 && x < width && y >= 0 && y < height;
  const fov = new FOV.PreciseShadowcasting((x, y) => onMap(x, y) && clear[y * width + x] === 1);
  return (origin, radius) => {
    const seen: number[] = [];
    fov.compute(origin % width, Math.floor(origin / width), radius, (x, y) => {
      if (onMap(x, y)) seen.push(y * width + x);
    });
    return seen;
  };
}

/** The percentage of floors seen from which the origin is not seen in return. */
function asymmetry(look: Look, cells: string, origins: readonly number[], radius: number): number {
  const answers = origins.flatMap((origin) =>
    look(origin, radius)
      .filter((node) => node !== origin && cells[node] === ".")
      .map((node) => look(node, radius).includes(origin)),
  );
  return (100 * answers.filter((mutual) => !mutual).length) / answers.length;
}

const times = new Report(MAP_NAMES);
const sizes = new Report(MAP_NAMES);
const oneSided = new Report(MAP_NAMES);
for (const name of MAP_NAMES) {
  console.error(`sight: ${name}`);
  const map = loadBenchmark(name);
  const { width, height, cells } = map;
  const floors = [...cells].flatMap((cell, node) => (cell === "." ? [node] : []));
  const origins = spreadEvenly(floors, ORIGINS_PER_MAP);
  const looks = Object.entries({
    "rot-js": rotPrecise(map),
    sight: terrainOf({ shape: "square", width, height, cells, directions: 8 }).sight,
  });
  for (const radius of RADII) {
    const lookAround = (look: Look): number =>
      origins.reduce((sum, origin) => sum + look(origin, radius).length, 0);
    const best = race(
      ROUNDS,
      looks.map(
        ([, look]) =>
          () =>
            cpuMicroseconds(() => lookAround(look)),
      ),
    );
    looks.forEach(([who, look], index) => {
      const row = `${who}, radius ${radius}`;
      times.add(row, (best[index] ?? Number.NaN) / origins.length);
      sizes.add(row, lookAround(look) / origins.length);
      oneSided.add(row, asymmetry(look, cells, spreadEvenly(origins, ORIGINS_FOR_SYMMETRY), radius));
    });
  }
}
times.print("µs per view");
sizes.print("Cells per view");
oneSided.print("Asymmetric pairs, %");
for (const radius of RADII) {
  times.expectSpeedup(`sight, radius ${radius}`, `rot-js, radius ${radius}`, 10);
  oneSided.expectAtMost(`sight, radius ${radius}`, 0);
}
