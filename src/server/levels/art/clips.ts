/** Cuts a sprite sheet into its clips, and audits them. A game's rules may have said anything. */
import { CLIP_NAMES, type Clip, type ClipName } from "../../../../shared/protocol/art.ts";
import type { Region } from "../../../../shared/protocol/picture.ts";
import { normalFacing } from "../../../../shared/space/index.ts";
import type { AssetSettings } from "../../engine/definition/import-rule.ts";
import { LevelError, quoted } from "../problems/level-error.ts";
import { matchName, unknownName } from "../problems/spelling.ts";
import type { Media } from "./media.ts";

type Grid = NonNullable<AssetSettings["grid"]>;
type ClipSettings = NonNullable<AssetSettings["clips"]>[number];

/** A clip, but for the picture that it is cut from. */
export type Cut = Pick<Clip, "name" | "frames" | "frameMs" | "facing">;

export const MOST_FRAMES = 256;
/** No screen can be counted on to show a shorter frame. */
const SHORTEST_FRAME_MS = 16;
const LONGEST_FRAME_MS = 60_000;
const STOCK_FRAME_MS: Readonly<Record<ClipName, number>> = { stand: 250, walk: 100, act: 120, hit: 120 };

/** Empty for a plain sprite. */
export function cutsOf({ grid, clips }: AssetSettings, media: Media): Cut[] {
  if (clips?.length === 0 || (!grid && !clips)) return [];
  if (!grid || !Array.isArray(clips)) {
    const fault = "A sheet needs both a `grid` and a list of `clips`.";
    throw new LevelError("bad-clip", fault, "Correct the rule that describes it.");
  }
  checkGrid(grid, media);
  return clips.map((clip) => cutOf(clip, grid, media));
}

/** For messages. No two clips of a subject may have the same. */
export function titleOf({ name, facing }: Cut): string {
  return `clip ${quoted(name)}${facing === null ? "" : ` facing ${facing}°`}`;
}

function checkGrid({ columns, rows }: Grid, { medium, width, height }: Media): void {
  if (![columns, rows].every((count) => Number.isInteger(count) && count >= 1)) {
    const fault = `The grid has ${columns} columns and ${rows} rows.`;
    throw new LevelError("bad-clip", fault, "Each must be a whole number, 1 or more.");
  }
  if (medium === "bitmap" && (width % columns !== 0 || height % rows !== 0)) {
    const fault = `The picture is ${width}x${height} pixels, which does not divide into ${columns} by ${rows} frames.`;
    throw new LevelError(
      "bad-clip",
      fault,
      "Correct the numbers of frames, or remove any margin and spacing.",
    );
  }
}

function cutOf(clip: ClipSettings, grid: Grid, media: Media): Cut {
  const name = matchName(String(clip.name), CLIP_NAMES);
  if (!name) throw unknownName("clip", String(clip.name), CLIP_NAMES);
  const { frames, frameMs = STOCK_FRAME_MS[name], facing } = clip;
  const refusal = (fault: string, remedy: string): LevelError =>
    new LevelError("bad-clip", `The clip ${quoted(name)} ${fault}.`, remedy);

  const length = Array.isArray(frames) ? frames.length : 0;
  if (length < 1 || length > MOST_FRAMES)
    throw refusal(`has ${length} frames`, `List from 1 to ${MOST_FRAMES}.`);
  const last = grid.columns * grid.rows - 1;
  for (const frame of frames) {
    if (!Number.isInteger(frame) || frame < 0 || frame > last)
      throw refusal(`has the frame ${frame}`, `The sheet's frames count from 0 to ${last}, row by row.`);
  }
  if (!Number.isFinite(frameMs) || frameMs < SHORTEST_FRAME_MS || frameMs > LONGEST_FRAME_MS)
    throw refusal(
      `has a frameMs of ${frameMs}`,
      `Give one from ${SHORTEST_FRAME_MS} to ${LONGEST_FRAME_MS}.`,
    );
  if (facing !== undefined && !Number.isFinite(facing))
    throw refusal(`has the facing ${facing}`, "Give it in degrees: 0 is east and 90 is south.");
  return {
    name,
    frames: frames.map((frame) => regionOf(frame, grid, media)),
    frameMs,
    facing: facing === undefined ? null : normalFacing(facing),
  };
}

function regionOf(frame: number, { columns, rows }: Grid, media: Media): Region {
  const [width, height] = [media.width / columns, media.height / rows];
  return { x: (frame % columns) * width, y: Math.floor(frame / columns) * height, width, height };
}
