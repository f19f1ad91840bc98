/** Lays a map's tile layers on its ground: floor, walls, costs, heights, surfaces and painted entities. */
import type { Kind } from "../../../engine/definition/kind.ts";
import type { Placement } from "../../../engine/definition/level.ts";
import { type Cell, type Place, quoted } from "../../problems/level-error.ts";
import type { Problems } from "../../problems/problems.ts";
import { traitsOf } from "../../properties.ts";
import { markInProperties } from "../../wall-names.ts";
import type { MapContext } from "../context.ts";
import type { Layer } from "../file/tiled-map.ts";
import type { TileOfSet } from "../file/tilesets.ts";
import { facingOf, ID_MASK } from "../geometry/flips.ts";
import { tileBlocking } from "./blocking.ts";
import type { Ground } from "./ground.ts";
import { checkLayerUse } from "./layer-notes.ts";
import { checkedSettings, type TileMeaning, titleOf } from "./tile-meanings.ts";
import type { TileUse } from "./tile-use.ts";

export interface TileLayers {
  /** The filled cells of all layers. */
  readonly tiles: number;
  readonly painted: ReadonlyMap<Placement, Place>;
  /** Whether every cell that is no wall was made floor, with or without a tile. */
  readonly isAllFloor: boolean;
}

/** Tiles on fewer of a map's cells than this are decoration on its image layer, which is then the floor. */
const DECORATION = 0.2;

export function layTileLayers(ground: Ground, context: MapContext): TileLayers {
  const painted = new Map<Placement, Place>();
  const uses = context.map.layers.flatMap((layer) => layTiles(layer, ground, painted, context));
  const cellsOf = (some: readonly TileUse[]): number => some.reduce((total, { cells }) => total + cells, 0);
  const floorTiles = cellsOf(uses.filter(({ type, meaning }) => type === "none" && !meaning.kind));
  const isAllFloor = liesOnPicture(floorTiles, ground, context) || floorTiles === 0;
  if (isAllFloor) context.extent.eachNode((node) => ground.addFloor(node));
  return { tiles: cellsOf(uses), painted, isAllFloor };
}

function liesOnPicture(floorTiles: number, ground: Ground, { map, extent }: MapContext): boolean {
  const pictures = map.layers.filter(({ document, visible }) => document.image && visible);
  if (pictures.length === 0) return false;
  const isMarked = pictures.some(({ properties }) => markInProperties(properties)?.isWall === false);
  if (isMarked || floorTiles < extent.size * DECORATION) return true;
  if (ground.hasVoid) {
    const layer = quoted(pictures[0]?.title);
    ground.tally.note(
      `Cells with no tile are void. If the layer ${layer} is floor, give it the property "walkable".`,
    );
  }
  return false;
}

function layTiles(
  layer: Layer,
  ground: Ground,
  painted: Map<Placement, Place>,
  context: MapContext,
): TileUse[] {
  const { extent } = context;
  const problems = context.problems.at({ layer: layer.title });
  const settings = checkedSettings(layer.settings, layer.properties, context.options, problems);
  const uses = new Map<number, TileUse>();
  let stray: { id: number; cell: Cell } | undefined;
  extent.eachTile(layer, (gid, cell) => {
    const id = gid & ID_MASK;
    const use = uses.get(id) ?? useOf(id, layer, ground, context);
    const { tile, meaning, type } = use;
    if (use.cells === 0) uses.set(id, use);
    if (meaning.ignored) return;
    if (use.cells++ === 0 && !isInSet(tile)) stray ??= { id, cell };
    if (type === "padding") return;
    const node = extent.nodeOf(cell) ?? 0;
    if (type === "fills") ground.addWall(node, use.walls);
    else ground.addFloor(node);
    const isOwnCell = type === "fills" || !ground.isWall(node);
    const surface = isOwnCell ? (meaning.surface ?? settings.surface) : undefined;
    if (meaning.kind) {
      const inherited = { ...layer.properties, ...meaning.properties };
      const entity = entityOf(meaning.kind, gid, inherited, problems.at({ cell }), context);
      painted.set({ ...entity, at: node }, { layer: layer.title, cell });
      ground.setRelief(node, { surface });
    } else {
      ground.setRelief(node, {
        cost: meaning.cost ?? settings.cost,
        height: meaning.height ?? settings.height,
        surface,
      });
    }
  });
  if (stray) {
    const remedy = "Paint over it, or add its tileset.";
    problems.at({ cell: stray.cell }).warn("unknown-tile", `No tileset has tile ${stray.id}.`, remedy);
  }
  checkLayerUse(layer, [...uses.values()], ground.tally, problems);
  return [...uses.values()];
}

function useOf(id: number, layer: Layer, ground: Ground, { map, meanings }: MapContext): TileUse {
  const tile = map.tilesets.tile(id);
  const meaning = meanings.of(tile);
  const { type, reason } = tileBlocking(meaning, layer);
  const walls = ground.tally.count(layer.title, reason, titleOf(tile));
  return { tile, meaning, type: meaning.kind ? "none" : type, walls, cells: 0 };
}

function entityOf(
  kind: Kind,
  gid: number,
  properties: TileMeaning["properties"],
  problems: Problems,
  { map, budget }: MapContext,
): Omit<Placement, "at"> {
  budget.spend("objects");
  const inherited = { ...properties, ...facingOf(gid, map.orientation === "hexagonal") };
  return { kind: kind.name, ...traitsOf(kind, { own: {}, inherited }, problems) };
}

function isInSet(tile: TileOfSet | undefined): boolean {
  return tile !== undefined && (tile.own !== undefined || tile.id < (tile.tileset.tilecount || Infinity));
}
