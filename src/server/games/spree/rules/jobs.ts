/** What each sort of job adds to a building. */
import { type Entity, events, on, type World } from "takeback";
import { door } from "takeback/kit";
import { isAlert } from "../commands/deeds.ts";
import { eye, freeMember, freeThief, loot, member, prisoner, SIDE, signal } from "../kinds.ts";
import { courier } from "../security.ts";
import { job, jobOf } from "../state.ts";
import { COURIER, HEAT } from "../tuning.ts";

export function layOutJob(world: World): void {
  for (const vault of world.zone("lock").flatMap((at) => world.at(at, door))) vault.locked = true;
  for (const at of world.zone("prisoner"))
    world.spawn(prisoner, at, { seat: world.all(freeThief)[0]?.seat }).captive = true;
}

function isWatched(world: World, quarry: Entity): boolean {
  const watchers = [...world.all(freeMember), ...world.all(eye)];
  return watchers.some((watcher) =>
    watcher.kind.senses.some(
      (sense) =>
        new Set(sense.covers?.(watcher, world)).has(quarry.at) &&
        (sense.strength?.(watcher, quarry, world) ?? 1) > 0,
    ),
  );
}

/** A turn counts if it ends with the courier calm and in the crew's sight. */
export function followCourier(world: World): void {
  const state = world.the(job);
  const [quarry] = world.all(courier);
  if (!quarry || state.tailed >= COURIER.turns || isAlert(quarry) || !isWatched(world, quarry)) return;
  state.tailed += 1;
  if (state.tailed < COURIER.turns) return;
  const stash = world.spawn(loot, world.zone("stash")[0] ?? quarry.at);
  world.reveal(stash, { side: SIDE });
  world.announce({
    type: "stash",
    text: "The courier gives away where the stash is.",
    at: stash.at,
    to: { side: SIDE },
  });
}

/** Keeps a signal under the courier until he has been tailed, and under each captive. */
export function moveSignals(world: World): void {
  const couriers = world.the(job).tailed < COURIER.turns ? world.all(courier) : [];
  const sought = [...couriers, ...world.all(member).filter(({ captive }) => captive)];
  const signals = world.all(signal);
  for (const [index, { at }] of sought.entries()) {
    const marker = signals[index] ?? world.spawn(signal, at, { side: SIDE });
    marker.at = at;
  }
  for (const spare of signals.slice(sought.length)) world.remove(spare);
}

/** The prize is wired, and the prisoner is missed. He follows the player who freed him. */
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
    text: `${cause}: the alarm comes ${heat} turns sooner.`,
    tone: "warning",
    to: { side: SIDE },
  });
});
