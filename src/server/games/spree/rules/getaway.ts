/** The end of a job: who got out, what it paid, and whether the run goes on. */
import { countStatistic, dailyOf, type World } from "takeback";
import { career } from "../career.ts";
import { freeThief, type Member, member, SIDE, safe, specialist, thief } from "../kinds.ts";
import {
  atExit,
  canDriveOff,
  closeCalls,
  difficulty,
  difficultyOf,
  type Ending,
  ending,
  feeOf,
  finishedFloor,
  isDoneBy,
  type JobRecord,
  job,
  jobNumber,
  mustSucceed,
  player,
  records,
  run,
} from "../state.ts";
import { BONUS, JOBS } from "../tuning.ts";
import { turnsInWords } from "../words.ts";
import { noteCloseCall, POLICE } from "./alarm.ts";

/** How far to each side of a route a daily run's summary shows the building. */
const SHOWN_RANGE = 4;

export function endJob(world: World): void {
  const crew = world.the(run);
  const leavers = atExit(world);
  const hasDriver = canDriveOff(world);
  const isDone = hasDriver && isDoneBy(world, leavers);
  const isUnseen = isDone && world.get(closeCalls).length === 0;
  const take = leavers.reduce((sum, { bag }) => sum + bag, isDone ? feeOf(world) : 0);
  const stranded = world.all(thief).filter((each) => !(leavers.includes(each) || each.isOffBoard));
  for (const each of stranded.filter(freeThief.has)) noteCloseCall(world, each, "was left behind", "danger");

  const end = endingOf(world, hasDriver, isDone);
  const caption = `${isDone ? (isUnseen ? "Done unseen" : "Done") : "Botched"} in ${turnsInWords(world.the(job).turn)}, for $${take}.`;
  const record = recordOf(world, caption, isDone);
  world.set(records, [...world.get(records), record]);
  world.set(closeCalls, []);
  world.set(finishedFloor, world.floor);
  crew.cash += take;
  crew.take += take;
  crew.botched += isDone ? 0 : 1;
  crew.report = caption;
  world.announce({ type: "getaway", text: `The job is over. ${caption}`, to: { side: SIDE } });

  const winnings = BONUS.win + BONUS.specialist * leavers.filter(specialist.has).length;
  const earned = take + (isUnseen ? BONUS.unseen : 0) + (end === "won" ? winnings : 0);
  const score = Math.round(earned * difficultyOf(world).scoreFactor);
  crew.score += score;
  credit(world, { score, jobs: isDone ? 1 : 0, safes: record.safes }, end);
  if (end) world.set(ending, end);
  else for (const each of stranded) each.captive = true;
}

function endingOf(world: World, hasDriver: boolean, isDone: boolean): Ending | null {
  if (!hasDriver) return world.the(job).alarm >= POLICE ? "police" : "captured";
  if (!isDone && mustSucceed(world)) return "botched";
  return jobNumber(world.floor) >= JOBS ? "won" : null;
}

/** After each job, so that a player who resigns keeps what he had earned by then, and gets no more. */
function credit(world: World, counts: Readonly<Record<string, number>>, end: Ending | null): void {
  const { score } = world.the(run);
  for (const seat of world.seats.keys()) {
    if (world.hasResigned(seat)) continue;
    for (const [name, amount] of Object.entries(counts))
      countStatistic(world, world.the(player, { seat }), name, amount);
    const daily = dailyOf(world, seat);
    career.earn(world, seat, {
      wonOn: end === "won" ? world.get(difficulty) : null,
      score,
      day: daily?.counts ? daily.day : null,
    });
  }
}

export function recordOf(world: World, caption: string, isDone: boolean): JobRecord {
  const { data } = world.terrain;
  const { width, height, cells } = data.shape === "square" ? data : { width: 0, height: 0, cells: "" };
  const walkers = world
    .all(member)
    .filter(({ isOffBoard, secret }) => !isOffBoard && secret.steps.length > 1);
  const labelOf = ({ kind, seat = 0 }: Member): string =>
    world.seats.length > 1 ? `${kind.label} (player ${seat + 1})` : kind.label;
  const routes = walkers.map((each) => ({ label: labelOf(each), nodes: each.secret.steps }));
  const pins = world.get(closeCalls);
  const visited = [...routes.flatMap(({ nodes }) => nodes), ...pins.map(({ at }) => at)];
  return {
    label: `${jobNumber(world.floor)}. ${world.the(job).building}`,
    caption,
    isDone,
    safes: world.all(safe).filter(({ open }) => open).length,
    plan: { width, height, cells: dailyOf(world, 0) ? cellsNear(world, cells, visited) : cells },
    routes,
    pins,
  };
}

/** Others have yet to play a daily run's buildings, so the rest is left blank. */
function cellsNear(world: World, cells: string, visited: readonly number[]): string {
  const near = [...new Set(visited)].flatMap((node) => [
    node,
    ...world.terrain.sight(node, SHOWN_RANGE, world.opaque),
  ]);
  const shown = new Set(near);
  return [...cells].map((cell, node) => (shown.has(node) ? cell : " ")).join("");
}
