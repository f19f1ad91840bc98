import { effectsDue } from "./definition/effect.ts";
import { events } from "./definition/handler.ts";
import type { Simulation } from "./simulation.ts";
import { type Acting, isActing, type Slot, turnOf } from "./turns/acting.ts";
import { orderOf } from "./turns/order.ts";
import type { TurnEffects } from "./turns/turns.ts";
import type { WorldState } from "./world/world-state.ts";

/** What a turn policy does to the real match. The simulation is made after the turns, which are its clock. */
export function turnEffectsOn(simulation: () => Simulation): TurnEffects {
  const real = (): WorldState => simulation().state;
  return {
    policy: () => real().policy,
    refresh: (acting) => simulation().refresh(acting),
    publishTurnBegan: (acting) => simulation().change(() => publishTurnBegan(real(), acting)),
    nextPhase: () => nextPhase(real()),
    publishPhaseBegan: (phase) => simulation().change((world) => world.publish(events.phaseBegan, { phase })),
    orderOfInitiative: () => orderOf(real(), real().clock.initiative?.order ?? []).map(({ id }) => id),
    slotOf: (id) => slotOf(real(), id),
    canAct: (id) => real().handles.get(id)?.canAct === true,
    expireEffects: () => simulation().expireEffects(),
    isOut: (side) => simulation().isOut(side),
    handOver(seats) {
      for (const side of simulation().sides)
        side.handOver(seats.filter((seat) => real().clock.seats[seat]?.side === side.name));
    },
  };
}

/** Effects come first, so that one which a handler now adds has its first turn next time. */
function publishTurnBegan({ world, handles, clock, rules }: WorldState, acting: Acting): void {
  const { handlers } = rules.game;
  for (const entity of handlers.has(effectsDue) ? handles.all : [])
    if (turnOf(clock, entity) === "now") world.publish(effectsDue, { entity });
  if (!acting.only) world.publish(events.turnBegan, { sides: acting.sides });
  if (!handlers.has(events.activated) || (clock.initiative && !acting.only)) return;
  for (const actor of handles.actors)
    if (isActing(acting, actor) && (actor.kind.per || !actor.isOffBoard))
      world.publish(events.activated, { actor });
}

function nextPhase({ rules, clock, secrets, world }: WorldState): string | undefined {
  const { phases } = rules.game;
  const { next } = phases.get(clock.phase ?? "") ?? {};
  try {
    const name = typeof next === "function" ? secrets.openFor(() => next(world)) : next;
    if (name === undefined || phases.has(name)) return name;
    throw new RangeError(`There is no phase "${name}". There is: ${[...phases.keys()].join(", ")}.`);
  } catch (error) {
    rules.onFault(error);
    return undefined;
  }
}

function slotOf({ store }: WorldState, id: string): Slot | undefined {
  const { side = null, seat = null, controller } = store.get(id) ?? {};
  if (side === null || (controller === "seat" && seat === null)) return undefined;
  return { id, side, seat: controller === "seat" ? seat : null };
}
