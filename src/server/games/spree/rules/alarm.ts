/**
 * Heat rises by one each turn, and by more for what the crew does. When it has reached the next step, that step is
 * announced, and comes a turn later. So nothing arrives without a turn's warning.
 */
import { type Entity, events, type Kind, on, type World } from "takeback";
import { freeMember, type Member, SIDE } from "../kinds.ts";
import { arrivalBeat, spareBeat } from "../levels.ts";
import { courier, enforcer, guard, isAlert, perceives } from "../security.ts";
import { closeCalls, difficultyOf, job, latestTurn } from "../state.ts";
import { ALARM_STEPS, COURIER, HEAT, HUNT_TURNS, THIEF_SIGHT } from "../tuning.ts";
import { turnsInWords } from "../words.ts";
import { clearBarricade, freeNodeNear } from "./places.ts";

const ARRIVALS = { guard, enforcer };

/** The step at which the job ends. */
export const POLICE = ALARM_STEPS.length + 1;

/** As in "Next turn: ...". */
export function stepInWords(step: number): string {
  const { arrivals = [], hunts = false } = ALARM_STEPS[step - 1] ?? {};
  if (step >= POLICE) return "the police take everyone who is not at the exit";
  const [first] = arrivals;
  const one = first === "enforcer" ? "an enforcer arrives" : "another guard arrives";
  const who = arrivals.length > 1 ? `${arrivals.length} more ${first}s arrive` : one;
  return hunts && !ALARM_STEPS[step - 2]?.hunts ? `${who}, and enforcers begin to track you` : who;
}

/** How many turns the crew has before a step, this one included, if nothing hastens it. */
export function turnsUntil(world: World, step: number): number {
  const { heat, alarm, isWarned } = world.the(job);
  const soonest = step - alarm + (isWarned ? 0 : 1);
  return isWarned && soonest === 1 ? 1 : Math.max(soonest, step * difficultyOf(world).heatPerStep - heat + 1);
}

/** Takes the step that was announced, and announces the next if it is due. */
export function raiseAlarm(world: World): void {
  const state = world.the(job);
  state.heat += 1;
  if (state.isWarned) takeStep(world);
  state.isWarned = state.alarm < POLICE && state.heat >= (state.alarm + 1) * difficultyOf(world).heatPerStep;
  if (state.isWarned) tell(world, `Next turn: ${stepInWords(state.alarm + 1)}.`, "warning");
  if (ALARM_STEPS[state.alarm - 1]?.hunts && state.turn % HUNT_TURNS === 0) tipOff(world);
}

function takeStep(world: World): void {
  const state = world.the(job);
  const earlier = ALARM_STEPS.slice(0, state.alarm).flatMap(({ arrivals }) => arrivals).length;
  for (const [index, name] of (ALARM_STEPS[state.alarm]?.arrivals ?? []).entries())
    post(world, ARRIVALS[name], beatFor(world, arrivalBeat, earlier + index));
  state.alarm += 1;
  tell(world, `Alarm ${state.alarm}: ${stepInWords(state.alarm)}.`, "danger");
}

/** Those whom the difficulty adds to a building's own. */
export function postExtraGuards(world: World): void {
  const { moreGuards, enforcers } = difficultyOf(world);
  for (let index = 0; index < moreGuards + enforcers; index++)
    post(world, index < moreGuards ? guard : enforcer, beatFor(world, spareBeat, index));
}

/** The level's beats of one sort are used over again when they run out. */
function beatFor(world: World, nameOf: (index: number) => string, index: number): string {
  let count = 0;
  while (world.route(nameOf(count))) count++;
  return nameOf(count > 0 ? index % count : 0);
}

function post(world: World, kind: Kind, beat: string): void {
  const [entrance] = world.zone(beat);
  if (entrance === undefined) return;
  clearBarricade(world, entrance);
  world.spawn(kind, freeNodeNear(world, entrance)).route = beat;
}

function tipOff(world: World): void {
  for (const hunter of world.all(enforcer)) {
    const [quarry] = nearestFirst(world.all(freeMember), hunter.at);
    if (quarry)
      world.announce({ type: "suspicion", text: "", at: quarry.at, to: { actor: hunter, logged: false } });
  }
  tell(world, "The enforcers are told where you are.", "warning");
}

function tell(world: World, text: string, tone: "warning" | "danger"): void {
  world.announce({ type: "alarm", text, tone, to: { side: SIDE } });
}

function nearestFirst<E extends Entity>(entities: readonly E[], node: number): E[] {
  return entities.toSorted((a, b) => a.distanceTo(node) - b.distanceTo(node));
}

export function noteCloseCall(world: World, who: Member, text: string, tone: "warning" | "danger"): void {
  const pin = { at: who.at, tone, text: `Turn ${world.get(latestTurn)}: ${who.kind.label} ${text}.` };
  world.set(closeCalls, [...world.get(closeCalls), pin]);
}

/** The shout comes a tick after the sighting, when the thief may have stepped out of the cone, or round a corner. */
function foundBy(world: World, finder: Entity): Member | undefined {
  const near = nearestFirst(world.all(freeMember), finder.at).filter(
    (each) => each.distanceTo(finder) <= THIEF_SIGHT,
  );
  const inView = world.terrain.sight(finder.at, THIEF_SIGHT, world.opaque);
  return (
    near.find((each) => perceives(world, finder, each)) ??
    near.find(({ at }) => inView.includes(at)) ??
    near[0]
  );
}

/**
 * Guards, dogs, cameras, tripwires and the courier all call for help with a "shout". So does one who finds a colleague
 * down, but he is not alert, and has spotted nobody.
 */
export const spotting = on(events.announced, (world, { type, at }) => {
  if (type !== "shout" || at === undefined) return;
  const state = world.the(job);
  if (world.at(at, courier).length > 0 && state.tailed < COURIER.turns)
    state.tailed = Math.max(0, state.tailed - COURIER.setback);
  const finder = world.at(at).find((each) => each.side === "guards" && isAlert(each));
  const seen = finder && foundBy(world, finder);
  if (finder && seen && state.spottedIn !== state.turn) {
    state.spottedIn = state.turn;
    const caller = finder.kind.label.toLowerCase();
    noteCloseCall(world, seen, `was spotted by ${caller === "enforcer" ? "an" : "a"} ${caller}`, "warning");
  }
  if (state.shoutedIn === state.turn || seen?.perks.includes("coolHead")) return;
  state.shoutedIn = state.turn;
  state.heat += HEAT.spotted;
  const cause = seen ? "The crew is spotted" : "Somebody calls for help";
  tell(world, `${cause}: the alarm comes ${turnsInWords(HEAT.spotted)} sooner.`, "warning");
});
