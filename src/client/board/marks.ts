/** How each type of mark is drawn. A new type needs a case here and nothing else. */
import { Container, Graphics } from "pixi.js";
import { sameJson } from "../../../shared/protocol/json.ts";
import type { Mark } from "../../../shared/protocol/marks.ts";
import { type Point, pointOnArc, type Terrain } from "../../../shared/space/index.ts";
import {
  art,
  artCentre,
  artOutline,
  between,
  borderOf,
  distance,
  heading,
  isTiled,
  shifted,
  stripesAcross,
} from "./geometry.ts";
import { blend, INK, PAPER } from "./palette.ts";
import { lettering } from "./shapes.ts";

/** The board's own marks, beside those that the server sends. */
type Highlight = { readonly type: "reach" | "target" | "cursor"; readonly nodes: readonly number[] };

export interface Drawing {
  readonly mark: Mark | Highlight;
  readonly colour: string;
  /** Not settled yet: a path is dotted, and the rest is paler. */
  readonly tentative: boolean;
}

const DOT_SPACING_PIXELS = 16;
const ARROW_PIXELS = 15;
const STRIPE_PIXELS = 32;
/** Longer than an arrowhead, which stands on the last one. */
const ARC_SEGMENT_PIXELS = 36;
const HEIGHT_PIXELS = 22;
const SPOT_PIXELS = 34;
/** A cone wider than this is left pale, or it would drown the ground that it covers. */
const WIDE_CONE_NODES = 45;

/** Drawings that change together. They are drawn again only when they do. */
export class MarkLayer {
  readonly root = new Container();
  readonly #terrain: Terrain;
  #drawings: readonly Drawing[] = [];

  constructor(terrain: Terrain) {
    this.#terrain = terrain;
  }

