import type { Json } from "../../../../shared/json.ts";
import { ok, refuse } from "../../../../shared/protocol/reply.ts";
import { bearing } from "../../../../shared/space/index.ts";
import { type CommandDefinition, defineCommand, type StepContext } from "../../engine/definition/command.ts";
import type { Selector } from "../../engine/definition/selector.ts";
import { nodesInSight, type Situation, type Target, target } from "../../engine/definition/target.ts";
import type { Entity } from "../../engine/world/entity.ts";
import { checkRange } from "../flight.ts";

interface AttackOptions<E extends Entity, Actor extends Entity> {
  readonly label?: string;
  readonly help?: string;
  /** Those who can make it; anyone by default. The attacker then has their fields. */
  readonly by?: Selector<Actor>;
  readonly cost?: number;
  /** In a straight line, and in sight. Without it, the victim must be next to the actor. */
  readonly range?: number | ((attacker: Actor) => number);
  /** From 0 to 1. Players are shown them, so they must follow from what is public. */
  readonly odds: number | ((situation: Situation<Actor>, victim: E) => number);
  hit(context: StepContext<Actor>, victim: E): void;
  miss?(context: StepContext<Actor>, victim: E): void;
}

/** An attack on an enemy. A plan shows its odds and assumes a hit. */
export function attack<E extends Entity, Actor extends Entity = Entity>(
  victims: Selector<E>,
  options: AttackOptions<E, Actor>,
): CommandDefinition<{ victim: Target<E> }, Json, Actor> {
  const { label = "Attack", help = "Attack an enemy.", by, cost = 1, range, odds, hit, miss } = options;
  return defineCommand<{ victim: Target<E> }, Json, Actor>({
    label,
    help,
    ...(by && { by }),
    cost,
    input: { victim: target.entity(victims) },
    check(situation, { victim }) {
      const { actor } = situation;
      if (victim.side === actor.side) return refuse("friend", `${victim.name} is on the same side.`);
      if (victim.remembered) return refuse("unseen", `${victim.name} is out of sight.`);
      if (actor.isNextTo(victim)) return ok;
      if (range === undefined) return refuse("too-far", `${victim.name} is out of reach.`);
      const inSight = nodesInSight(situation).has(victim.at);
      return (
        checkRange(situation, victim.at, typeof range === "number" ? range : range(actor)) ??
        (inSight ? ok : refuse("unseen", `${actor.name} has no clear line.`))
      );
    },
    execute(context, { victim }) {
      const { world, actor, chance, mark } = context;
      if (victim.at !== actor.at) actor.facing = bearing(world.terrain.graph, actor.at, victim.at);
      if (range !== undefined)
        mark({ type: "arc", tone: "danger", from: actor.at, to: victim.at, rise: 0, manner: "shot" });
      const onMiss = (): void => {
        world.announce({ type: "missed", text: "{name} misses.", about: actor, to: "witnesses" });
        miss?.(context, victim);
      };
      chance(typeof odds === "number" ? odds : odds(context, victim), () => hit(context, victim), onMiss);
    },
  });
}
