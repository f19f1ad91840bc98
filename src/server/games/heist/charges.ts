/** What gadgets are made of: a toll of one charge, and a blow that stuns. */
import {
  anything,
  type CommandDefinition,
  type Entity,
  type Inputs,
  type Json,
  ok,
  refuse,
  type Selector,
  type World,
} from "takeback";
import { withToll } from "takeback/kit";

/** The same command, for one of the actor's charges. It is free to an actor who is not among the `payers`. */
export function charged<I extends Inputs, Actor extends Entity>(
  payers: Selector<Entity & { charges: number }>,
  command: CommandDefinition<I, Json, Actor>,
): CommandDefinition<I, Json, Actor> {
  return withToll(command, {
    help: "It uses a charge.",
    check: ({ actor }) =>
      payers.has(actor) && actor.charges === 0
        ? refuse("no-charge", `${actor.name} has no charge left.`)
        : ok,
    pay({ actor }) {
      if (payers.has(actor)) actor.charges -= 1;
    },
  });
}

export const onHisFeet = anything.where(
  (other) => other.kind.roams && other.side === "guards" && !other.suffers("stunned"),
);

export function knockOut(world: World, victim: Entity, ticks: number): void {
  victim.afflict("stunned", ticks);
  world.announce({ type: "stunned", text: "{name} goes down.", about: victim, to: "witnesses" });
}
