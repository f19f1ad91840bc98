/** Lays out what players are shown of a map: its visible tiles, scenery and image layers. No entity is among them. */
import { BLEND_MODES, type Rgb, type TileLayer, type Tiling } from "../../../../../shared/protocol/tiling.ts";
import type { ArtStore } from "../../art/art-store.ts";
import { LevelError } from "../../problems/level-error.ts";
import type { Problems } from "../../problems/problems.ts";
import { isSlanted, type Layer } from "../file/tiled-map.ts";
import { sum } from "../geometry/vectors.ts";
import { hiddenWalls } from "./hidden-walls.ts";
import { Palette } from "./palette.ts";
import { Sheets } from "./sheets.ts";
import { isShown, type ParsedMap, shownObjects, shownTile } from "./shown.ts";

/** Each layer is sent whole, so many of them on a large map would take a browser too long to fetch. */
const MOST_CELLS = 16_000_000;
const PLAIN_FLOOR: Rgb = [107, 121, 152];
const HEX_LINE_SPACING = Math.sqrt(3) / 2;

type LaidLayer = TileLayer & { readonly cells: number[] };

/** A picture that cannot be used is left out with a warning. It throws if the map cannot be drawn at all. */
export function tilingOf(read: ParsedMap, artStore: ArtStore): Tiling | undefined {
  const { map, extent, problems } = read;
  const { pitch, hexes } = extent.projection;
  artStore.markUsed(read.images.allPaths);
  const shown = map.layers.filter((layer) => isShown(layer) && hasArt(layer, read));
  if (shown.length === 0) return undefined;
  checkDrawable(read, shown);

  const sheets = new Sheets(read, artStore);
  const palette = new Palette(read, sheets);
  const layers = shown.flatMap(
    (layer) => layerOf(layer, read, palette, problems.at({ layer: layer.title })) ?? [],
  );
  if (layers.length === 0) return undefined;
  checkTexts(read);
  fillUnderEntities(layers, read);
  const order = hexes ? "" : map.renderorder;
  const tiling = {
    width: extent.onBoard.width,
    height: extent.onBoard.height,
    scaleX: (hexes?.orientation === "flat" ? HEX_LINE_SPACING : 1) / pitch.x,
    scaleY: (hexes?.orientation === "pointy" ? HEX_LINE_SPACING : 1) / pitch.y,
    sheets: sheets.all,
    tiles: palette.tiles,
    animations: palette.animations,
    layers,
    fromRight: order.startsWith("left"),
    fromBottom: order.endsWith("up"),
    background: backgroundOf(read, palette),
  };
  return { ...tiling, hatched: hiddenWalls(tiling, read, (sheet) => sheets.bitmapOf(sheet)) };
}

/** Walls that are painted on no floor need one under their transparent parts. */
function backgroundOf({ map, isBare }: ParsedMap, { tiles }: Palette): Rgb | undefined {
  if (map.backgroundcolor?.opacity) return map.backgroundcolor.channels;
  return isBare && tiles.length > 0 ? PLAIN_FLOOR : undefined;
}

function hasArt(layer: Layer, read: ParsedMap): boolean {
  const isDrawn = (gid: number): boolean => gid !== 0 && shownTile(gid, read) !== undefined;
  return (
    Boolean(layer.document.image) ||
    layer.chunks.some(({ ids }) => ids.some(isDrawn)) ||
    shownObjects(layer, read).length > 0
  );
}

function checkDrawable({ map, extent, isGraph }: ParsedMap, shown: readonly Layer[]): void {
  const refuse = (cause: string, remedy: string): never => {
    throw new LevelError("not-drawn", `${cause}, so it is drawn in the stock look.`, remedy);
  };
  const ifMeant = 'If that will do, give its layers the property "drawn", set to false.';
  if (isGraph) refuse("The map is played on its waypoints", ifMeant);
  if (isSlanted(map)) refuse(`The map is ${map.orientation}, and the board is seen from above`, ifMeant);
  if (shown.filter(({ chunks }) => chunks.length > 0).length * extent.size > MOST_CELLS)
    refuse("The map has too many visible tile layers for its size", "Merge some.");
}

function layerOf(layer: Layer, read: ParsedMap, palette: Palette, problems: Problems): LaidLayer | undefined {
  const { opacity, tint, hasParallax, document } = layer;
  const cells = cellsOf(layer, read, palette);
  const objects = shownObjects(layer, read).map((object) => palette.objectOf(object));
  const scenery = [...objects, palette.imageOf(layer)].filter((picture) => picture !== undefined);
  if (cells.length === 0 && scenery.length === 0) return undefined;
  const blend = BLEND_MODES.find((mode) => mode === (document.mode === "add" ? "lighter" : document.mode));
  if (!blend && document.mode !== "normal")
    problems.warn("not-drawn", "Its blend mode is not known, so it is drawn without.", "Choose another.");
  if (hasParallax)
    problems.warn(
      "not-drawn",
      "Parallax is not drawn: the layer scrolls with the rest.",
      "Set its factors to 1.",
    );
  return {
    opacity,
    cells,
    ...(scenery.length > 0 && { scenery }),
    ...(tint.some((channel) => channel < 255) && { tint }),
    ...(blend && { blend }),
  };
}

function cellsOf(layer: Layer, read: ParsedMap, palette: Palette): number[] {
  const { extent } = read;
  const { centreOf } = extent.projection;
  let cells: number[] | undefined;
  extent.eachTile(layer, (gid, cell, stored) => {
    const tile = shownTile(gid, read);
    if (!tile) return;
    const [from, to] = [sum(centreOf(stored), layer.offset), centreOf(cell)];
    const number = palette.numberOf(gid, tile, { x: from.x - to.x, y: from.y - to.y });
    if (number === 0) return;
    cells ??= new Array<number>(extent.size).fill(0);
    cells[extent.nodeOf(cell) ?? 0] = number;
  });
  return cells ?? [];
}

/** An entity that is painted in place of the floor would leave a hole in it, so it gets the commonest floor tile. */
function fillUnderEntities(layers: readonly LaidLayer[], { painted, ground }: ParsedMap): void {
  const holes = [...painted.keys()].filter(({ at }) => layers.every(({ cells }) => !cells[at]));
  const cells = layers.find((layer) => layer.cells.length > 0)?.cells;
  if (holes.length === 0 || !cells) return;
  const counts = new Map<number, number>();
  for (const [node, number] of cells.entries())
    if (ground.isFloor(node)) counts.set(number, (counts.get(number) ?? 0) + 1);
  const [commonest] = [...counts].filter(([number]) => number > 0).sort(([, a], [, b]) => b - a)[0] ?? [];
  if (commonest !== undefined) for (const { at } of holes) cells[at] = commonest;
}

/** One of the class "note" is for the designer alone. Any other may have been meant for players. */
function checkTexts({ objects, problems }: ParsedMap): void {
  for (const { shape, role, source, layer, place } of objects) {
    const isNote =
      role === "entity" || [source.class, layer.name].some((word) => /^notes?$/i.test(word ?? ""));
    if (shape === "text" && !isNote && source.visible !== false && isShown(layer))
      problems
        .at(place)
        .warn("not-drawn", "Text is not drawn.", 'Make a picture of it, or give it the class "note".');
  }
}
