/** Named ground, on any shape of terrain. Each surface has a pattern, so that its colour is not all that tells it. */
import { type Point, surfaceAt, type Terrain } from "../../../../shared/space/index.ts";
import type { SurfaceLook } from "../../../../shared/space/terrain/data.ts";
import { art, artCentre, artOutline, between, edgesOf, isTiled, ORIGIN } from "../geometry.ts";
import { channelsOf, darker, faded, grain, lighter } from "../palette.ts";
import { block, fill, joined, oval, type Pen, placed, polygon, polyline, stroke } from "../pen.ts";
import { FLOORINGS, type Flooring } from "./floorings.ts";

/** A surface's colour, with two tones that show on it. */
interface Inks {
  readonly base: string;
  readonly shade: string;
  readonly light: string;
  /** The one of those two that stands out more. */
  readonly line: string;
}

/** It draws about the pen's origin, within some 26 pixels, which a hex and a waypoint both hold. */
type Motif = (pen: Pen, inks: Inks) => void;

const TREES: readonly Point[] = [
  { x: 0, y: -7 },
  { x: -13, y: 9 },
  { x: 13, y: 11 },
];
const DOTS: readonly Point[] = [-1, 0, 1].flatMap((row) =>
  (row === 0 ? [-16, 0, 16] : [-8, 8]).map((x) => ({ x, y: row * 14 })),
);
const CROWN = "M0-16 7-5H4L10 5H-10L-4-5H-7Z";
const HILLS = ["M-6 3Q8-30 23 3Z", "M-24 15Q-7-22 11 15Z"] as const;
const ROCKS = ["M-19 4l3-13 11-5 9 8-1 11Z", "M2 17l2-10 10-4 7 7-2 8Z", "M-15 18l2-6 7-1 2 7Z"] as const;
const CRACKS = "M-3-25 3-13-5-4 4 6-2 15 2 25M3-13 14-16 21-10M-5-4-15-7-22 1M4 6 15 8 19 17";

const MOTIFS: Readonly<Record<SurfaceLook["pattern"], Motif>> = {
  trees(pen, { base, shade }) {
    for (const tree of TREES) {
      placed(pen, tree, 1, () => {
        block(pen, -1.5, 4, 3, 6, shade);
        fill(pen, CROWN, lighter(base, 0.16));
        stroke(pen, CROWN, shade, 1.8);
      });
    }
  },
  hills: (pen, inks) => mounds(pen, HILLS, inks),
  rocks: (pen, inks) => mounds(pen, ROCKS, inks),
  waves: (pen, { line }) =>
    stroke(pen, "M-18-12q5-6 10 0t10 0t10 0M-12 1q5-6 10 0t10 0t10 0M-18 14q5-6 10 0t10 0t10 0", line, 2.2),
  grass: (pen, { shade }) =>
    stroke(pen, "M-14-4l-2-5M-10-4v-7M-6-4l2-5M7 14l-2-5M11 14v-7M15 14l2-5", faded(shade, 0.45), 2),
  dots: (pen, { line }) => fill(pen, joined(DOTS.map(({ x, y }) => oval(x, y, 2.4))), line),
  stripes: (pen, { line }) => stroke(pen, "M-20 2 2-20M-16 16 16-16M-2 20 20-2", line, 3),
  checks: (pen, { line }) =>
    fill(
      pen,
      "M-18-18h12v12h-12ZM6-18h12v12H6ZM-6-6H6V6H-6ZM-18 6h12v12h-12ZM6 6h12v12H6Z",
      faded(line, 0.6),
    ),
  cracks: (pen, { shade }) => stroke(pen, CRACKS, darker(shade, 0.5), 3),
  tiles: laid(FLOORINGS.tiles),
  planks: laid(FLOORINGS.planks),
  marble: laid(FLOORINGS.marble),
  carpet: laid(FLOORINGS.carpet),
  road: (pen, inks) =>
    lanes(
      pen,
      [-19, 19].map((x) => ({ x, y: 0 })),
      inks,
    ),
};

/** Undefined for plain floor, and for a surface that the game does not declare. */
export function surfaceLookAt(terrain: Terrain, node: number): SurfaceLook | undefined {
  const looks = terrain.data.legend?.surfaces;
  const surface = looks && surfaceAt(terrain, node);
  return looks?.find(({ name }) => name === surface);
}

