/** What a profile keeps from run to run. */
import { defineProgress, type PanelWidget } from "takeback";
import type { Difficulty } from "./state.ts";
import { GEAR } from "./tuning.ts";
import { WARE_CARDS, WARES, type Ware } from "./wares.ts";

type DailyScore = { readonly day: string; readonly score: number };

type Career = {
  readonly wins: Readonly<Record<Difficulty, number>>;
  readonly best: number;
  /** The latest first try at a daily run. */
  readonly daily: DailyScore | null;
};

type Gain = {
  readonly wonOn: Difficulty | null;
  readonly score: number;
  /** The day of a daily run, if this try counts. */
  readonly day: string | null;
};

export const career = defineProgress<Career, Gain>({
  initial: { wins: { easy: 0, normal: 0, hard: 0 }, best: 0, daily: null },
  credit: ({ wins, best, daily }, { wonOn, score, day }) => ({
    wins: wonOn ? { ...wins, [wonOn]: wins[wonOn] + 1 } : wins,
    best: Math.max(best, score),
    daily: latestOf(daily, day === null ? null : { day, score }),
  }),
  merge: ({ wins, best, daily }, other) => ({
    wins: {
      easy: wins.easy + other.wins.easy,
      normal: wins.normal + other.wins.normal,
      hard: wins.hard + other.wins.hard,
    },
    best: Math.max(best, other.best),
    daily: latestOf(daily, other.daily),
  }),
  // A guest of a host who has unlocked more can win out of order.
  locks: ({ wins: { easy, normal, hard } }) => ({
    difficulty: {
      normal: easy + normal + hard > 0 ? undefined : "Win a run on easy first.",
      hard: normal + hard > 0 ? undefined : "Win a run on normal first.",
    },
  }),
  describe,
});

/** Two of one day come from profiles that were joined. The lower counts, or a second device would be a second try. */
function latestOf(one: DailyScore | null, other: DailyScore | null): DailyScore | null {
  if (!one || !other) return one ?? other;
  if (one.day === other.day) return one.score <= other.score ? one : other;
  return one.day > other.day ? one : other;
}

export function winsOf({ wins }: Career): number {
  return wins.easy + wins.normal + wins.hard;
}

export function waresAfter(wins: number): Ware[] {
  return WARES.filter((ware) => GEAR[ware].wins <= wins);
}

function describe(progress: Career): PanelWidget[] {
  const { best, daily } = progress;
  const wins = winsOf(progress);
  const widgets: PanelWidget[] = [
    { type: "counter", label: "Runs won", value: wins },
    { type: "counter", label: "Best score", value: best },
  ];
  if (daily) widgets.push({ type: "counter", label: `Daily run of ${daily.day}`, value: daily.score });
  const next = WARES.find((ware) => GEAR[ware].wins === wins + 1);
  if (next)
    widgets.push({ type: "text", text: `Your next win unlocks new gear: ${WARE_CARDS[next].label}.` });
  return widgets;
}
