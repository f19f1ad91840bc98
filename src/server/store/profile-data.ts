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

interface PendingGain {
  readonly match_id: string;
  readonly version: number;
  /** JSON. */
  readonly data: string;
  /** When the game last failed to fold it in, or 0. */
  readonly failed_at: number;
}

export interface StoredProgress {
  /** Undefined until the first gain has been credited. Its `data` is JSON. */
  readonly saved: { readonly revision: number; readonly version: number; readonly data: string } | undefined;
  /** The oldest first, and those that have failed after all the others. */
  readonly gains: readonly PendingGain[];
}

/** Stored whole or not at all. */
export interface Crediting extends ProgressKey {
  /** The revision that was read, or 0 if there was none. */
  readonly after: number;
  readonly progress: Versioned;
  /** The matches whose gains are in `progress`. With none, it is not written. */
  readonly credited: readonly string[];
  /** The matches whose gains the game could not fold in. They are kept. */
  readonly failed: readonly string[];
}

/** One daily level on one UTC date. */
export interface Daily {
  readonly day: string;
  readonly game: string;
  readonly level_name: string;
}
