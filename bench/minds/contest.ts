import { cpuMicroseconds, liveBytes, race } from "../measure.ts";
import { Report } from "../report.ts";

const AGENTS = 2000;
const AGENTS_FOR_MEMORY = 10_000;
const ROUNDS = 7;

/** The game's own entity, which every contender drives alike. It is not counted in anyone's memory. */
export class Guard {
  health = 100;
  /** How many times each action was taken. */
  readonly tally = [0, 0, 0, 0, 0];
  private clock: number;

  constructor(phase: number) {
    this.clock = phase;
  }

  advance(): void {
    this.clock += 1;
    this.health = 100 - (this.clock % 97);
  }

  /** True on `share` ticks in every `period`. */
  often(share: number, period: number): boolean {
    return this.clock % period < share;
  }

  take(action: number): void {
    this.tally[action] = (this.tally[action] ?? 0) + 1;
  }
}

export interface Contender<Mind> {
  readonly name: string;
  /** More for a quick contender, so that its time is long enough to measure. */
  readonly ticks: number;
  create(guard: Guard): Mind;
  tick(mind: Mind, guard: Guard): void;
}

/** Times and weighs the contenders, after checking that they do the same. */
export function contest(title: string, contenders: readonly Contender<unknown>[]): Report {
  const guards = (count: number): Guard[] => Array.from({ length: count }, (_, phase) => new Guard(phase));
  const runner = (contender: Contender<unknown>, crowd: Guard[], ticks: number): (() => void) => {
    const minds = crowd.map((guard) => contender.create(guard));
    return () => {
      for (let tick = 0; tick < ticks; tick++) {
        crowd.forEach((guard, index) => {
          guard.advance();
          contender.tick(minds[index], guard);
        });
      }
    };
  };

  const tallies = contenders.map((contender) => {
    const crowd = guards(50);
    runner(contender, crowd, 200)();
    return JSON.stringify(crowd.map(({ tally }) => tally));
  });
  if (new Set(tallies).size > 1) throw new Error(`${title}: the contenders took different actions.`);

  const runs = contenders.map((contender) => runner(contender, guards(AGENTS), contender.ticks));
  const times = race(
    ROUNDS,
    runs.map((run) => () => cpuMicroseconds(run)),
  );
  const report = new Report(["per agent"]);
  contenders.forEach((contender, index) => {
    report.add(
      `${contender.name}, ns a tick`,
      (1000 * (times[index] ?? Number.NaN)) / (AGENTS * contender.ticks),
    );
    report.add(`${contender.name}, bytes`, bytesEach(contender, guards(AGENTS_FOR_MEMORY)));
  });
  report.print(title);
  return report;
}

function bytesEach(contender: Contender<unknown>, crowd: readonly Guard[]): number {
  const before = liveBytes();
  const minds = crowd.map((guard) => contender.create(guard));
  const after = liveBytes();
  // Both are used after the count, so that neither is collected before it.
  return (after - before) / Math.min(minds.length, crowd.length);
}
