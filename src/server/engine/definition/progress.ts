/**
 * A game's own data on a profile. A match reads a copy, taken as the player joined, and hands back a gain. The store
 * folds that into whatever the profile has by then, so matches that overlap lose nothing.
 */
import { utf8ToBytes } from "@noble/hashes/utils.js";
import { frozen, type Json } from "../../../../shared/json.ts";
import type { Locks } from "../../../../shared/protocol/choice.ts";
import type { PanelWidget } from "../../../../shared/protocol/frame.ts";
import { LIMITS } from "../../../../shared/protocol/limits.ts";
import type { World } from "../world/world.ts";
import { type Variable, variable } from "./variable.ts";

export interface ProgressDefinition<Data extends Json = Json, Gain extends Json = Json> {
  /** Raise it, and the game's, with each change to the shape of the data or of a gain. 1 by default. */
  readonly version?: number;
  /** What a new player has. */
  readonly initial: Data;
  /** Brings data of an earlier version up to date. Without it, the data is kept as it is. */
  migrate?(stored: Json, fromVersion: number): NoInfer<Data>;
  /** The same for a gain that was earned under an earlier version, and is credited under this one. */
  migrateGain?(stored: Json, fromVersion: number): NoInfer<Gain>;
  /** Folds one match's gain in. It must be pure, as it may be run again if two servers race. */
  credit(progress: NoInfer<Data>, gain: Gain): NoInfer<Data>;
  /**
   * One player's progress from two, when their profiles are joined. It must be pure. Without it, the one that has been
   * credited more often counts, and the other is kept unused.
   */
  merge?(progress: NoInfer<Data>, other: NoInfer<Data>): NoInfer<Data>;
  /** By lobby choice and value, why this player cannot pick it yet. A choice's default is never locked. */
  locks?(
    progress: NoInfer<Data>,
  ): Readonly<Record<string, Readonly<Record<string, string | undefined>> | undefined>>;
  /** For the player's record on the home page. */
  describe?(progress: NoInfer<Data>): readonly PanelWidget[];
}

/** For the game's `progress`. Call its methods in `setup`, in a handler, or inside `onResolve`. */
export interface Progress<Data extends Json = Json, Gain extends Json = Json> {
  /** What the seat's player had on joining. It is `initial` for a bot, and for a player with no profile. */
  of(world: World, seat: number): Data;
  /** Sets what the seat's player is credited with once the match is over. The last call counts. */
  earn(world: World, seat: number, gain: Gain): void;
  /** What `earn` was last given for the seat, as for a `leaderboard`'s score. */
  earned(world: World, seat: number): Gain | undefined;
  /** @internal */
  readonly definition: ProgressDefinition<Data, Gain> & { readonly version: number };
}

/** Progress or a gain, with the version of the definition that wrote it. */
export type Versioned = { readonly version: number; readonly data: Json };

export const progressOf = (seat: number): Variable<Versioned | null> =>
  variable<Versioned | null>(`takeback: progress of seat ${seat}`, null);

export const gainOf = (seat: number): Variable<Versioned | null> =>
  variable<Versioned | null>(`takeback: gain of seat ${seat}`, null);

export function defineProgress<Data extends Json, Gain extends Json = Json>(
  given: ProgressDefinition<Data, Gain>,
): Progress<Data, Gain> {
  const { version = 1 } = given;
  if (!Number.isInteger(version) || version < 1)
    throw new Error("Progress needs a whole number from 1 up as its version.");
  // A game in JavaScript can lack these.
  if (given.initial === undefined || typeof given.credit !== "function")
    throw new Error("Progress needs an `initial` value and a `credit` function.");
  const definition = { ...given, version, initial: storable(given.initial, "The initial progress") };
  const checkUse = (world: World, seat: number): void => {
    if (world.progress !== progress)
      throw new Error("This is not the game's progress. Pass it to defineGame as `progress`.");
    if (world.seats[seat] === undefined) throw new RangeError(`The match has no seat ${seat}.`);
  };
  const progress: Progress<Data, Gain> = {
    definition,
    of(world, seat) {
      checkUse(world, seat);
      const brought = world.get(progressOf(seat));
      return brought && brought.version <= version ? upToDate(progress, brought) : definition.initial;
    },
    earn(world, seat, gain) {
      checkUse(world, seat);
      // The read throws where secrets are shut, as on a draft, which would drop the gain without a word.
      world.get(gainOf(seat));
      world.set(gainOf(seat), { version, data: storable(gain, "A gain") });
    },
    earned(world, seat) {
      checkUse(world, seat);
      const gain = world.get(gainOf(seat));
      return gain && gain.version <= version ? gainUpToDate(progress, gain) : undefined;
    },
  };
  return progress;
}

/** Data of the present version or an earlier one, in the present shape. It throws if the game's `migrate` does. */
export function upToDate<Data extends Json>(progress: Progress<Data>, stored: Versioned): Data;
export function upToDate({ definition }: Progress, { version, data }: Versioned): Json {
  if (version === definition.version || !definition.migrate) return data;
  return storable(definition.migrate(data, version), "Progress from `migrate`");
}

/** The same for a gain. */
function gainUpToDate<Gain extends Json>(progress: Progress<Json, Gain>, stored: Versioned): Gain;
function gainUpToDate({ definition }: Progress, { version, data }: Versioned): Json {
  return version < definition.version && definition.migrateGain
    ? definition.migrateGain(data, version)
    : data;
}

/** Data of the present version with a gain folded in. It throws if the game's code does, or returns what cannot be stored. */
export function withGain(progress: Progress, data: Json, gain: Versioned): Json {
  return storable(progress.definition.credit(data, gainUpToDate(progress, gain)), "Progress from `credit`");
}

/** What the game's `locks` says, without the entries that are undefined. */
export function locksFor({ definition }: Progress, data: Json): Locks {
  const choices = Object.entries(definition.locks?.(data) ?? {}).flatMap(([name, values = {}]) => {
    const reasons = Object.entries(values).filter(([, reason]) => typeof reason === "string");
    return reasons.length > 0 ? [[name, Object.fromEntries(reasons)]] : [];
  });
  return Object.fromEntries(choices);
}

/** A checked, frozen copy. It throws unless the value is plain JSON within the limit. */
export function storable<T extends Json>(value: T, what: string): T {
  const checked = frozen(value, what);
  const { length } = utf8ToBytes(JSON.stringify(checked));
  if (length <= LIMITS.progressBytes) return checked;
  throw new RangeError(`${what} takes ${length} bytes as JSON, and may take ${LIMITS.progressBytes}.`);
}
