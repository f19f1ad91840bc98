/**
 * Import rules turn a team's naming conventions into settings, so that nobody sets things one by one. The stock
 * rules are asked first and the game's after them, and each setting is what the last rule to name it said.
 */
import type { Json } from "../../../../shared/json.ts";
import type { Kind } from "./kind.ts";
import type { Level } from "./level.ts";

export type Properties = Readonly<Record<string, Json>>;

/** A thing as Tiled has it. Its name, its class and its properties' names are in lower case, and trimmed. */
export interface Named {
  readonly name: string;
  readonly class: string;
  /** Its own, over those of its groups or its tileset. */
  readonly properties: Properties;
}

/** What a layer or a tile makes of the cells that it fills. */
export interface GroundSettings {
  /** Whether it makes walls. Unless this is false, so do the collision shapes of its tiles. */
  readonly wall?: boolean;
  /** Whether a tile is no wall even on a layer of walls. */
  readonly passable?: boolean;
  readonly cost?: number;
  readonly height?: number;
  /** One of the game's `surfaces`. */
  readonly surface?: string;
  /** Whether players are shown it. A hidden layer never is. */
  readonly drawn?: boolean;
  /** Whether it is read as if it were not there. */
  readonly ignored?: boolean;
}

export interface ObjectFacts extends Named {
  readonly layer: Named;
  readonly shape: "point" | "tile" | "rectangle" | "ellipse" | "polygon" | "polyline" | "text";
}

export interface ObjectSettings {
  /** One of the game's kinds, or "route", "stop", "zone", "wall", "waypoint", "link", "scenery" or "note". */
  readonly class?: string;
  /** For those that the object does not set itself. */
  readonly properties?: Properties;
}

export interface AssetFacts {
  /** The file's name up to its first dot, in lower case. */
  readonly name: string;
  /** Its folders, and the words between the dots of its name: "icons/door.open.png" has "icons" and "open". */
  readonly tags: readonly string[];
  readonly medium: "bitmap" | "vector" | "sound";
  /** The longer side of a picture, or of a tileset's tiles, in pixels. For `smooth`, a sheet is asked about again with a frame's. */
  readonly size: number;
}

export interface AssetSettings {
  readonly role?: "sprite" | "icon" | "sound" | "none";
  /** The kind, "KIND.WHEN", command or type of notice that it stands for. */
  readonly subject?: string;
  readonly smooth?: boolean;
  /** Whether a sprite turns with its entity. */
  readonly turns?: boolean;
  /** How a sprite sheet is divided into frames of one size. */
  readonly grid?: { readonly columns: number; readonly rows: number };
  /** A sheet's animations, in place of those that its name gives. An empty list makes it a plain sprite. */
  readonly clips?: readonly {
    readonly name: "stand" | "walk" | "act" | "hit";
    /** They count from 0, row by row. */
    readonly frames: readonly number[];
    readonly frameMs?: number;
    /** The degrees that it is drawn facing: 0 is east and 90 is south. */
    readonly facing?: number;
  }[];
}

/** Reports an error in a level, at a node if it has a place. */
export type Complain = (fault: string, remedy: string, at?: number) => void;

export interface ImportRule {
  /** Before a layer is read. `groups` are the names of those that it is in. */
  layer?(layer: Named & { readonly groups: readonly string[] }): GroundSettings | undefined;
  /** Before a tile is read. Its name is its tileset's. */
  tile?(tile: Named): GroundSettings | undefined;
  /** Before an object is read. */
  object?(object: ObjectFacts): ObjectSettings | undefined;
  /** Before a picture or a sound is given its role. */
  asset?(asset: AssetFacts): AssetSettings | undefined;
  /** After a level of any format is read, and before it is checked. It may return another in its place. */
  level?(level: Level, complain: Complain): Level | undefined;
  /** The kinds, commands and types of notice for which the game's assets must have a file. */
  readonly needsAssets?: readonly string[];
}

/** A name as rules see it. */
export function normalizeName(name: string): string {
  return name.normalize().trim().replace(/\s+/g, " ").toLowerCase();
}

/** Walls are what the layer or group of this name holds, and nothing else. */
export function wallsIn(layer: string): ImportRule {
  const wanted = normalizeName(layer);
  return {
    layer: ({ name, groups }) => ({ wall: name === wanted || groups.includes(wanted) }),
    tile: () => ({ wall: false }),
  };
}

/** A level that places anything must place one of each of these. */
export function needsKinds(...kinds: readonly Kind[]): ImportRule {
  return {
    level(level, complain) {
      const placed = new Set(level.placements.map(({ kind }) => kind));
      for (const { name } of placed.size === 0 ? [] : kinds) {
        if (!placed.has(name)) complain(`The level has no ${name}.`, "Place one.");
      }
      return level;
    },
  };
}
