import { events, type Handler, on } from "../../engine/definition/handler.ts";
import type { Selector } from "../../engine/definition/selector.ts";
import { variable } from "../../engine/definition/variable.ts";

interface ShiftOptions {
  readonly who: Selector;
  readonly everyTurns: number;
  /** What everyone is told. */
  readonly text?: string;
}

/** Every so many turns, each of those who have a route takes over the next one's. */
export function shiftChange({
  who,
  everyTurns,
  text = "A bell rings: the shift changes.",
}: ShiftOptions): Handler {
  const began = variable<number>(`takeback: the shift of ${who.label} began`, 1);
  return on(events.turnBegan, (world) => {
    if (world.turn - Math.max(world.get(began), world.floorBeganIn) < everyTurns) return;
    world.set(began, world.turn);
    const staff = world.all(who).filter(({ route }) => route !== null);
    const routes = staff.map(({ route }) => route);
    for (const [index, actor] of staff.entries()) actor.route = routes[(index + 1) % routes.length] ?? null;
    // Whether there is anyone to change or not: silence would tell players that there is not.
    world.announce({ type: "shiftChange", text, to: "everyone", tone: "warning" });
  });
}
