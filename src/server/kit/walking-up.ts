import type { Json } from "../../../shared/protocol/json.ts";
import { ok, refuse } from "../../../shared/protocol/reply.ts";
import { bearing } from "../../../shared/space/index.ts";
import { type CommandDefinition, defineCommand } from "../engine/command-definition.ts";
import type { Entity } from "../engine/entity.ts";
import type { Inputs, Values } from "../engine/target.ts";
import { around, checkStride, costOfStride, type Stride, stridesTo, styleOf, takeStride } from "./stride.ts";

type Step = Stride | { readonly deed: Json };

/** A command that first walks up to one of its inputs and turns to it. If that moves, the actor follows. */
export function walkingUp<I extends Inputs>(
  deed: CommandDefinition<I>,
  aimOf: (input: Values<I>) => Entity,
): CommandDefinition<I> {
  return defineCommand<I, Step>({
    ...deed,
    steps(situation, input) {
      const { world, actor } = situation;
      const aim = aimOf(input);
      const deeds = deed.steps?.(situation, input) ?? [null];
      if ("ok" in deeds) return deeds;
      const walk = actor.isNextTo(aim) ? [] : stridesTo(situation, around(world, aim.at), styleOf(actor));
      return "ok" in walk ? walk : [...walk, ...deeds.map((step) => ({ deed: step }))];
    },
    cost(situation, input, step) {
      if (!("deed" in step)) return costOfStride(situation, step, styleOf(situation.actor));
      return typeof deed.cost === "number" ? deed.cost : deed.cost(situation, input, step.deed);
    },
    check(situation, input, step) {
      if (!("deed" in step)) return checkStride(situation, step);
      const aim = aimOf(input);
      if (!situation.actor.isNextTo(aim)) return refuse("too-far", `${aim.name} is out of reach.`);
      return deed.check?.(situation, input, step.deed) ?? ok;
    },
    execute(context, input, step) {
      if (!("deed" in step)) return takeStride(context, step);
      const { world, actor } = context;
      const { at } = aimOf(input);
      if (at !== actor.at) actor.facing = bearing(world.terrain.graph, actor.at, at);
      deed.execute(context, input, step.deed);
    },
  });
}