  show(drawings: readonly Drawing[]): void {
    if (sameJson(drawings, this.#drawings)) return;
    this.#drawings = drawings;
    for (const child of this.root.removeChildren()) child.destroy();
    for (const drawing of drawings) this.root.addChild(draw(this.#terrain, drawing));
  }
}

function draw(terrain: Terrain, { mark, colour, tentative }: Drawing): Container {
  switch (mark.type) {
    case "path":
      return path(
        mark.nodes.map((node) => artCentre(terrain, node)),
        colour,
        tentative,
      );
    case "arc":
      return path(arcOver(terrain, mark), colour, tentative);
    case "cone":
      return patch(terrain, mark.nodes, colour, {
        fill: tentative || mark.nodes.length > WIDE_CONE_NODES ? 0.09 : 0.36,
        edge: tentative ? 0.3 : 0.8,
        width: 2,
      });
    case "reach":
      if (!isTiled(terrain)) return spots(terrain, mark.nodes, 5).fill({ color: colour, alpha: 0.55 });
      return patch(terrain, mark.nodes, colour, { fill: 0.12, edge: 0.9, width: 3.5 });
    case "area":
    case "noise":
    case "risk":
      return hatching(terrain, mark.nodes, colour);
    case "target":
    case "cursor":
      if (!isTiled(terrain))
        return spots(terrain, mark.nodes, SPOT_PIXELS).stroke({ color: colour, width: 3.5 });
      return brackets(terrain, mark.nodes, colour, mark.type === "target" ? 0.22 : 0.5);
    case "label": {
      const label = lettering(mark.text, 17, colour);
      const { x, y } = artCentre(terrain, mark.at);
      label.position.set(x, y + 36);
      return label;
    }
  }
}

/** Seen from above, height is drawn as a bow: upwards, or to the right of a flight that runs up or down. */
function arcOver(terrain: Terrain, { from, to, rise }: Mark & { type: "arc" }): Point[] {
  const [start, end] = [artCentre(terrain, from), artCentre(terrain, to)];
  const { x, y } = heading(start, end);
  const up = x === 0 ? { x: 1, y: 0 } : { x: y * Math.sign(x), y: -Math.abs(x) };
  const segments = Math.max(2, Math.floor(distance(start, end) / ARC_SEGMENT_PIXELS));
  return Array.from({ length: segments + 1 }, (_, index) => {
    const { z, ...below } = pointOnArc({ ...start, z: 0 }, { ...end, z: 0 }, rise, index / segments);
    return shifted(below, up, z * HEIGHT_PIXELS);
  });
}

/** The opacity of a patch's inside and of its edge, and the edge's width in pixels. */
interface Wash {
  readonly fill: number;
  readonly edge: number;
  readonly width: number;
}

function patch(terrain: Terrain, nodes: readonly number[], color: string, wash: Wash): Graphics {
  const pen = new Graphics();
  const floor = nodes.filter((node) => terrain.ground(node) === "floor");
  if (!isTiled(terrain)) return spots(terrain, floor, SPOT_PIXELS).fill({ color, alpha: wash.fill });
  for (const node of floor) pen.poly(artOutline(terrain, node)).fill({ color, alpha: wash.fill });
  for (const { from, to } of borderOf(terrain, floor)) line(pen, art(from), art(to));
  return pen.stroke({ color, width: wash.width, alpha: wash.edge, cap: "round" });
}

/** Waypoints have no edges to follow, so each is marked with a circle. */
function spots(terrain: Terrain, nodes: readonly number[], radius: number): Graphics {
  const pen = new Graphics();
  for (const { x, y } of nodes.map((node) => artCentre(terrain, node))) pen.circle(x, y, radius);
  return pen;
}

/** A pattern rather than a wash, so that an area can be told from a cone that it overlaps. */
function hatching(terrain: Terrain, nodes: readonly number[], color: string): Graphics {
  const pen = patch(terrain, nodes, color, { fill: 0.06, edge: 0.6, width: 2 });
  for (const node of nodes.filter((node) => terrain.ground(node) === "floor")) {
    for (const [from, to] of stripesAcross(artOutline(terrain, node), STRIPE_PIXELS)) line(pen, from, to);
  }
  return pen.stroke({ color, width: 3, alpha: 0.28 });
}

/** Lines along a node's outline, from each corner for a share of the side. */
function brackets(terrain: Terrain, nodes: readonly number[], color: string, share: number): Graphics {
  const pen = new Graphics();
  for (const node of nodes) {
    const corners = artOutline(terrain, node, 0.92);
    for (const [index, corner] of corners.entries()) {
      const next = corners[(index + 1) % corners.length] ?? corner;
      line(pen, corner, between(corner, next, share));
      line(pen, next, between(next, corner, share));
    }
  }
  return pen.stroke({ color, width: 3.5, cap: "round" });
}

function path(points: readonly Point[], color: string, dotted: boolean): Graphics {
  const pen = new Graphics();
  const [before, end] = points.slice(-2);
  if (!before || !end) return pen;
  // A settled path ends at a ghost, whose body would hide the arrow.
  const direction = heading(before, end);
  const tip = shifted(end, direction, dotted ? 8 : -20);
  const neck = shifted(tip, direction, -ARROW_PIXELS);
  const shaft = [...points.slice(0, -1), neck];

  if (dotted) {
    for (const { x, y } of dotsAlong(shaft))
      pen
        .circle(x, y, 5)
        .fill(blend(color, PAPER, 0.4))
        .stroke({ color: INK, width: 1.5 });
  } else {
    pen.poly(shaft, false).stroke({ color: INK, width: 11, alpha: 0.6, cap: "round", join: "round" });
    pen.poly(shaft, false).stroke({ color, width: 6, cap: "round", join: "round" });
  }
  const across = { x: -direction.y, y: direction.x };
  pen.poly([tip, shifted(neck, across, 10), shifted(neck, across, -10)]);
  return pen.fill(color).stroke({ color: INK, width: 1.5, join: "round" });
}

function dotsAlong(points: readonly Point[]): Point[] {
  return points.flatMap((from, index) => {
    const to = points[index + 1];
    if (!to) return [];
    const count = Math.round(distance(from, to) / DOT_SPACING_PIXELS);
    return Array.from({ length: count }, (_, dot) => between(from, to, dot / count));
  });
}

function line(pen: Graphics, from: Point, to: Point): void {
  pen.moveTo(from.x, from.y).lineTo(to.x, to.y);
}
