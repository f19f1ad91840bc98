/** A waypoint graph has no cells to tile, so it is drawn as a room: boards, raised mats, paths and walls. */
import { Container, Graphics } from "pixi.js";
import type { Point } from "../../../shared/space/index.ts";
import {
  art,
  type Box,
  between,
  boxAround,
  distance,
  heading,
  type Plan,
  platformsOf,
  shifted,
  UNIT,
} from "./geometry.ts";
import { blend, INK, PAPER, ROOM } from "./palette.ts";

const BOARD_UNITS = { width: 0.5, length: 3 } as const;
/** Beyond this many boards, the floor is plain. */
const MOST_BOARDS = 4000;
const MAT_MARGIN_UNITS = 0.85;
const MAT_UNITS = 1.5;
const STEP_PIXELS = 9;
const WALL_PIXELS = { thickness: 13, height: 24, panel: 48 } as const;

export class Room {
  readonly root = new Container();
  readonly #plan: Plan;
  readonly #shade = new Graphics();

  constructor(plan: Plan, bounds: Box) {
    this.#plan = plan;
    const ends = (plan.walls ?? []).flatMap(({ from, to }) => [from, to]);
    const floor = ends.length > 0 ? boxAround([...ends, ...plan.points.flatMap(cornersAround)]) : bounds;
    this.root.addChild(drawBoards(floor), drawMats(plan), drawLinks(plan), this.#shade, drawWalls(plan));
  }

  /** The places that are out of sight lie in shadow. */
  light(sight: readonly number[]): void {
    const seen = new Set(sight);
    this.#shade.clear();
    for (const { x, y } of this.#plan.points.filter((_, node) => !seen.has(node)).map(art)) {
      for (const radius of [52, 42, 32]) this.#shade.circle(x, y, radius).fill({ color: INK, alpha: 0.2 });
    }
  }

  /** It is drawn whole from the start, so it never needs another frame. */
  reveal(): boolean {
    return false;
  }
}

function cornersAround({ x, y }: Point): Point[] {
  return [
    { x: x - 0.5, y: y - 0.5 },
    { x: x + 0.5, y: y + 0.5 },
  ];
}

function rectangle(pen: Graphics, { left, top, right, bottom }: Box): Graphics {
  return pen.rect(left * UNIT, top * UNIT, (right - left) * UNIT, (bottom - top) * UNIT);
}

function drawBoards(floor: Box): Graphics {
  const pen = rectangle(new Graphics(), floor).fill(ROOM.joint);
  const { width, length } = BOARD_UNITS;
  const count = ((floor.right - floor.left) / length) * ((floor.bottom - floor.top) / width);
  if (count > MOST_BOARDS) return rectangle(pen, floor).fill(ROOM.board);
  for (let row = 0, top = floor.top; top < floor.bottom; row++, top += width) {
    for (let start = floor.left - ((row * 1.1) % length); start < floor.right; start += length) {
      const grain = Math.abs(Math.sin(row * 12.9898 + start * 78.233));
      rectangle(pen, {
        left: Math.max(floor.left, start + 0.02),
        top,
        right: Math.min(floor.right, start + length),
        bottom: Math.min(floor.bottom, top + width - 0.025),
      }).fill(blend(ROOM.board, ROOM.joint, grain * 0.3));
    }
  }
  return pen;
}

function drawMats(plan: Plan): Graphics {
  const pen = new Graphics();
  for (const platform of platformsOf(plan)) {
    const inner = boxAround(platform);
    const [left, top] = [inner.left - MAT_MARGIN_UNITS, inner.top - MAT_MARGIN_UNITS];
    const [right, bottom] = [inner.right + MAT_MARGIN_UNITS, inner.bottom + MAT_MARGIN_UNITS];
    const step = STEP_PIXELS / UNIT;
    rectangle(pen, { left, top, right: right + step / 2, bottom: bottom + 2 * step }).fill({
      color: INK,
      alpha: 0.3,
    });
    rectangle(pen, { left, top, right, bottom: bottom + step }).fill(ROOM.timber);

    const columns = Math.max(1, Math.round((right - left) / MAT_UNITS));
    const rows = Math.max(1, Math.round((bottom - top) / MAT_UNITS));
    const [width, depth] = [(right - left) / columns, (bottom - top) / rows];
    for (let mat = 0; mat < columns * rows; mat++) {
      const [column, row] = [mat % columns, Math.floor(mat / columns)];
      const [x, y] = [left + column * width, top + row * depth];
      rectangle(pen, { left: x, top: y, right: x + width, bottom: y + depth })
        .fill(blend(ROOM.mat, INK, ((column + row) % 2) * 0.08))
        .stroke({ color: ROOM.hem, width: 3 });
    }
  }
  return pen;
}

/** Faint, like the wear of feet. An arrow marks a link that runs one way. */
function drawLinks({ points, links }: Plan): Graphics {
  const pen = new Graphics();
  const faint = { color: PAPER, alpha: 0.13 };
  for (const link of links) {
    const [start, end] = [points[link.from], points[link.to]];
    if (!start || !end) continue;
    const [from, to] = [art(start), art(end)];
    const dots = Math.round(distance(from, to) / 16);
    for (let dot = 1; dot < dots; dot++) {
      const { x, y } = between(from, to, dot / dots);
      pen.circle(x, y, 2.2).fill(faint);
    }
    if (!link.oneWay) continue;
    const [middle, along] = [between(from, to, 0.5), heading(from, to)];
    const across = { x: -along.y, y: along.x };
    pen.poly([shifted(middle, along, 12), shifted(middle, across, 7), shifted(middle, across, -7)]);
    pen.fill({ color: PAPER, alpha: 0.4 });
  }
  const linked = new Set(links.flatMap(({ from, to }) => [from, to]));
  for (const { x, y } of points.filter((_, node) => linked.has(node)).map(art))
    pen.circle(x, y, 7).fill(faint);
  return pen;
}

/** Screens of paper in timber, seen from a little to the south. */
function drawWalls({ walls = [] }: Plan): Graphics {
  const pen = new Graphics();
  const down = ({ x, y }: Point, pixels: number): Point => ({ x, y: y + pixels });
  const { thickness, height, panel } = WALL_PIXELS;
  const lines = walls.map(({ from, to }) => [art(from), art(to)] as const);
  for (const [from, to] of lines) {
    pen.poly([from, to, down(to, 12), down(from, 12)]).fill({ color: INK, alpha: 0.25 });
    const panels = Math.round(Math.abs(to.x - from.x) / panel);
    for (let index = 0; index < panels; index++) {
      const [a, b] = [between(from, to, index / panels), between(from, to, (index + 1) / panels)];
      pen.poly([a, b, down(b, -height), down(a, -height)]);
      pen.fill(ROOM.screen).stroke({ color: ROOM.timber, width: 3 });
    }
  }
  for (const [from, to] of lines) {
    // A wall that runs north and south shows no face, so its top reaches down to the floor.
    const foot = from.x === to.x ? [down(from.y > to.y ? from : to, -4)] : [];
    pen.poly([down(from, -height), down(to, -height), ...foot], false);
    pen.stroke({ color: ROOM.beam, width: thickness, cap: "square", join: "bevel" });
  }
  return pen;
}
