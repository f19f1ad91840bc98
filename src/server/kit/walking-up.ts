import type { Json } from "../../../shared/json.ts";
import { ok, refuse } from "../../../shared/protocol/reply.ts";
import { bearing } from "../../../shared/space/index.ts";
import { type CommandDefinition, costOf, defineCommand } from "../engine/definition/command.ts";
import { addShortcut } from "../engine/definition/shortcut.ts";
import type { Inputs, Situation, Values } from "../engine/definition/target.ts";
import type { Entity } from "../engine/world/entity.ts";
import { canWalkTo } from "./reach.ts";
import { around, checkStride, costOfStride, type Stride, stridesTo, styleOf, takeStride } from "./stride.ts";

type Step = Stride | { readonly deed: Json };

/** Where a deed is done from. */
export interface Stand {
  readonly aim: Pick<Entity, "at" | "name">;
  readonly nodes: readonly number[];
  /** Whether the actor turns to its aim. */
  readonly faces: boolean;
}

/** A command that first walks up to one of its inputs and turns to it. If that moves, the actor follows. */
export function walkingUp<I extends Inputs, Actor extends Entity = Entity>(
  deed: CommandDefinition<I, Json, Actor>,
  aimOf: (input: Values<I>) => Entity,
): CommandDefinition<I, Json, Actor> {
  return takingStand(deed, ({ world, actor }, input) => {
    const aim = aimOf(input);
    return { aim, nodes: actor.isNextTo(aim) ? [actor.at] : around(world, aim.at), faces: true };
  });
}

/** A command that first walks to the nearest of the nodes that it can be done from. */
export function takingStand<I extends Inputs, Actor extends Entity>(
  deed: CommandDefinition<I, Json, Actor>,
  standFor: (situation: Situation, input: Values<I>) => Stand,
): CommandDefinition<I, Json, Actor> {
  const command = defineCommand<I, Step, Actor>({
    ...deed,
    steps(situation, input) {
      const { actor } = situation;
      const deeds = deed.steps?.(situation, input) ?? [null];
      if ("ok" in deeds) return deeds;
      const { nodes } = standFor(situation, input);
      const walk = nodes.includes(actor.at) ? [] : stridesTo(situation, nodes, styleOf(actor));
      return "ok" in walk ? walk : [...walk, ...deeds.map((step) => ({ deed: step }))];
    },
    cost(situation, input, step) {
      if (!("deed" in step)) return costOfStride(situation, step, styleOf(situation.actor));
      return costOf(deed, situation, input, step.deed);
    },
    check(situation, input, step) {
      if (!("deed" in step)) return checkStride(situation, step);
      const { aim, nodes } = standFor(situation, input);
      if (!nodes.includes(situation.actor.at)) return refuse("too-far", `${aim.name} is out of reach.`);
      return deed.check?.(situation, input, step.deed) ?? ok;
    },
    execute(context, input, step) {
      if (!("deed" in step)) return takeStride(context, step);
      const { world, actor } = context;
      const { aim, faces } = standFor(context, input);
      if (faces && aim.at !== actor.at) actor.facing = bearing(world.terrain.graph, actor.at, aim.at);
      deed.execute(context, input, step.deed);
    },
  });
  addShortcut<I>(command, {
    accepts(situation, input) {
      const isOutOfReach = (node: number): boolean =>
        node !== situation.actor.at && canWalkTo(situation, node) === false;
      return standFor(situation, input).nodes.every(isOutOfReach) ? false : undefined;
    },
  });
  return command;
}
