/** Who is in the crew on each floor, and what its perks do between commands. */
import { events, on, type World } from "takeback";
import { knockOut } from "../../heist/charges.ts";
import {
  coin,
  disguised,
  exit,
  freeThief,
  loot,
  type Member,
  member,
  rookie,
  SIDE,
  specialist,
  thief,
  thiefWith,
} from "../kinds.ts";
import { standing, watchman } from "../security.ts";
import { difficultyOf, job, player, stockOf } from "../state.ts";
import { CREW, PERKS, ROOKIE_WAIT_TURNS, TICKS_PER_TURN } from "../tuning.ts";
import { noteCloseCall } from "./alarm.ts";
import { freeNodeNear } from "./places.ts";

/** What he begins a job with. */
export function chargesOf(world: World, { kind }: Member): number {
  const own = Object.entries(CREW).find(([name]) => name === kind.name)?.[1].charges ?? 0;
  return own + difficultyOf(world).moreCharges + stockOf(world, "battery");
}

function equip(world: World, each: Member): void {
  each.charges = chargesOf(world, each);
  each.perks = world.the(player, each).perks;
  each.secret.hasSlipped = false;
  each.secret.steps = [each.at];
  if (!each.captive && !each.holds(coin)) world.give(each, world.spawn(coin, each.at));
}

/** Specialists bring nothing of a job to the fence, and those who were left behind go off the board. */
export function unpack(world: World): void {
  for (const prize of world.all(loot)) world.remove(prize);
  for (const each of world.all(specialist)) {
    each.bag = 0;
    each.stance = "ground";
    each.afflict(disguised, 0);
    if (each.captive) world.stow(each);
  }
}

/** A rookie comes along for each specialist who is held. */
export function addStandIns(world: World): void {
  const [start = 0] = world.zone("starts");
  for (const { seat } of world.all(specialist).filter(({ captive }) => captive))
    world.spawn(rookie, freeNodeNear(world, start), { seat });
}

/** Those who were left behind are in this building's cell. */
export function readyCrew(world: World): void {
  const [cell] = world.zone("cell");
  for (const each of world.all(thief)) {
    if (each.isOffBoard && cell !== undefined) each.at = freeNodeNear(world, cell);
    if (!each.isOffBoard) equip(world, each);
  }
  for (const seat of world.all(player)) Object.assign(seat, { idleTurns: 0, rookiesSent: 0 });
}

/** Each rookie of a job takes longer to come than the last. */
export function turnsUntilRookie(seat: { readonly idleTurns: number; readonly rookiesSent: number }): number {
  return ROOKIE_WAIT_TURNS * (seat.rookiesSent + 1) - seat.idleTurns;
}

/** So that no player only watches for long, one whose thieves are all held gets a rookie from the van. */
export function relieveIdleSeats(world: World): void {
  const [way] = world.all(exit);
  for (const seat of world.all(player)) {
    const own = world.all(thief).filter((each) => each.seat === seat.seat);
    const isIdle = own.length > 0 && own.every(({ captive }) => captive);
    seat.idleTurns = isIdle ? seat.idleTurns + 1 : 0;
    if (!isIdle || turnsUntilRookie(seat) > 0 || !way) continue;
    seat.idleTurns = 0;
    seat.rookiesSent += 1;
    const driver = world.spawn(rookie, freeNodeNear(world, way.at), seat);
    equip(world, driver);
    driver.points = driver.kind.points;
    world.announce({
      type: "rookie",
      text: "{name} leaves the van to help.",
      about: driver,
      to: { side: SIDE },
    });
  }
}

export function applyPerks(world: World): void {
  const { turn, spottedIn } = world.the(job);
  for (const each of world.all(freeThief)) {
    if (each.perks.includes("sprinter")) each.points += PERKS.sprinter.points;
    if (each.perks.includes("adrenaline") && spottedIn > 0 && spottedIn === turn - 1)
      each.points += PERKS.adrenaline.points;
  }
  const sensing = world.all(thiefWith("sixthSense")).filter(({ captive }) => !captive);
  for (const other of world.all(standing))
    if (sensing.some((each) => each.distanceTo(other) <= PERKS.sixthSense.range))
      world.reveal(other, { side: SIDE });
}

export const footprints = on(events.moved, (_, { actor, to }) => {
  if (actor.is(member)) actor.secret.steps = [...actor.secret.steps, to];
});

export const arrest = on(events.announced, (world, { type, about }) => {
  if (type !== "captured" || !about?.is(member)) return;
  if (!about.perks.includes("slippery") || about.secret.hasSlipped) {
    noteCloseCall(world, about, "was captured", "danger");
    return;
  }
  about.secret.hasSlipped = true;
  about.captive = false;
  // The arrest has made him drop what he held.
  for (const item of [...world.at(about.at, loot), ...world.at(about.at, coin)])
    if (!item.holder) world.give(about, item);
  world.announce({ type: "freed", text: "{name} slips free.", about, to: "witnesses" });
  for (const captor of world.all(watchman).filter((each) => each.canAct && each.isNextTo(about)))
    knockOut(world, captor, PERKS.slippery.turns * TICKS_PER_TURN);
  noteCloseCall(world, about, "slipped out of an arrest", "warning");
});
