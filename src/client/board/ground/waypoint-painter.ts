/**
 * A waypoint graph has no cells to tile, so it is drawn as a room: boards, raised mats, paths and walls. One with kinds
 * of link is a network, and lies on a plain chart, against which its lines stand out.
 */
import type { Point, Terrain } from "../../../../shared/space/index.ts";
import {
  art,
  artCentre,
  type Box,
  between,
  boundsOf,
  boxAround,
  contains,
  DOWN,
  grown,
  overlap,
  platformsOf,
  shifted,
  UNIT,
  type WaypointData,
} from "../geometry.ts";
import { darker, faded, grain, INK, lighter } from "../palette.ts";
import { block, fill, isolated, type Pen, polygon, polyline, stroke } from "../pen.ts";
import { paintStop, paintTrack, tracksOf } from "./links.ts";
import { paintSurfaces } from "./surfaces.ts";
import type { TerrainPainter } from "./terrain-painter.ts";

const WOOD = { board: "#7a5a41", timber: "#3a271d", beam: "#5a3d2b" } as const;
const MAT = { straw: "#a8a673", hem: "#4c5a3e" } as const;
const CHART = { sheet: "#39455f", edge: "#56648a" } as const;
const SCREEN = "#f0e2c0";
const BOARD_UNITS = { width: 0.5, length: 3 } as const;
const MAT_MARGIN_UNITS = 0.85;
const MAT_UNITS = 1.5;
const STEP_PIXELS = 10;
const WALL_PIXELS = { thickness: 12, height: 28, panel: 48 } as const;

interface Segment {
  readonly from: Point;
  readonly to: Point;
}

export function waypointPainter(terrain: Terrain, plan: WaypointData): TerrainPainter {
  const floor = boundsOf(terrain);
  const platforms = platformsOf(plan).map((points) => grown(boxAround(points), MAT_MARGIN_UNITS));
  const tracks = tracksOf(plan);
  const isNetwork = tracks.some(({ look }) => look);
  const nodesIn = (box: Box): number[] => {
    const wider = grown(box, 1);
    const isShown = (point: Point, node: number): boolean =>
      contains(wider, point) && terrain.ground(node) === "floor";
    return plan.legend ? plan.points.flatMap((point, node) => (isShown(point, node) ? [node] : [])) : [];
  };
  const near = <S extends Segment>(segments: readonly S[], box: Box): S[] =>
    segments
      .filter(({ from, to }) => overlap(grown(boxAround([from, to]), 1), box))
      .map((segment) => ({ ...segment, from: art(segment.from), to: art(segment.to) }));
  return {
    sketch(pen, box) {
      fill(pen, rectangle(floor), isNetwork ? CHART.sheet : WOOD.board);
      for (const platform of platforms) fill(pen, rectangle(platform), MAT.straw);
      for (const { from, to, look } of isNetwork ? near(tracks, box) : [])
        if (look) stroke(pen, polyline([from, to]), look.colour, 12);
      for (const { from, to } of near(plan.walls ?? [], box))
        stroke(pen, polyline([from, to]), WOOD.timber, 24);
    },
    paint(pen, box) {
      if (isNetwork) chart(pen, floor);
      else boards(pen, floor, box);
      for (const platform of platforms) if (overlap(grown(platform, 1), box)) mats(pen, platform, box);
      for (const track of near(tracks, box)) paintTrack(pen, track, isNetwork);
      const nodes = nodesIn(box);
      for (const node of isNetwork ? nodes : []) paintStop(pen, artCentre(terrain, node));
      paintSurfaces(pen, terrain, nodes);
      const walls = near(plan.walls ?? [], box);
      for (const wall of walls) screen(pen, wall);
      for (const wall of walls) beam(pen, wall);
    },
  };
}

function rectangle({ left, top, right, bottom }: Box): Path2D {
  const path = new Path2D();
  path.rect(left * UNIT, top * UNIT, (right - left) * UNIT, (bottom - top) * UNIT);
  return path;
}

function chart(pen: Pen, floor: Box): void {
  fill(pen, rectangle(floor), CHART.sheet);
  stroke(pen, rectangle(floor), CHART.edge, 4);
}

