/** A game's own pictures and sounds, and a level's tiles. All of it is public, as terrain is. */
import type { Picture, Region } from "./picture.ts";
import type { Tiling } from "./tiling.ts";

/**
 * Where a server answers with an `Art`, relative to its address. A level that it does not have gets the game's art,
 * without tiles.
 */
export function artPath(game: string, level?: string): string {
  return `art?${new URLSearchParams(level === undefined ? { game } : { game, level })}`;
}

/** It is one cell wide, and its lower edge is its cell's: a tall one reaches into the cell above. */
export interface Sprite extends Picture {
  /** Whether it is drawn from above, facing east, and turns with its entity. Otherwise it stays upright. */
  readonly turns: boolean;
}

export const CLIP_NAMES = ["stand", "walk", "act", "hit"] as const;

export type ClipName = (typeof CLIP_NAMES)[number];

/** An animation in a sprite sheet. Each of its frames is drawn as a sprite is. */
export interface Clip extends Sprite {
  readonly name: ClipName;
  /** At least one. */
  readonly frames: readonly Region[];
  readonly frameMs: number;
  /** The degrees that it is drawn facing, if it is for one facing only. */
  readonly facing: number | null;
}

export interface Sound {
  readonly url: string;
}

export interface Art {
  /** By kind. One named "KIND.WHEN" takes over while that field, stance or effect holds, as in `lookWhen`. */
  readonly sprites: Readonly<Record<string, Sprite>>;
  /** Named as `sprites` are, and kept apart from them: a client of the first release would draw a sheet whole. */
  readonly clips?: Readonly<Record<string, readonly Clip[]>>;
  /** By command. */
  readonly icons: Readonly<Record<string, Picture>>;
  /** By the type of a notice. */
  readonly sounds: Readonly<Record<string, Sound>>;
  /** Null where the level is drawn in the stock look. */
  readonly tiling: Tiling | null;
}

export const NO_ART: Art = { sprites: {}, icons: {}, sounds: {}, tiling: null };
