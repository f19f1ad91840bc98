/** What each sort of job adds to a building. */
import { type Entity, events, type Kind, on, type Selector, type World } from "takeback";
import { door } from "takeback/kit";
import {
  beacon,
  cell,
  eye,
  freeThief,
  loot,
  type Member,
  member,
  prisoner,
  SIDE,
  thief,
  trail,
} from "../kinds.ts";
import { courier, isAlert, perceives } from "../security.ts";
import { job, jobOf } from "../state.ts";
import { COURIER, HEAT } from "../tuning.ts";
import { turnsInWords } from "../words.ts";
import { clearBarricade } from "./places.ts";

export function layOutJob(world: World): void {
  for (const vault of world.zone("lock").flatMap((at) => world.at(at, door))) vault.locked = true;
  for (const at of world.zone("prisoner"))
    world.spawn(prisoner, at, { seat: world.all(freeThief)[0]?.seat }).captive = true;
}

function isWatched(world: World, quarry: Entity): boolean {
  const watchers = [...world.all(member).filter(({ isOffBoard }) => !isOffBoard), ...world.all(eye)];
  return watchers.some((watcher) => perceives(world, watcher, quarry));
}

/** A turn counts if it ends with the courier calm and in the crew's sight. */
export function followCourier(world: World): void {
  const state = world.the(job);
  const [quarry] = world.all(courier);
  if (!quarry || state.tailed >= COURIER.turns || isAlert(quarry) || !isWatched(world, quarry)) return;
  state.tailed += 1;
  if (state.tailed < COURIER.turns) return;
  const [place = quarry.at] = world.zone("stash");
  clearBarricade(world, place);
  const stash = world.spawn(loot, place);
  world.reveal(stash, { side: SIDE });
  world.announce({
    type: "stash",
    text: "The courier gives away where the stash is.",
    at: stash.at,
    to: { side: SIDE },
  });
}

/** Shows where the courier is, but not him: that the crew sees him must mean that the turn counts. */
export function trackCourier(world: World): void {
  const [quarry] = world.all(courier);
  const [tracker] = world.all(freeThief);
  const [marker] = world.all(trail);
  if (quarry && world.the(job).tailed < COURIER.turns) {
    const shown = marker ?? world.spawn(trail, quarry.at);
    shown.at = quarry.at;
    world.reveal(shown, { side: SIDE });
  } else if (marker && tracker) {
    // A thing that goes unseen would be remembered.
    marker.at = tracker.at;
    world.remove(marker);
  }
}

/** Those who share a cell share a marker. */
function mark(world: World, kind: Kind, who: Selector<Member>): void {
  const places = world.all(who).flatMap(({ captive, at }) => (captive ? at : []));
  for (const marker of world.all(kind)) if (!places.includes(marker.at)) world.remove(marker);
  for (const at of places)
    if (world.all(kind).every((marker) => marker.distanceTo(at) > 2)) world.spawn(kind, at);
}

export function markCaptives(world: World): void {
  mark(
    world,
    beacon,
    thief.where(({ isOffBoard }) => !isOffBoard),
  );
  mark(world, cell, prisoner);
}

/** The prize is wired, and the prisoner is missed. The player who freed him commands him. */
export const breach = on(events.performed, (world, { actor }) => {
  const state = world.the(job);
  if (state.isBreached || jobOf(world) === "tail" || !actor.is(freeThief)) return;
  const freed = world.all(prisoner).find(({ captive }) => !captive);
  if (!(freed || actor.holds(loot))) return;
  const heat = freed ? HEAT.jailbreak : HEAT.vault;
  state.isBreached = true;
  state.heat += heat;
  if (freed) world.assign(freed, actor);
  const cause = freed ? "The prisoner is missed" : "The loot was wired";
  world.announce({
    type: "alarm",
    text: `${cause}: the alarm comes ${turnsInWords(heat)} sooner.`,
    tone: "warning",
    to: { side: SIDE },
  });
});
