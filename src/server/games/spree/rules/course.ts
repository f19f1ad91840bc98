/** The course of a run: its start, each floor's, each turn's, and the way from floor to floor. */
import { dailyOf, type Entity, events, type Handler, type Json, on, type World } from "takeback";
import { career, waresAfter, winsOf } from "../career.ts";
import { contract, freeThief, rookie, SIDE, SPECIALISTS, smoke, specialist } from "../kinds.ts";

import {
  canDriveOff,
  type Difficulty,
  difficulty,
  FENCE_LEVEL,
  FRESH_JOB,
  finishedFloor,
  isAtFence,
  job,
  jobNumber,
  jobOf,
  latestTurn,
  player,
  run,
  sorts,
  stockOf,
  useUp,
} from "../state.ts";
import { JOBS } from "../tuning.ts";
import { POLICE, postExtraGuards, raiseAlarm, spotting } from "./alarm.ts";
import { revealGoals, revealPlan } from "./briefing.ts";
import { addStandIns, applyPerks, arrest, footprints, readyCrew, relieveIdleSeats, unpack } from "./crew.ts";
import { closeShop, openShop } from "./fence.ts";
import { endJob } from "./getaway.ts";
import { breach, followCourier, layOutJob, markCaptives, trackCourier } from "./jobs.ts";

type Specialty = keyof typeof SPECIALISTS;

interface Picks {
  readonly match: { readonly difficulty: Difficulty; readonly partner: Specialty };
  readonly seats: readonly { readonly specialist: Specialty }[];
}

/** A lone player leads two, so that they can split up, and one can free the other. */
export function setup(world: World, players: number, { match, seats }: Picks): void {
  const picked = [...seats.map((seat) => seat.specialist), ...(players === 1 ? [match.partner] : [])];
  for (const [index, start] of world
    .all(rookie)
    .sort((a, b) => a.at - b.at)
    .entries()) {
    const specialty = picked[index];
    if (specialty)
      world.spawn(SPECIALISTS[specialty], start.at, { seat: index % players }).facing = start.facing;
    world.remove(start);
  }
  world.set(difficulty, match.difficulty);
  world.the(run).wares = waresAfter(Math.max(...seats.map((_, seat) => winsOf(career.of(world, seat)))));
  for (const seat of seats.keys()) {
    const daily = dailyOf(world, seat);
    if (!daily) continue;
    const verdict = daily.counts
      ? "this try counts"
      : "this try is practice, as only a profile's first counts";
    world.the(player, { seat }).dailyNote = `Daily run of ${daily.day}: ${verdict}.`;
    // A first try counts from its start, even if it is given up.
    if (daily.counts) career.earn(world, seat, { wonOn: null, score: 0, day: daily.day });
  }
}

function beginJob(world: World): void {
  const state = world.the(job);
  for (const paper of world.all(contract)) {
    state.building = paper.secret.building;
    if (world.floor === 1) {
      world.the(run).jobs = paper.secret.jobs;
      world.set(sorts, paper.secret.sorts);
    }
    world.remove(paper);
  }
  layOutJob(world);
  readyCrew(world);
  postExtraGuards(world);
  revealGoals(world);
  if (stockOf(world, "plans") > 0) {
    useUp(world, "plans");
    revealPlan(world);
  }
  world.announce({
    type: "job",
    text: `Job ${jobNumber(world.floor)} of ${JOBS}: ${state.building}.`,
    to: { side: SIDE },
  });
}

const beginFloor = on(events.floorBegan, (world) => {
  Object.assign(world.the(job), FRESH_JOB);
  if (isAtFence(world)) unpack(world);
  addStandIns(world);
  if (isAtFence(world)) openShop(world);
  else beginJob(world);
});

function isFinished(world: World): boolean {
  return world.get(finishedFloor) === world.floor;
}

function closeTurnOfJob(world: World): void {
  const state = world.the(job);
  if (state.isLeaving && !canDriveOff(world)) {
    state.isLeaving = false;
    const text = "No thief is at the exit, so the crew stays.";
    world.announce({ type: "waiting", text, tone: "warning", to: { side: SIDE } });
  }
  if (!state.isLeaving) raiseAlarm(world);
  if (state.isLeaving || state.alarm >= POLICE) {
    endJob(world);
    return;
  }
  for (const cloud of world.all(smoke)) if (cloud.lastTurn < world.turn) world.remove(cloud);
  followCourier(world);
  relieveIdleSeats(world);
}

const beginTurn = on(events.turnBegan, (world) => {
  const state = world.the(job);
  if (state.turn > 0 && !isFinished(world)) (isAtFence(world) ? closeShop : closeTurnOfJob)(world);
  if (isFinished(world)) return;
  state.turn += 1;
  world.set(latestTurn, world.turn);
  if (isAtFence(world)) return;
  trackCourier(world);
  markCaptives(world);
  applyPerks(world);
});

const lastArrest = on(events.announced, (world, { type }) => {
  if (type === "captured" && world.all(freeThief).length === 0 && !isFinished(world)) endJob(world);
});

export const handlers: readonly Handler[] = [
  beginFloor,
  beginTurn,
  spotting,
  breach,
  footprints,
  arrest,
  lastArrest,
];

export function nextFloor(world: World): { level: string; keep: Entity[]; options?: Json } | undefined {
  if (!isFinished(world)) return undefined;
  const keep = world.all(specialist);
  if (!isAtFence(world)) return { level: FENCE_LEVEL, keep };

  const options = [jobOf(world), world.get(sorts)[jobNumber(world.floor)] ?? null];
  return { level: dailyOf(world, 0) ? "daily" : "run", keep, options };
}
