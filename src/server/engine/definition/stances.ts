import { reachable } from "../../../../shared/space/index.ts";
import { StateMachine } from "../../../../shared/state-machine/index.ts";
import type { Entity } from "../world/entity.ts";
import type { World } from "../world/world.ts";

/** What a stance sets. */
export type Posture = {
  /** A step's cost is divided by this. */
  speed: number;
  /** How far the sound of a step carries. */
  noise: number;
  /** Whatever is at least this tall gives cover. */
  height: number;
  /** Whether a player can choose it. */
  voluntary: boolean;
};

/** Sent to an actor's stance on a tick of its side in which it took no step. */
export interface Idle {
  readonly type: "idle";
  readonly world: World;
}

export type Stances<Name extends string = string> = StateMachine<Entity, Name, Posture, Idle>;

/** How far from where it is a falling actor looks for room to land. */
const LANDING_RANGE = 4;

/** Every actor has these. Extend them for more. */
export const baseStances: Stances<"ground" | "air"> = new StateMachine<
  Entity,
  "ground" | "air",
  Posture,
  Idle
>({
  initial: "ground",
  params: { speed: 1, noise: 0, height: 1.8, voluntary: true },
  states: {
    ground: {},
    air: {
      params: { voluntary: false },
      // Whatever cut its flight short, it comes down.
      on: { idle: (actor, { world }) => void land(world, actor, actor.at) },
      exit(actor) {
        actor.altitude = 0;
      },
    },
  },
});

/** Puts an actor down on a node, or on the nearest that has room and is not barred to it. */
export function land(world: World, actor: Entity, node: number): void {
  const hasRoom = (spot: number): boolean => !world.at(spot).some((other) => other !== actor && other.blocks);
  const canStand = (spot: number): boolean => world.graphOf(actor).weight(spot) < Infinity;
  const nearest = (range: number, maxNodes?: number): number | undefined =>
    [...reachable(world.terrain.graph, node, range, { maxNodes }).keys()].find(
      (spot) => canStand(spot) && hasRoom(spot),
    );
  // To share a node is better than a long way off, but to be stranded is not.
  actor.at =
    nearest(LANDING_RANGE) ?? (canStand(node) ? node : nearest(Infinity, actor.kind.searchNodes)) ?? node;
  actor.stance = actor.kind.stances.initial;
}
