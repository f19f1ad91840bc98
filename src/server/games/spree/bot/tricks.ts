/** A trick is used if the best walk after it beats the best walk without it by more than its price. */
import type { BotSeat, CommandData } from "takeback";
import { disguised, prisoner } from "../kinds.ts";
import { type Trick, tricksOf } from "./arsenal.ts";
import { Hazards } from "./hazards.ts";
import type { Outlook } from "./outlook.ts";
import { PRICES } from "./prices.ts";
import { bestWalk, type Walk } from "./walks.ts";

type Change = Omit<Trick, "type" | "input" | "price">;

export function bestTrick(seat: BotSeat, outlook: Outlook, plain: Walk): CommandData | undefined {
  const { thief, hazards } = outlook;
  const watchers = hazards.threats.map(({ watcher }) => watcher);
  if (thief.kind === prisoner || watchers.every(({ remembered, canAct }) => remembered || !canAct))
    return undefined;
  // No trick can save more than the walk loses to all the threats, and most of the time that is nothing.
  const loss = plain.price - priceAfter({ removes: watchers }, 0, outlook);
  let best: { readonly command?: CommandData; readonly price: number } = { price: plain.price };
  for (const trick of loss > 0 ? tricksOf(outlook) : []) {
    const command = { type: trick.type, actor: thief.id, ...trick.input };
    const preview = trick.price < loss ? seat.preview(command) : undefined;
    if (!preview?.ok) continue;
    const price = trick.price + (1 - preview.odds) * PRICES.miss + priceAfter(trick, preview.cost, outlook);
    if (price < best.price) best = { command, price };
  }
  return best.command;
}

function priceAfter(change: Change, cost: number, outlook: Outlook): number {
  const { removes = [], at = outlook.at, morePoints = 0 } = change;
  // A blow ends a disguise.
  const { disguises = removes.length === 0 && outlook.thief.suffers(disguised) } = change;
  const left = outlook.hazards.threats.filter(({ watcher }) => !removes.includes(watcher));
  const occupied = new Set(outlook.occupied);
  for (const each of removes) occupied.delete(each.at);
  const points = outlook.points - cost + morePoints;
  return bestWalk({ ...outlook, hazards: new Hazards(left, disguises), occupied, at, points }).price;
}