function boards(pen: Pen, floor: Box, box: Box): void {
  const { width, length } = BOARD_UNITS;
  isolated(pen, () => {
    pen.clip(rectangle(floor));
    fill(pen, rectangle(floor), darker(WOOD.board, 0.4));
    for (let row = Math.floor(box.top / width); row * width < box.bottom; row++) {
      const offset = grain(row) * length;
      for (
        let index = Math.floor((box.left - offset) / length);
        index * length + offset < box.right;
        index++
      ) {
        const { x, y } = art({ x: index * length + offset, y: row * width });
        const luck = grain(row + index / 97);
        block(pen, x, y, length * UNIT - 1.5, width * UNIT - 1.5, darker(WOOD.board, luck * 0.16));
        block(pen, x + 20 + luck * 60, y + 8 + luck * 14, 70, 1.5, faded(INK, 0.08));
      }
    }
  });
}

function mats(pen: Pen, platform: Box, box: Box): void {
  const { left, top, right, bottom } = platform;
  const step = STEP_PIXELS / UNIT;
  fill(pen, rectangle({ left, top, right: right + step / 2, bottom: bottom + 2 * step }), faded(INK, 0.28));
  fill(pen, rectangle({ left, top, right, bottom: bottom + step }), WOOD.timber);

  const columns = Math.max(1, Math.round((right - left) / MAT_UNITS));
  const rows = Math.max(1, Math.round((bottom - top) / MAT_UNITS));
  const [width, depth] = [(right - left) / columns, (bottom - top) / rows];
  for (let index = 0; index < columns * rows; index++) {
    const [column, row] = [index % columns, Math.floor(index / columns)];
    const [x, y] = [left + column * width, top + row * depth];
    const mat = { left: x, top: y, right: x + width, bottom: y + depth };
    if (!overlap(grown(mat, 0.1), box)) continue;
    const isAcross = (column + row) % 2 === 0;
    fill(pen, rectangle(mat), darker(MAT.straw, isAcross ? 0 : 0.07));
    for (let along = 0.08; along < (isAcross ? depth : width); along += 0.1) {
      const reed = isAcross
        ? { top: y + along, bottom: y + along + 0.02 }
        : { left: x + along, right: x + along + 0.02 };
      fill(pen, rectangle({ ...mat, ...reed }), faded(INK, 0.06));
    }
    stroke(pen, rectangle(mat), MAT.hem, 3.5);
  }
}

/** Panels of paper in timber, seen from a little to the south. */
function screen(pen: Pen, { from, to }: Segment): void {
  const band = (a: Point, b: Point, height: number): Path2D =>
    polygon([a, b, shifted(b, DOWN, -height), shifted(a, DOWN, -height)]);
  for (const depth of [8, 18]) fill(pen, band(from, to, -depth), faded(INK, 0.14));
  const panes = 2 * Math.round(Math.abs(to.x - from.x) / WALL_PIXELS.panel);
  fill(pen, band(from, to, WALL_PIXELS.height), SCREEN);
  for (let pane = 0; pane < panes; pane++) {
    const [a, b] = [between(from, to, pane / panes), between(from, to, (pane + 1) / panes)];
    stroke(pen, band(a, b, WALL_PIXELS.height * 0.42), faded(WOOD.beam, 0.4), 1.2);
    stroke(pen, polyline([a, shifted(a, DOWN, -WALL_PIXELS.height)]), WOOD.beam, pane % 2 === 0 ? 3.5 : 1.2);
  }
  stroke(pen, band(from, to, WALL_PIXELS.height), WOOD.timber, 3);
}

function beam(pen: Pen, { from, to }: Segment): void {
  const { thickness, height } = WALL_PIXELS;
  // A wall that runs north and south shows no face, so its top reaches down to the floor.
  const foot = from.x === to.x ? [shifted(from.y > to.y ? from : to, DOWN, -4)] : [];
  const line = polyline([shifted(from, DOWN, -height), shifted(to, DOWN, -height), ...foot]);
  stroke(pen, line, WOOD.beam, thickness);
  stroke(pen, line, lighter(WOOD.beam, 0.16), thickness / 3);
}
