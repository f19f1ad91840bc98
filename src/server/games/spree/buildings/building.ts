/**
 * A building is a plan: where things can go. It names no rule of the game, which chooses what to put there.
 * Every node here is free floor, and no two places share one.
 */
import type { Placement, Route } from "takeback";
import type { SquareData } from "takeback/space";

export type Job = "vault" | "rescue" | "tail";

export const SORTS = ["bank", "office", "museum", "villa", "laboratory"] as const;
export type Sort = (typeof SORTS)[number];

export interface Brief {
  /** From 1, which is small and gentle, to 5. */
  readonly floor: number;
  readonly job: Job;
  /** How many thieves were left behind earlier, up to 5. With more than one, the building is larger. */
  readonly captives?: number;
  /** By default, any. */
  readonly sort?: Sort;
}

export interface Post {
  readonly at: number;
  readonly facing: number;
}

/** A route, and where its walker begins. Routes' names are unique within a building. */
export interface Beat extends Post {
  readonly name: string;
  readonly route: Route;
}

/** It backs on to a wall and faces the room. A thing that blocks it cuts off no way, and can be walked up to. */
export interface Place extends Post {
  /** The label of its room. */
  readonly room: string;
}

/** A place in a room with one door. No route enters the room, and nothing else lies behind the door. */
export interface LockedPlace extends Place {
  readonly door: number;
}

export interface Safe extends Place {
  /** The steps that a visit adds to the shortest walk that does the job. */
  readonly detour: number;
}

export type JobPlaces =
  | { readonly type: "vault"; readonly vault: LockedPlace; readonly keys: readonly [Place, Place] }
  | { readonly type: "rescue"; readonly cell: LockedPlace }
  /** The courier's route is for walking once. Its stops are the waypoints with a wait, and the last is next to the stash. */
  | { readonly type: "tail"; readonly courier: Beat; readonly stash: Place };

export interface Room {
  /** Such as "street", "corridor" or "archive". */
  readonly purpose: string;
  /** For "the ...": "guard room". */
  readonly label: string;
  readonly nodes: readonly number[];
}

export interface Building {
  /** Such as "Harlow Savings Bank". */
  readonly name: string;
  readonly sort: Sort;
  /** Its weak walls are the wall cells with the surface "weak". None leads into a locked room. */
  readonly terrain: SquareData;
  readonly rooms: readonly Room[];
  /** Ordinary doors. Those of locked places are not among them. */
  readonly doors: readonly number[];
  /** Of `furnitureKinds`. */
  readonly furniture: readonly Placement[];
  /** Six, in the street. The first few stand together. No route or camera has them in sight. */
  readonly starts: readonly Post[];
  /** The eight cells round it are free. */
  readonly exit: number;
  readonly job: JobPlaces;
  /** One for each of the brief's captives. Past three, they share cells, and so doors. */
  readonly cells: readonly LockedPlace[];
  /** At least two, the nearest first. */
  readonly safes: readonly Safe[];
  /** Three to six, by the floor, the most important first. So are the next three lists ordered, which may be short. */
  readonly patrols: readonly Beat[];
  /** Against walls. Like a place, each may block its cell. */
  readonly cameras: readonly Post[];
  /** In doorways that have no door. All of them together cut off nothing. */
  readonly tripwires: readonly Post[];
  /** Their routes pass no door. */
  readonly dogs: readonly Beat[];
  /** Three. Each begins where he enters the building, away from the starts and the exit. */
  readonly reinforcements: readonly Beat[];
}
