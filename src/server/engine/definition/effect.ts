import { capitalised } from "../../../../shared/capitalised.ts";
import type { Look } from "../../../../shared/protocol/game-info.ts";
import type { Entity } from "../world/entity.ts";
import type { World } from "../world/world.ts";
import { type Handler, on } from "./handler.ts";
import { defineEvent } from "./topic.ts";

interface EffectOptions {
  readonly label?: string;
  /** A sentence for players. */
  readonly help?: string;
  /** The name of an icon in the game's assets, or else a sign of a character or two. */
  readonly icon?: string;
  /** How it changes the look of whatever suffers it. */
  readonly look?: Partial<Look>;
  /** Whether an actor under it cannot act. */
  readonly disables?: boolean;
  /** Runs as a handler does, when each of the entity's turns under it begins. */
  eachTurn?(world: World, entity: Entity): void;
}

/** A game's own status effect. It lasts for a number of turns, and all who perceive an entity know of it. */
export interface StatusEffect<Name extends string = string> extends EffectOptions {
  readonly name: Name;
  readonly label: string;
}

export function defineEffect<Name extends string>(
  name: Name,
  options: EffectOptions = {},
): StatusEffect<Name> {
  return Object.freeze({ ...options, name, label: options.label ?? capitalised(name) });
}

/** A turn begins for an entity that is under some effect. */
export const effectsDue = defineEvent<{ readonly entity: Entity }>("effectsDue");

export function effectHandlers(effects: readonly StatusEffect[]): Handler[] {
  return effects
    .filter(({ eachTurn }) => eachTurn)
    .map((effect) =>
      on(effectsDue, (world, { entity }) => {
        // An earlier effect may have been the end of it.
        if (world.find(entity.id) && entity.suffers(effect)) effect.eachTurn?.(world, entity);
      }),
    );
}
