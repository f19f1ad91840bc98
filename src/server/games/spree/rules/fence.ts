/** A visit to the fence is one turn, so all of it can be undone. */
import { countStatistic, type World } from "takeback";
import { fence, SIDE } from "../kinds.ts";
import { PERK_CARDS, perkDeck } from "../perks.ts";
import { finishedFloor, job, player } from "../state.ts";
import { PERKS_DEALT } from "../tuning.ts";
import { revealPlan } from "./briefing.ts";

export function openShop(world: World): void {
  revealPlan(world);
  for (const each of world.all(fence)) world.reveal(each, { side: SIDE });
  for (const seat of world.all(player))
    if (!world.hasResigned(seat.seat ?? 0)) seat.offer = perkDeck.draw(world, PERKS_DEALT, seat);
}

/** A first End turn with a perk unpicked is taken for a slip. After a second, the first card dealt is taken. */
export function closeShop(world: World): void {
  const seats = world
    .all(player)
    .filter(({ offer, seat = 0 }) => offer.length > 0 && !world.hasResigned(seat));
  if (world.the(job).turn === 1 && seats.some(({ chosen }) => chosen.length === 0)) {
    const text = "The fence waits: a perk has yet to be picked.";
    world.announce({ type: "waiting", text, tone: "warning", to: { side: SIDE } });
    return;
  }
  for (const seat of seats) {
    const taken = [...seat.chosen, ...seat.offer].slice(0, 1);
    for (const perk of taken) countStatistic(world, seat, `perk: ${PERK_CARDS[perk].label}`);
    Object.assign(seat, { perks: [...seat.perks, ...taken], offer: [], chosen: [] });
  }
  world.set(finishedFloor, world.floor);
}
