/** Tells what a designer may not expect of a layer: what was passed over as no wall, and markers that players will see. */
import { quoted } from "../../problems/level-error.ts";
import type { Problems } from "../../problems/problems.ts";
import { markInPhrase } from "../../wall-names.ts";
import type { Layer } from "../file/tiled-map.ts";
import { titleOf } from "./tile-meanings.ts";
import type { TileUse } from "./tile-use.ts";
import type { WallTally } from "./wall-tally.ts";

/** A collision layer with more different tiles than this is art. */
const MOST_MARKERS = 3;

export function checkLayerUse(
  layer: Layer,
  uses: readonly TileUse[],
  tally: WallTally,
  problems: Problems,
): void {
  const { title, name, settings, visible } = layer;
  const subject = `The layer ${quoted(title)}`;
  if (settings.wall === false && markInPhrase(title, "name")?.isWall === false)
    tally.note(`${subject} makes no walls, as its name says.`);
  if (!settings.wall) return;

  const walls = uses.filter(({ type }) => type === "fills");
  const blank = uses.find(({ type, meaning }) => type === "padding" && !meaning.passable);
  const passable = uses.find(({ meaning }) => meaning.passable && !meaning.wall);
  if (passable)
    tally.note(`${subject} has tiles whose properties say that they are no wall: ${titleOf(passable.tile)}.`);
  if (blank && walls.length > 0)
    tally.note(`${subject} has blank tiles, which are no wall: ${titleOf(blank.tile)}.`);
  // With no wall to pad, a blank tile may well be meant as one that cannot be seen.
  if (blank && walls.length === 0) {
    const fault = `The layer makes no walls, since ${titleOf(blank.tile)} is blank.`;
    problems.warn("blank-walls", fault, 'If that tile is a wall, give it the property "collides".');
  }
  const isDrawn = visible && settings.drawn !== false && walls.some(({ meaning }) => meaning.drawn !== false);
  if (isDrawn && name.includes("colli") && walls.length <= MOST_MARKERS)
    tally.note(`${subject} is visible, so players see its tiles. If they are only markers, hide it.`);
}
