/** How floors and walls look from close by. */
import { Graphics } from "pixi.js";
import type { Point, Terrain } from "../../../shared/space/index.ts";
import { art, artOutline, type Edge, edgesOf, shifted } from "./geometry.ts";
import { blend, GROUND, INK, PAPER } from "./palette.ts";

const UP = { x: 0, y: -1 };
const WALL_HEIGHT_UNITS = 0.3;
const TILE_SIZE = 0.955;

export function drawFloors(terrain: Terrain, nodes: readonly number[]): Graphics {
  const floors = new Graphics();
  for (const node of nodes) {
    if (terrain.ground(node) !== "floor") continue;
    floors.poly(artOutline(terrain, node)).fill(GROUND.joint);
    floors.poly(artOutline(terrain, node, TILE_SIZE)).fill(weathered(GROUND.floor, node));
  }
  return floors;
}

/** Lights the floor that is in sight, less brightly where it meets the dark. */
export function drawLight(light: Graphics, terrain: Terrain, sight: readonly number[]): void {
  const seen = new Set(sight);
  const isDark = ({ beyond }: Edge): boolean =>
    beyond !== null && !seen.has(beyond) && terrain.ground(beyond) === "floor";
  light.clear();
  for (const node of sight) {
    if (terrain.ground(node) !== "floor") continue;
    const alpha = edgesOf(terrain, node).some(isDark) ? 0.6 : 0.8;
    light.poly(artOutline(terrain, node)).fill({ color: GROUND.lit, alpha: alpha * 0.45 });
    light
      .poly(artOutline(terrain, node, TILE_SIZE))
      .fill({ color: weathered(GROUND.lit, node), alpha: alpha * 0.5 });
  }
}

/** Walls are seen from a little to the south, so those sides show a face and cast a shadow. */
export function drawWalls(terrain: Terrain, nodes: readonly number[]): Graphics {
  const walls = new Graphics();
  for (const node of nodes) {
    if (terrain.ground(node) !== "wall") continue;
    const colour = bordersOpenGround(terrain, node) ? GROUND.wallTop : GROUND.rock;
    walls.poly(artOutline(terrain, node)).fill(colour);
    const exposed = edgesOf(terrain, node).filter(
      ({ beyond }) => beyond !== null && terrain.ground(beyond) === "floor",
    );
    for (const edge of exposed.filter((edge) => !facesViewer(edge))) drawRim(walls, edge, 0);
    for (const edge of exposed.filter(facesViewer)) drawFace(walls, edge);
  }
  return walls;
}

function facesViewer(edge: Edge): boolean {
  return edge.outward.y > 0.3;
}

function drawFace(walls: Graphics, edge: Edge): void {
  const band = (height: number): Point[] =>
    [edge.from, edge.to, shifted(edge.to, UP, height), shifted(edge.from, UP, height)].map(art);
  walls.poly(band(-0.16)).fill({ color: INK, alpha: 0.3 });
  walls.poly(band(WALL_HEIGHT_UNITS)).fill(GROUND.wallFace);
  walls.poly(band(0.04)).fill(INK);
  drawRim(walls, edge, WALL_HEIGHT_UNITS);
}

function drawRim(walls: Graphics, { from, to, outward }: Edge, height: number): void {
  const a = shifted(from, UP, height);
  const b = shifted(to, UP, height);
  walls.poly([a, b, shifted(b, outward, -0.05), shifted(a, outward, -0.05)].map(art)).fill(GROUND.wallRim);
}

/** Whether a wall touches a floor, if only at a corner. The rest is solid rock, and left dark. */
function bordersOpenGround(terrain: Terrain, node: number): boolean {
  const centre = terrain.graph.position(node);
  const corners = terrain
    .outline(node)
    .map(({ x, y }) => terrain.nodeAt(x + (x - centre.x) / 2, y + (y - centre.y) / 2));
  const sides = edgesOf(terrain, node).map(({ beyond }) => beyond);
  return [...sides, ...corners].some((near) => typeof near === "number" && terrain.ground(near) === "floor");
}

/** Varies a colour a little from node to node, the same way every time. */
function weathered(colour: string, node: number): string {
  const noise = Math.abs(Math.sin(node * 12.9898) * 43758.5453) % 1;
  return blend(colour, PAPER, noise * 0.022);
}
