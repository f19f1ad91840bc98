/** A host who sees to the least patient guest first, and to the house when nobody waits. */
import type { Bot, BotSeat, CommandData, Entity } from "takeback";
import { brazier, cushion } from "./furniture.ts";
import { orderOf, waiting } from "./guest.ts";
import { cupOf, host, TRAY_CUPS } from "./host.ts";
import { pots, TEAS, type Tea, teaIn } from "./teas.ts";

const LOW_FUEL = 6;
/** Untidy cushions come before tea once fewer than this many are free. */
const SPARE_SEATS = 2;

export const bot: Bot = (seat) => {
  const [actor] = seat.actors;
  // One errand at a time, since the room will have changed by the end of it.
  if (!actor || seat.planned > 0) return "endTurn";
  return errands(seat, actor).find((command) => seat.preview(command).ok) ?? "endTurn";
};

/** What there is to do, the most pressing first. The draft shows what teammates have in hand as done. */
function errands({ world }: BotSeat, actor: Entity): CommandData[] {
  const command = (type: string, input: Readonly<Record<string, string>> = {}): CommandData => ({
    type,
    actor: actor.id,
    ...input,
  });
  const queue = world.all(waiting).sort((a, b) => a.patience - b.patience);
  const serving = queue
    .filter((each) => cupOf(actor, orderOf(each)))
    .map(({ id }) => command("serve", { to: id }));
  const brewing = unprovided(queue, world.all(host))
    .flatMap((tea) => world.all(pots[tea]))
    .map(({ id }) => command("brew", { pot: id }));
  const stoking = world
    .all(brazier)
    .filter(({ fuel }) => fuel <= LOW_FUEL)
    .map(({ id }) => command("stoke", { fire: id }));
  const tidying = world
    .all(cushion)
    .filter(({ untidy }) => untidy)
    .map(({ id }) => command("tidy", { place: id }));

  const isShortOfSeats = world.all(cushion).filter((place) => place.aspect("seat")).length < SPARE_SEATS;
  const isInKitchen = TEAS.some((tea) => world.all(pots[tea]).some((pot) => actor.isNextTo(pot)));
  const isStuck = actor.held().length === TRAY_CUPS && brewing.length > 0;
  return [
    ...(isInKitchen ? brewing : []),
    ...serving,
    ...stoking,
    ...(isShortOfSeats ? tidying : []),
    ...brewing,
    ...(isStuck ? [command("empty")] : []),
    ...tidying,
  ];
}

/** The orders for which no tray has a cup yet. */
function unprovided(queue: readonly Entity[], hosts: readonly Entity[]): Tea[] {
  const onTrays = hosts.flatMap((each) => each.held()).map(teaIn);
  return queue
    .flatMap((each) => orderOf(each) ?? [])
    .filter((tea) => {
      const index = onTrays.indexOf(tea);
      if (index >= 0) onTrays.splice(index, 1);
      return index < 0;
    });
}