/** Undefined for a plain wall, and for all that is no wall. */
export function wallLookAt(terrain: Terrain, node: number): SurfaceLook | undefined {
  const { data } = terrain;
  if (data.shape === "waypoints" || terrain.ground(node) !== "wall") return undefined;
  return data.legend?.surfaces.find(({ name }) => name === data.surfaces?.[node]);
}

/** Over those of some walls that have a surface. The wall's own form shows through, so it is not taken for floor. */
export function paintWallSurfaces(pen: Pen, terrain: Terrain, walls: readonly number[]): void {
  for (const node of walls) {
    const look = wallLookAt(terrain, node);
    if (!look) continue;
    fill(pen, polygon(artOutline(terrain, node)), faded(look.colour, 0.55));
    placed(pen, artCentre(terrain, node), 1, () => MOTIFS[look.pattern]?.(pen, inksOf(look.colour)));
  }
}

/** Over the floor, for those of the nodes that have a surface. */
export function paintSurfaces(pen: Pen, terrain: Terrain, nodes: readonly number[]): void {
  const named = nodes.flatMap((node) => {
    const look = surfaceLookAt(terrain, node);
    return look ? [{ node, look, inks: inksOf(look.colour) }] : [];
  });
  // The darker coat goes under them all first, and what shows of it lets cells be counted.
  for (const { node, inks } of named)
    fill(pen, polygon(artOutline(terrain, node, 1.02)), darker(inks.base, 0.22));
  for (const { node, inks } of named)
    fill(pen, polygon(artOutline(terrain, node, 0.96)), lighter(inks.base, grain(node) * 0.04));
  for (const { node, look, inks } of named) {
    const ends = look.pattern === "road" ? roadEnds(terrain, node, look) : [];
    placed(pen, artCentre(terrain, node), 1, () => {
      if (ends.length > 0) lanes(pen, ends, inks);
      // A newer server may name a pattern that this client lacks.
      else MOTIFS[look.pattern]?.(pen, inks);
    });
  }
}

/** For a legend: a square of the surface, about the pen's origin. */
export function paintSample(pen: Pen, { colour, pattern }: SurfaceLook, side: number): void {
  block(pen, -side / 2, -side / 2, side, side, colour);
  MOTIFS[pattern]?.(pen, inksOf(colour));
}

/** A square grid lays a flooring over the whole cell. Anywhere else, it is a patch in the middle. */
function laid(flooring: Flooring): Motif {
  return (pen, { base }) =>
    placed(pen, { x: -20, y: -20 }, 0.6, () =>
      flooring(pen, { node: 0, column: 0, row: 0 }, lighter(base, 0.08)),
    );
}

function inksOf(base: string): Inks {
  const [red = 0, green = 0, blue = 0] = channelsOf(base);
  const [shade, light] = [darker(base, 0.5), lighter(base, 0.42)];
  const isPale = 0.3 * red + 0.59 * green + 0.11 * blue > 140;
  return { base, shade, light, line: isPale ? shade : light };
}

function mounds(pen: Pen, forms: readonly string[], { base, shade }: Inks): void {
  for (const form of forms) {
    fill(pen, form, lighter(base, 0.18));
    stroke(pen, form, shade, 1.8);
  }
}

/** From a cell's centre, the middle of each side that has the same road beyond it. */
function roadEnds(terrain: Terrain, node: number, look: SurfaceLook): Point[] {
  if (!isTiled(terrain)) return [];
  const centre = artCentre(terrain, node);
  return edgesOf(terrain, node)
    .filter(({ beyond }) => beyond !== null && surfaceLookAt(terrain, beyond) === look)
    .map(({ from, to }) => art(between(from, to, 0.5)))
    .map(({ x, y }) => ({ x: x - centre.x, y: y - centre.y }));
}

function lanes(pen: Pen, ends: readonly Point[], { base, light }: Inks): void {
  const spokes = (from: number, to: number): Path2D =>
    joined(ends.map((end) => polyline([between(ORIGIN, end, from), between(ORIGIN, end, to)])));
  stroke(pen, spokes(0, 1), darker(base, 0.18), 19);
  stroke(pen, spokes(0.22, 0.62), light, 3);
}
