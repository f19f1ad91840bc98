/** The stock look of a hex grid: a slab of meadow, with crags for walls. */

import type { HexData, Point, Terrain } from "../../../../shared/space/index.ts";
import type { GroundMap } from "../../../../shared/space/terrain/ground-map.ts";
import { art, artCentre, artOutline, between, cellsIn, DOWN, edgesOf, shifted } from "../geometry.ts";
import { blend, darker, faded, grain, INK, lighter, PAPER } from "../palette.ts";
import { fill, oval, type Pen, placed, polygon, solid, stroke } from "../pen.ts";
import { paintRelief } from "./relief.ts";
import { paintSurfaces, paintWallSurfaces } from "./surfaces.ts";
import { cellSketch, type TerrainPainter } from "./terrain-painter.ts";
import { paintFringe, paintUnknown } from "./unknown.ts";

const GRASS = { lush: "#5c8263", dry: "#7d8d68" } as const;
const SOIL = "#54443a";
const ROCK = "#8b93a8";
const SLAB_PIXELS = 20;
const CRAG_PIXELS = 17;

export function hexPainter(map: GroundMap, data: HexData): TerrainPainter {
  const { terrain } = map;
  return {
    sketch: cellSketch(map, data, { floor: GRASS.lush, wall: darker(ROCK, 0.5) }),
    paint(pen, box) {
      const near = cellsIn(terrain, box);
      const nodes = near.filter((node) => map.isKnown(node) && terrain.ground(node) !== "void");
      const floors = nodes.filter((node) => terrain.ground(node) === "floor");
      const walls = nodes.filter((node) => terrain.ground(node) === "wall");
      paintUnknown(pen, map, near);
      for (const node of nodes) soil(pen, terrain, node);
      for (const node of nodes) grass(pen, terrain, node);
      paintSurfaces(pen, terrain, floors);
      paintRelief(pen, map, floors);
      paintFringe(pen, map, floors);
      for (const node of walls) crag(pen, terrain, node);
      paintWallSurfaces(pen, terrain, walls);
    },
  };
}

function soil(pen: Pen, terrain: Terrain, node: number): void {
  for (const { from, to, outward, beyond } of edgesOf(terrain, node)) {
    if (outward.y < 0.3 || (beyond !== null && terrain.ground(beyond) !== "void")) continue;
    const [a, b] = [art(from), art(to)];
    const side = polygon([a, b, shifted(b, DOWN, SLAB_PIXELS), shifted(a, DOWN, SLAB_PIXELS)]);
    fill(pen, side, darker(SOIL, outward.x > 0 ? 0.3 : 0));
  }
}

function grass(pen: Pen, terrain: Terrain, node: number): void {
  const { x, y } = terrain.graph.position(node);
  const dryness = 0.4 + 0.2 * Math.sin(x * 0.7 + Math.sin(y * 0.9) * 2) + 0.3 * (grain(node) - 0.5);
  const colour = blend(GRASS.lush, GRASS.dry, dryness);
  fill(pen, polygon(artOutline(terrain, node, 1.03)), darker(colour, 0.2));
  fill(pen, polygon(artOutline(terrain, node, 0.96)), colour);

  const centre = artCentre(terrain, node);
  const spot = { x: centre.x + (grain(node + 0.2) - 0.5) * 30, y: centre.y + (grain(node + 0.4) - 0.5) * 30 };
  const luck = grain(node + 0.6);
  placed(pen, spot, 1, () => {
    if (luck < 0.35) stroke(pen, "M-4 3l-2-5M0 3v-7M4 3l2-5", darker(colour, 0.16), 2);
    else if (luck < 0.45)
      for (const dx of [-5, 0, 6]) fill(pen, oval(dx, dx % 2 ? 3 : -dx / 2, 1.8), faded(PAPER, 0.4));
  });
}

/** A rock that fills its hex: a tilted top, and a facet down from each of the top's sides. */
function crag(pen: Pen, terrain: Terrain, node: number): void {
  const centre = artCentre(terrain, node);
  const foot = artOutline(terrain, node, 1.02);
  const top = foot.map((corner, index): Point => {
    const inset = between(centre, corner, 0.55 + grain(node + index / 7) * 0.25);
    return shifted(inset, DOWN, -CRAG_PIXELS + grain(node + 0.9) * 5);
  });
  fill(pen, polygon(foot.map(({ x, y }) => ({ x: x + 4, y: y + 7 }))), faded(INK, 0.25));
  solid(pen, polygon(foot), darker(ROCK, 0.5));
  for (const [index, { outward }] of edgesOf(terrain, node).entries()) {
    const next = (index + 1) % foot.length;
    const corners = [foot[index], foot[next], top[next], top[index]].filter((corner) => corner !== undefined);
    fill(pen, polygon(corners), darker(ROCK, 0.34 + 0.15 * outward.x + 0.12 * outward.y));
  }
  fill(pen, polygon(top), ROCK);
  stroke(pen, polygon(top), lighter(ROCK, 0.25), 1.5);
}
