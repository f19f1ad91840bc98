/** Takeback beside boardgame.io and a bare Colyseus room. Each server has a process, and the load is in this one. */
import { Report } from "./report.ts";
import { busy, on, paced, rejoining } from "./server/workloads.ts";

const KB = 1024;
const goals = new Report(["times"]);
const limits = new Map<string, number>();

function goal(row: string, ratio: number, limit: number): void {
  goals.add(row, ratio);
  limits.set(row, limit);
}

function table<T>(
  title: string,
  columns: Record<string, T>,
  rows: Record<string, (figures: T) => number>,
): void {
  const report = new Report(Object.keys(columns));
  for (const [row, read] of Object.entries(rows)) {
    for (const figures of Object.values(columns)) report.add(row, read(figures));
  }
  report.print(title);
}

const ours = await on("takeback", busy);
const whole = await on("boardgame", busy);
const deltas = await on("boardgame:deltas", busy);
table(
  "200 busy matches",
  {
    Takeback: ours,
    "boardgame.io": whole,
    "boardgame.io, deltas": deltas,
    "bare room": await on("bare", busy),
  },
  {
    "CPU per command, µs": (each) => each.commandMicroseconds,
    "bytes to a client per command": (each) => each.commandBytes,
    "CPU per turn, µs": (each) => each.turnMicroseconds,
    "wounds per match": (each) => each.woundsPerMatch,
  },
);
if ([ours, whole, deltas].some(({ woundsPerMatch }) => woundsPerMatch === 0)) {
  throw new Error("A contender's guards hit nobody, so it did not play the whole game.");
}
// Against the better of its two modes.
const best = (figure: keyof typeof ours): number => Math.min(whole[figure], deltas[figure]);
goal("CPU per command, against boardgame.io", ours.commandMicroseconds / best("commandMicroseconds"), 1 / 3);
goal("bytes per command, against boardgame.io", ours.commandBytes / best("commandBytes"), 1 / 4);
goal("CPU per turn, against boardgame.io", ours.turnMicroseconds / best("turnMicroseconds"), 1);

const [early, late] = await on("takeback", rejoining);
const [theirEarly, theirLate] = await on("boardgame:deltas", rejoining);
if (!early || !late || !theirEarly || !theirLate) throw new Error("A rejoin was not measured.");
table(
  "Rejoining",
  {
    "Takeback, 1 turn": early,
    "60 turns": late,
    "boardgame.io, 1 turn": theirEarly,
    "its 60 turns": theirLate,
  },
  { bytes: (each) => each.bytes, ms: (each) => each.milliseconds },
);
goal("bytes to rejoin, 60 turns against 1", late.bytes / early.bytes, 1.5);
goal("time to rejoin, 60 turns against 1", late.milliseconds / early.milliseconds, 1.5);

const few = await on("takeback", (bench) => paced(bench, 100));
const some = await on("takeback", (bench) => paced(bench, 500));
const many = await on("takeback", (bench) => paced(bench, 1000));
const bare = await on("bare", (bench) => paced(bench, 1000));
table(
  "An intent a second",
  { "Takeback, 100": few, "Takeback, 500": some, "Takeback, 1,000": many, "bare room, 1,000": bare },
  {
    "intents a second": (each) => each.intentsPerSecond,
    lost: (each) => each.lost,
    "median round trip, ms": (each) => each.medianMilliseconds,
    "CPU per intent, µs": (each) => each.intentMicroseconds,
    "resident KB per match": (each) => each.residentBytes / KB,
    "live KB per match": (each) => each.liveBytes / KB,
  },
);
goal("intents lost of 1,000 matches", many.lost, 0);
goal("round trip at 1,000, against the bare room", many.medianMilliseconds / bare.medianMilliseconds, 5);
goal("memory per match at 1,000, against the bare room", many.residentBytes / bare.residentBytes, 4);
goal("CPU per intent, 1,000 against 100", many.intentMicroseconds / few.intentMicroseconds, 1.3);
goal("memory per match, 1,000 against 100", many.residentBytes / few.residentBytes, 1.3);
// The heap's own growth swells the resident figure for 100 matches, which would hide a cost that rises with their number.
goal("live memory per match, 1,000 against 100", many.liveBytes / few.liveBytes, 1.3);

for (const [row, limit] of limits) goals.expectAtMost(row, limit);
