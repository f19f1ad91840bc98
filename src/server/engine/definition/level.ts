import type { Json } from "../../../../shared/json.ts";
import type { Seeker, TerrainData } from "../../../../shared/space/index.ts";

export interface Placement {
  readonly kind: string;
  readonly at: number;
  readonly facing?: number;
  readonly side?: string;
  readonly route?: string;
  readonly fields?: Readonly<Record<string, Json>>;
}

export interface Waypoint {
  readonly at: number;
  /** How many steps' worth a patrol stays here. */
  readonly wait?: number;
  /** Which way it looks meanwhile. */
  readonly facing?: number;
  /** Whether those whose routes share this waypoint expect to find that the others have been here. */
  readonly meet?: boolean;
}

export interface Route {
  readonly waypoints: readonly Waypoint[];
  /** Whether it is walked to its end and back. Otherwise it is a loop. */
  readonly backAndForth?: boolean;
}

/** The named places of a level. Sides are told nothing of them. */
export interface Layout {
  readonly routes: Readonly<Record<string, Route>>;
  /** The nodes of each zone. */
  readonly zones?: Readonly<Record<string, readonly number[]>>;
}

/** All of a level but its terrain. */
export interface Furniture extends Layout {
  readonly placements: readonly Placement[];
}

/** A level once read. Plain data. */
export interface Level extends Furniture {
  readonly name: string;
  readonly terrain: TerrainData;
  /** On a match's first level: what its later floors are made from, if that is not the match's own seed. */
  readonly seed?: string;
}

interface LevelOptions {
  /** What actors on this level ask for paths, unless their kind names its own. */
  readonly seeker?: Seeker;
  /** It is only entered as a later floor, and no match begins on it. */
  readonly later?: boolean;
}

interface GeneratorOptions extends LevelOptions {
  /** All matches that begin on it in one day, by UTC, get the same floors. */
  readonly daily?: boolean;
}

/** Which level a generator is to make. */
export interface FloorRequest {
  /** From 1. */
  readonly floor: number;
  /** What the game's `nextFloor` gave. Null for a match's first level, and for `takeback check`. */
  readonly options: Json;
}

export const FIRST_FLOOR: FloorRequest = { floor: 1, options: null };

type LevelParts = Pick<Level, "terrain"> & Partial<Furniture>;

/** It must take all its chance from `random`. A text is a drawing, as for `ascii`. */
type Generator = (random: () => number, request: FloorRequest) => LevelParts | string;

/** Where a game says that a level is. The server reads it, since a game does no I/O. */
export type LevelSource = LevelOptions &
  (
    | { readonly text: string }
    | { readonly file: URL }
    | { readonly folder: URL }
    | { readonly data: Omit<Level, "name"> }
    | (GeneratorOptions & { readonly generate: Generator })
  );

/** A level drawn in the game's own code. */
export function ascii(text: string, options: LevelOptions = {}): LevelSource {
  return { ...options, text };
}

/** A level laid out in code, on any terrain. */
export function levelData(
  data: Pick<Level, "terrain"> & Partial<Furniture>,
  options: LevelOptions = {},
): LevelSource {
  return { ...options, data: { placements: [], routes: {}, ...data } };
}

/** A level that is made anew for each match or floor, from its seed. */
export function generated(generate: Generator, options: GeneratorOptions = {}): LevelSource {
  return { ...options, generate };
}

/** A level in a file: `levelFile(new URL("vault.tmx", import.meta.url))`. */
export function levelFile(file: URL, options: LevelOptions = {}): LevelSource {
  return { ...options, file };
}

/**
 * Every level in a folder, in the order of the files' names: `levelFolder(new URL("levels/", import.meta.url))`.
 * Each is named after its file, less a number in front: "2-vault.tmx" is "vault".
 */
export function levelFolder(folder: URL): Record<string, LevelSource> {
  return { [folder.href]: { folder } };
}
