/** An entity's effects. A stock one is stored with the time at which it wears off, and a game's own with its last turn. */
import type { StatusEffect } from "../definition/effect.ts";
import { turnOf } from "../turns/acting.ts";
import type { Entity } from "./entity.ts";
import { type Effect, type EntityData, isStock } from "./entity-data.ts";
import type { WorldState } from "./world-state.ts";

type Effects = EntityData["effects"];

export function withEffect(
  { clock, rules }: WorldState,
  entity: Entity,
  effects: Effects,
  effect: Effect | StatusEffect,
  duration: number,
): Effects {
  const inTicks = typeof effect === "string";
  const name = inTicks ? effect : effect.name;
  if (!(duration >= 0 && (inTicks ? Number.isFinite : Number.isInteger)(duration)))
    throw new RangeError(`An effect cannot last ${duration} ${inTicks ? "ticks" : "turns"}.`);
  if (inTicks === rules.game.effects.has(name))
    throw new Error(
      inTicks
        ? `Give the effect "${name}" itself, and not its name.`
        : `The game has no effect "${name}". Add it to the game's \`effects\`.`,
    );
  const start = inTicks ? clock.time : clock.turn - (turnOf(clock, entity) === "ahead" ? 1 : 0);
  const { [name]: _, ...others } = effects;
  return duration > 0 ? { ...others, [name]: start + duration } : others;
}

/** The very same object, if none has worn off. */
export function lastingOf({ clock, rules }: WorldState, effects: Effects): Effects {
  const all = Object.entries(effects);
  const lasting = all.filter(([name, until = 0]) =>
    rules.game.effects.has(name) ? until >= clock.turn : until > clock.time,
  );
  return lasting.length < all.length ? Object.fromEntries(lasting) : effects;
}

export function isDisabledBy({ rules }: WorldState, effects: Effects): boolean {
  for (const name in effects)
    if (isStock(name) ? name !== "pushed" : rules.game.effects.get(name)?.disables) return true;
  return false;
}
