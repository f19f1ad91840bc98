/** What a run keeps off the board. The crew knows all of it, but for what is declared bare. */
import { defineKind, type Entity, field, type Tone, variable, type World } from "takeback";
import type { Job, Sort } from "./buildings/index.ts";
import { exit, freeMember, loot, type Member, prisoner, SIDE, thief } from "./kinds.ts";
import type { Perk } from "./perks.ts";
import { BOTCHES_ALLOWED, DIFFICULTIES, FEE, JOBS } from "./tuning.ts";
import type { Ware } from "./wares.ts";

export type Difficulty = keyof typeof DIFFICULTIES;

export type Ending = "won" | "captured" | "police" | "botched";

export const difficulty = variable.public<Difficulty>("difficulty", "easy");

export const run = defineKind("run", {
  per: "match",
  offBoard: "public",
  fields: {
    /** All of the run's, in order. */
    jobs: field.public<Job[]>([]),
    /** What is left to spend. */
    cash: field.public(0),
    /** All that was brought out. */
    take: field.public(0),
    score: field.public(0),
    botched: field.public(0),
    /** What the fence sells. */
    wares: field.public<Ware[]>([]),
    /** One entry for each piece that the crew has. */
    gear: field.public<Ware[]>([]),
    /** How the last job went, in a sentence or two. */
    report: field.public(""),
  },
});

/** What is begun afresh on each floor. */
export const FRESH_JOB = {
  /** Counts from 1 on each floor. */
  turn: 0,
  heat: 0,
  /** How many of the alarm's steps have come. */
  alarm: 0,
  /** Whether the next step comes when this turn is over. */
  isWarned: false,
  /** The last of this floor's turns in which the crew was spotted, or 0. */
  spottedIn: 0,
  /** The last in which a shout added heat, or 0. */
  shoutedIn: 0,
  /** For how many turns the courier has been tailed. */
  tailed: 0,
  bribes: 0,
  /** Whether the prize has been taken, or the prisoner freed, at least once. */
  isBreached: false,
  /** Whether the crew leaves when this turn is over. */
  isLeaving: false,
};

export const job = defineKind("job", {
  per: "match",
  offBoard: "public",
  fields: {
    building: field.public("The building"),
    turn: field.public(FRESH_JOB.turn),
    heat: field.public(FRESH_JOB.heat),
    alarm: field.public(FRESH_JOB.alarm),
    isWarned: field.public(FRESH_JOB.isWarned),
    spottedIn: field.public(FRESH_JOB.spottedIn),
    shoutedIn: field.public(FRESH_JOB.shoutedIn),
    tailed: field.public(FRESH_JOB.tailed),
    bribes: field.public(FRESH_JOB.bribes),
    isBreached: field.public(FRESH_JOB.isBreached),
    isLeaving: field.public(FRESH_JOB.isLeaving),
  },
});

/** A seat's own actor, who deals with the fence. */
export const player = defineKind("player", {
  per: "seat",
  player: true,
  side: SIDE,
  points: 0,
  fields: {
    perks: field.own<Perk[]>([]),
    offer: field.own<Perk[]>([]),
    chosen: field.own<Perk[]>([]),
    /** What a daily run's player is told of this try. */
    dailyNote: field.own(""),
    /** For how many turns the seat has had no free thief. */
    idleTurns: field.own(0),
    /** How many rookies it has been sent in this job. */
    rookiesSent: field.own(0),
  },
});

export type Pin = { readonly at: number; readonly tone: Tone; readonly text: string };

/** A finished job, for the summary. */
export type JobRecord = {
  readonly label: string;
  readonly caption: string;
  readonly isDone: boolean;
  readonly safes: number;
  readonly plan: { readonly width: number; readonly height: number; readonly cells: string };
  readonly routes: readonly { readonly label: string; readonly nodes: readonly number[] }[];
  readonly pins: readonly Pin[];
};

/** Of each building of the run, in order. */
export const sorts = variable<readonly Sort[]>("sorts", []);
export const records = variable<readonly JobRecord[]>("records", []);
export const closeCalls = variable<readonly Pin[]>("close calls", []);
export const ending = variable<Ending | null>("ending", null);
/** The top bar's number for the job's latest turn. A job ends as the next begins, when `world.turn` is one ahead. */
export const latestTurn = variable("latest turn", 1);
/** The floor that the crew is done with. */
export const finishedFloor = variable("finished floor", 0);

export const FENCE_LEVEL = "fence";

export function isAtFence({ level }: World): boolean {
  return level === FENCE_LEVEL;
}

/** From 1. At the fence, that of the job just left. */
export function jobNumber(floor: number): number {
  return Math.ceil(floor / 2);
}

/** The job at hand. At the fence, the next. */
export function jobOf(world: World): Job {
  return world.the(run).jobs[Math.floor(world.floor / 2)] ?? "vault";
}

/** Whether the run is lost if the job at hand, or at the fence the next, is left undone. */
export function mustSucceed(world: World): boolean {
  return world.the(run).botched >= BOTCHES_ALLOWED || Math.floor(world.floor / 2) === JOBS - 1;
}

export function feeOf({ floor }: World): number {
  return FEE.first + FEE.rise * (jobNumber(floor) - 1);
}

export function difficultyOf(world: World): (typeof DIFFICULTIES)[Difficulty] {
  return DIFFICULTIES[world.get(difficulty)];
}

/** On the exit or one of the eight cells round it. */
export function isAtExit(world: World, who: Entity): boolean {
  return world.all(exit).some((way) => who.distanceTo(way) < 1.5);
}

/** Those who would get out if the crew left now. */
export function atExit(world: World): Member[] {
  return world.all(freeMember).filter((each) => isAtExit(world, each));
}

/** The prisoner does not drive. */
export function canDriveOff(world: World): boolean {
  return atExit(world).some(thief.has);
}

/** Whether the job is done, if these get out. */
export function isDoneBy(world: World, leavers: readonly Entity[]): boolean {
  return leavers.some((each) => (jobOf(world) === "rescue" ? each.is(prisoner) : each.holds(loot)));
}

export function stockOf(world: World, ware: Ware): number {
  return world.the(run).gear.filter((each) => each === ware).length;
}

export function useUp(world: World, ware: Ware): void {
  const crew = world.the(run);
  crew.gear = crew.gear.toSpliced(crew.gear.indexOf(ware), 1);
}
