/** Whether a tile or an object is a wall. Each function is a list of rules, of which the first that applies decides. */
import type { Layer } from "../file/tiled-map.ts";
import type { Geometry } from "../geometry/shapes.ts";
import type { Unclassified } from "../objects.ts";
import type { TileMeaning } from "./tile-meanings.ts";

export interface Blocking {
  /**
   * A tile that `fills` its cell may have shapes too, which can reach into others. `padding` is a blank tile on a layer
   * of walls, which is as good as no tile.
   */
  readonly type: "none" | "padding" | "fills" | "shapes";
  /** What makes it a wall. It follows the word "by". */
  readonly reason: string;
  /** In the pixels of the tile's picture. */
  readonly shapes: readonly Geometry[];
}

export const BY_SHAPES = "its tiles' collision shapes";

const NONE: Blocking = { type: "none", reason: "", shapes: [] };

export function isWall({ type }: Blocking): boolean {
  return type === "fills" || type === "shapes";
}

export function tileBlocking(tile: TileMeaning, { settings: layer }: Layer): Blocking {
  const { shapes } = tile;
  const isMarked = tile.passable === false || shapes.length > 0;
  if (tile.wall) return fills(tile.reason, shapes);
  if (layer.wall && !isMarked && tile.isBlank()) return { ...NONE, type: "padding" };
  if (tile.passable) return NONE;
  if (layer.wall) return fills(layer.reason, shapes);
  if (layer.wall === false || tile.wall === false || shapes.length === 0) return NONE;
  return { type: "shapes", reason: BY_SHAPES, shapes };
}

/** `tile` is the meaning of its picture, if it has one, and `isClassed` whether it has the stock class "wall". */
export function objectBlocking(
  { mark, shape, layer }: Pick<Unclassified, "mark" | "shape" | "layer">,
  tile: TileMeaning | undefined,
  isClassed: boolean,
): Blocking {
  if (mark?.isWall === false) return NONE;
  if (!isClassed && (shape === "point" || shape === "text")) return NONE;
  const ofTile = tile && tileBlocking(tile, layer);
  if (ofTile && isWall(ofTile)) return ofTile;
  if (!tile && layer.settings.wall) return fills(layer.settings.reason);
  if (isClassed) return fills(`its objects' class "wall"`);
  return mark && layer.settings.wall !== false ? fills(`its objects' ${mark.by}`) : NONE;
}

function fills(reason = "", shapes: Blocking["shapes"] = []): Blocking {
  return { type: "fills", reason, shapes };
}
