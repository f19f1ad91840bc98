import type { BotSeat, CommandData } from "takeback";
import { player, run, stockOf } from "../state.ts";
import { GEAR } from "../tuning.ts";
import type { Ware } from "../wares.ts";

/** In the order of buying. A ware's nth entry stands for the crew's nth piece. */
const WISHES: readonly Ware[] = [
  "plans",
  "dart",
  "jammer",
  "dart",
  "battery",
  "smoke",
  "stim",
  "flashbang",
  "dart",
  "battery",
];

/** Picks a perk at random, so that each is tried as often, and spends no more than the seat's share of the cash. */
export function shop({ view, actors, planned, random }: BotSeat): CommandData | undefined {
  const dealer = actors.find(player.has);
  if (!dealer) return undefined;
  const perk = dealer.offer[Math.floor(random() * dealer.offer.length)];
  if (perk && dealer.chosen.length === 0) return { type: "pick", actor: dealer.id, perk };

  const { cash, wares } = view.the(run);
  const seats = view.seats.length;
  const lacking = WISHES.filter(
    (ware, index) =>
      wares.includes(ware) &&
      WISHES.slice(0, index).filter((each) => each === ware).length >= stockOf(view, ware),
  );
  // Each wish goes to the seat with most left, so bots in several seats agree on who buys what.
  const purses = view.seats.map(() => cash / seats);
  const basket = lacking.filter((ware) => {
    const most = Math.max(...purses);
    const buyer = purses.indexOf(most);
    if (GEAR[ware].price > most) return false;
    purses[buyer] = most - GEAR[ware].price;
    return buyer === dealer.seat;
  });
  const ware = basket[planned - dealer.chosen.length];
  return ware && { type: "buy", actor: dealer.id, ware };
}
