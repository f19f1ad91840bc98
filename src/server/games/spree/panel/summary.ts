import { dailyOf, lost, type MapWidget, type Outcome, type PanelWidget, type World, won } from "takeback";
import { SIDE } from "../kinds.ts";
import { recordOf } from "../rules/getaway.ts";
import {
  difficulty,
  type Ending,
  ending,
  finishedFloor,
  isAtFence,
  type JobRecord,
  latestTurn,
  records,
  run,
} from "../state.ts";

/** More would bury the routes. */
const MOST_PINS = 6;

const OUTCOMES: Readonly<Record<Ending, Outcome>> = {
  won: won(SIDE, "The last job is behind you, and the crew retires rich."),
  captured: lost("No thief is left free."),
  police: lost("The police close the street, and no thief is at the exit."),
  botched: lost("The job was botched, and the fence hangs up."),
};

export function outcome(world: World): Outcome | undefined {
  const end = world.get(ending);
  return end ? OUTCOMES[end] : undefined;
}

export function summary(world: World): PanelWidget[] {
  const { score, take } = world.the(run);
  const jobs = [...world.get(records), ...unfinishedJob(world)];
  const total = (count: (record: JobRecord) => number): number =>
    jobs.reduce((sum, each) => sum + count(each), 0);
  return [
    { type: "counter", label: "Score", value: score },
    { type: "counter", label: "Take", value: take, icon: "cash" },
    { type: "counter", label: "Jobs done", value: total(({ isDone }) => Number(isDone)) },
    { type: "counter", label: "Safes", value: total(({ safes }) => safes) },
    { type: "counter", label: "Close calls", value: total(({ pins }) => pins.length) },
    { type: "text", text: runInWords(world) },
    ...jobs.map(mapOf),
  ];
}

/** The one that a run was given up in. */
function unfinishedJob(world: World): JobRecord[] {
  if (isAtFence(world) || world.get(finishedFloor) === world.floor) return [];
  return [recordOf(world, `Given up in turn ${world.get(latestTurn)}.`, false)];
}

/** All players read the same summary, and a daily try may count for only some of them. */
function runInWords(world: World): string {
  const day = dailyOf(world, 0)?.day;
  if (!day) return `A run on ${world.get(difficulty)}.`;
  const title = `The daily run of ${day} on ${world.get(difficulty)}`;
  const counted = [...world.seats.keys()].filter((seat) => dailyOf(world, seat)?.counts);
  if (counted.length === 0) return `${title}: this try was practice.`;
  if (counted.length === world.seats.length) return `${title}: this try counts.`;
  const players = counted.map((seat) => `player ${seat + 1}`).join(" and ");
  return `${title}: this try counts for ${players}, and was practice for the rest.`;
}

function mapOf({ label, caption, plan, routes, pins }: JobRecord): MapWidget {
  const gravest = pins
    .toSorted((a, b) => Number(b.tone === "danger") - Number(a.tone === "danger"))
    .slice(0, MOST_PINS);
  const terrain = { shape: "square", directions: 4, ...plan } as const;
  return { type: "map", label, caption, terrain, routes, pins: pins.filter((pin) => gravest.includes(pin)) };
}
