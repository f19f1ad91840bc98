/** The shapes in which the journal takes and gives progress and daily tries. */
import type { Versioned } from "../engine/definition/progress.ts";

/** What one match has earned one profile. */
export interface ProfileGain extends Versioned {
  /** The hash of the profile's key. */
  readonly profile: string;
}

export interface ProgressKey {
  readonly profile: string;
  readonly game: string;
}

/** Within one game. */
export interface GainKey {
  /** The member that earned it. */
  readonly profile: string;
  readonly match_id: string;
}

interface PendingGain extends GainKey {
  readonly version: number;
  /** JSON. */
  readonly data: string;
  /** When the game last failed to fold it in, or 0. */
  readonly failed_at: number;
}

export interface SavedProgress {
  /** The member that it is stored under. */
  readonly profile: string;
  readonly revision: number;
  readonly version: number;
  /** JSON. */
  readonly data: string;
}

export interface StoredProgress {
  /** Of the member that has been credited most often. Undefined until the first gain has been credited. */
  readonly saved: SavedProgress | undefined;
  /** Of the other members, until the game has merged them in. */
  readonly others: readonly SavedProgress[];
  /** The oldest first, and those that have failed after all the others. */
  readonly gains: readonly PendingGain[];
}

/** Stored whole or not at all. */
export interface Crediting extends ProgressKey {
  /** The revision that was read, or 0 if there was none. */
  readonly after: number;
  readonly progress: Versioned;
  /** The gains that are in `progress`. With none, and none merged, it is not written. */
  readonly credited: readonly GainKey[];
  /** Other members' progress that is in it. */
  readonly merged?: readonly SavedProgress[];
  /** The gains that the game could not fold in. They are kept. */
  readonly failed: readonly GainKey[];
}

/** One daily level on one UTC date. */
export interface Daily {
  readonly day: string;
  readonly game: string;
  readonly level_name: string;
}

export interface FirstTry {
  readonly profile: string;
  /** Whether its match is still on, with the profile's player in it. */
  readonly isRunning: boolean;
}
