import { dailyOf, lost, type MapWidget, type Outcome, type PanelWidget, type World, won } from "takeback";
import { SIDE } from "../kinds.ts";
import { difficulty, type Ending, ending, type JobRecord, records, run } from "../state.ts";

/** More would bury the routes. */
const MOST_PINS = 6;

const OUTCOMES: Readonly<Record<Ending, Outcome>> = {
  won: won(SIDE, "The last job is behind you, and the crew retires rich."),
  captured: lost("No thief is left free."),
  botched: lost("The job was botched, and the fence hangs up."),
};

export function outcome(world: World): Outcome | undefined {
  const end = world.get(ending);
  return end ? { ...OUTCOMES[end], summary: summaryOf(world) } : undefined;
}

function summaryOf(world: World): PanelWidget[] {
  const { score, take } = world.the(run);
  const jobs = world.get(records);
  const total = (count: (record: JobRecord) => number): number =>
    jobs.reduce((sum, each) => sum + count(each), 0);
  const day = dailyOf(world, 0)?.day;
  return [
    { type: "counter", label: "Score", value: score },
    { type: "counter", label: "Take", value: take, icon: "cash" },
    { type: "counter", label: "Jobs done", value: total(({ isDone }) => Number(isDone)) },
    { type: "counter", label: "Safes", value: total(({ safes }) => safes) },
    { type: "counter", label: "Close calls", value: total(({ pins }) => pins.length) },
    { type: "text", text: `${day ? `The daily run of ${day}` : "A run"} on ${world.get(difficulty)}.` },
    ...jobs.map(mapOf),
  ];
}

function mapOf({ label, caption, plan, routes, pins }: JobRecord): MapWidget {
  const gravest = pins
    .toSorted((a, b) => Number(b.tone === "danger") - Number(a.tone === "danger"))
    .slice(0, MOST_PINS);
  const terrain = { shape: "square", directions: 4, ...plan } as const;
  return { type: "map", label, caption, terrain, routes, pins: pins.filter((pin) => gravest.includes(pin)) };
}
