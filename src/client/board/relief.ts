/** What a grid's heights and weights look like. It lies over the light, so that it reads in sight and out of it. */
import { Graphics } from "pixi.js";
import type { Terrain } from "../../../shared/space/index.ts";
import { art, artCentre, artOutline, type Edge, edgesOf, shifted } from "./geometry.ts";
import { blend, INK, PAPER, RELIEF } from "./palette.ts";

const DOWN = { x: 0, y: 1 };
const CLIFF_UNITS = 0.14;
/** Where tufts grow on slow ground, in pixels from its centre. The slower it is, the more of them. */
const TUFTS = [
  { x: -12, y: 8 },
  { x: 12, y: 12 },
  { x: 2, y: -8 },
  { x: -15, y: -9 },
  { x: 17, y: -4 },
] as const;

export function drawRelief(terrain: Terrain, nodes: readonly number[]): Graphics {
  const pen = new Graphics();
  const floor = nodes.filter((node) => terrain.ground(node) === "floor");
  for (const node of floor) {
    const weight = terrain.graph.weight(node);
    const { z } = terrain.graph.position(node);
    // That a hill is slow goes without saying.
    if (weight > 1 && z <= 0) drawRough(pen, terrain, node, weight);
    if (z > 0)
      pen.poly(artOutline(terrain, node)).fill({ color: RELIEF.high, alpha: Math.min(0.5, 0.12 + z * 0.14) });
  }
  for (const node of floor.filter((node) => terrain.graph.position(node).z !== 0)) {
    const { z } = terrain.graph.position(node);
    const drops = edgesOf(terrain, node).filter(
      ({ beyond }) => beyond !== null && terrain.graph.position(beyond).z < z,
    );
    for (const edge of drops) drawCliff(pen, edge);
  }
  return pen;
}

function drawRough(pen: Graphics, terrain: Terrain, node: number, weight: number): void {
  pen.poly(artOutline(terrain, node, 0.955)).fill({ color: RELIEF.rough, alpha: 0.3 });
  const centre = artCentre(terrain, node);
  for (const tuft of TUFTS.slice(0, Math.ceil(weight) + 1)) {
    const [x, y] = [centre.x + tuft.x, centre.y + tuft.y];
    for (const lean of [-5, 0, 5]) pen.moveTo(x + lean / 3, y).lineTo(x + lean, y - 9 + Math.abs(lean) / 2);
  }
  pen.stroke({ color: blend(RELIEF.rough, PAPER, 0.25), width: 2, alpha: 0.8, cap: "round" });
}

/** As with walls, only a side towards the south shows its face. */
function drawCliff(pen: Graphics, { from, to, outward }: Edge): void {
  if (outward.y > 0.3) {
    const face = [from, to, shifted(to, DOWN, CLIFF_UNITS), shifted(from, DOWN, CLIFF_UNITS)];
    pen.poly(face.map(art)).fill(blend(RELIEF.high, INK, 0.65));
  }
  pen.poly([from, to].map(art), false).stroke({ color: RELIEF.high, width: 2.5, alpha: 0.8, cap: "round" });
}
