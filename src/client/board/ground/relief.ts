/** What a grid's heights and weights look like, whatever its shape. */

import type { Terrain } from "../../../../shared/space/index.ts";
import type { GroundMap } from "../../../../shared/space/terrain/ground-map.ts";
import { art, artCentre, artOutline, DOWN, type Edge, edgesOf, shifted } from "../geometry.ts";
import { darker, faded, INK, lighter } from "../palette.ts";
import { fill, joined, type Pen, placed, polygon, polyline, stroke } from "../pen.ts";
import { surfaceLookAt } from "./surfaces.ts";

const HIGH = "#cdbb8c";
const ROUGH = "#2f664c";
const CLIFF_PIXELS = 13;
const MOST_CHEVRONS = 3;
/** Where tufts grow on slow ground, in pixels from its centre. The slower it is, the more of them. */
const TUFTS = [
  { x: 1, y: -4 },
  { x: -13, y: 13 },
  { x: 13, y: 15 },
  { x: -17, y: -6 },
  { x: 18, y: -3 },
] as const;
const TUFT = "M-8 0Q-9-8-13-12Q-6-10-4-5Q-4-13 0-19Q4-13 4-5Q6-10 13-12Q9-8 8 0Z";

export function paintRelief(pen: Pen, map: GroundMap, floors: readonly number[]): void {
  const { terrain } = map;
  const heightOf = (node: number): number => terrain.graph.position(node).z;
  // A surface keeps its own look, and its height shows by its cliffs.
  const plain = floors.filter((node) => !surfaceLookAt(terrain, node));
  // That a hill is slow goes without saying.
  for (const node of plain)
    if (terrain.graph.weight(node) > 1 && heightOf(node) <= 0) rough(pen, terrain, node);
  if (terrain.data.shape === "waypoints" || !terrain.data.heights) return;
  for (const node of plain) if (heightOf(node) > 0) high(pen, terrain, node, heightOf(node));
  for (const node of floors) {
    for (const edge of edgesOf(terrain, node)) {
      if (edge.beyond !== null && map.isKnown(edge.beyond) && heightOf(edge.beyond) < heightOf(node))
        cliff(pen, edge);
    }
  }
}

function rough(pen: Pen, terrain: Terrain, node: number): void {
  fill(pen, polygon(artOutline(terrain, node, 0.96)), faded(ROUGH, 0.45));
  const { x, y } = artCentre(terrain, node);
  for (const tuft of TUFTS.slice(0, Math.ceil(terrain.graph.weight(node)) + 1)) {
    placed(pen, { x: x + tuft.x, y: y + tuft.y }, 0.9, () => {
      fill(pen, TUFT, lighter(ROUGH, 0.12));
      stroke(pen, TUFT, darker(ROUGH, 0.45), 1.5);
    });
  }
}

/** Paler the higher it is, with a chevron for each unit of height. */
function high(pen: Pen, terrain: Terrain, node: number, z: number): void {
  fill(pen, polygon(artOutline(terrain, node, 0.98)), faded(HIGH, Math.min(0.9, 0.5 + z * 0.15)));
  const { x, y } = artCentre(terrain, node);
  const count = Math.min(MOST_CHEVRONS, Math.ceil(z));
  const chevrons = Array.from({ length: count }, (_, index) => {
    const tip = y - 4 + (index - (count - 1) / 2) * 9;
    return polyline([-9, 0, 9].map((dx) => ({ x: x + dx, y: tip + Math.abs(dx) * 0.8 })));
  });
  stroke(pen, joined(chevrons), faded(darker(HIGH, 0.5), 0.6), 3.5);
}

/** As with walls, only a side towards the south shows its face. */
function cliff(pen: Pen, edge: Edge): void {
  const [from, to] = [art(edge.from), art(edge.to)];
  const face = (depth: number): Path2D =>
    polygon([from, to, shifted(to, DOWN, depth), shifted(from, DOWN, depth)]);
  if (edge.outward.y > 0.3) {
    fill(pen, face(CLIFF_PIXELS + 6), faded(INK, 0.2));
    fill(pen, face(CLIFF_PIXELS), darker(HIGH, edge.outward.x > 0.1 ? 0.58 : 0.44));
  }
  stroke(pen, polyline([from, to]), lighter(HIGH, 0.35), 2.5);
}
