/** Where the editor shows an object, in pixels: turned about its own position, and moved with its layer. */
import type { Point } from "../../../../../shared/space/index.ts";
import type { ObjectFacts } from "../../../engine/definition/import-rule.ts";
import type { TiledMap } from "../file/tiled-map.ts";
import type { WholeObject } from "../file/tilesets.ts";
import { anchorOf, type Size } from "./pose.ts";
import type { Projection } from "./projection.ts";
import { sum, turned } from "./vectors.ts";

export interface Geometry {
  readonly shape: ObjectFacts["shape"];
  /** Where it stands: its middle, the feet of a tall picture, or the start of a line. */
  readonly spot: Point;
  readonly corners: readonly Point[];
}

const ELLIPSE_CORNERS = 24;

export function geometryOf(
  object: WholeObject,
  offset: Point,
  map: TiledMap,
  { pixelOf }: Pick<Projection, "pixelOf">,
): Geometry {
  const { x = 0, y = 0, width = 0, height = 0, rotation = 0 } = object;
  const origin = pixelOf({ x, y });
  const placed = (pixel: Point): Point => sum(sum(origin, offset), turned(pixel, rotation));
  // A picture stands upright on the screen, and every other shape lies on the map.
  if (object.gid) {
    const { feet, corners } = pictureOf(object, map);
    return { shape: "tile", spot: placed(feet), corners: corners.map(placed) };
  }
  const laid = (point: Point): Point => placed(pixelOf(point));
  const line = object.polyline ?? object.polygon;
  if (line) {
    const shape = object.polyline ? "polyline" : "polygon";
    return { shape, spot: laid(line[0] ?? { x: 0, y: 0 }), corners: line.map(laid) };
  }
  if (object.point || (width === 0 && height === 0 && !object.text)) {
    return { shape: "point", spot: laid({ x: 0, y: 0 }), corners: [] };
  }
  const spot = laid({ x: width / 2, y: height / 2 });
  if (object.ellipse || object.capsule) {
    const diameter = Math.min(width, height);
    const curve = object.capsule ? { width: diameter, height: diameter } : { width, height };
    return { shape: "ellipse", spot, corners: rounded({ width, height }, curve).map(laid) };
  }
  return {
    shape: object.text ? "text" : "rectangle",
    spot,
    corners: rectangle(0, 0, width, height).map(laid),
  };
}

export function isLine({ shape }: Geometry): boolean {
  return shape === "polyline" || shape === "polygon";
}

/** The middle of the box round its corners. */
export function middleOf({ spot, corners }: Geometry): Point {
  const middle = (axis: keyof Point): number => {
    const end = (pick: typeof Math.min): number =>
      corners.reduce((best, corner) => pick(best, corner[axis]), spot[axis]);
    return (end(Math.min) + end(Math.max)) / 2;
  };
  return { x: middle("x"), y: middle("y") };
}

/** From the object's position, which is the point of the picture that its tileset aligns objects by. */
function pictureOf({ tile, ...object }: WholeObject, map: TiledMap): { feet: Point; corners: Point[] } {
  const width = object.width || tile?.own?.imagewidth || tile?.tileset.tilewidth || map.tilewidth;
  const height = object.height || tile?.own?.imageheight || tile?.tileset.tileheight || map.tileheight;
  const { tileoffset = { x: 0, y: 0 } } = tile?.tileset ?? {};
  const anchor = anchorOf(tile?.tileset, map);
  const left = tileoffset.x - width * anchor.x;
  // Less than a cell's drop is for art that hangs over the edge of its cell, and leaves the feet where they are.
  const top = Math.trunc(tileoffset.y / map.tileheight) * map.tileheight - height * anchor.y;
  return {
    feet: { x: left + width / 2, y: top + height - Math.min(height, map.tileheight) / 2 },
    corners: rectangle(left, top, width, height),
  };
}

export function rectangle(x: number, y: number, width: number, height: number): Point[] {
  return [
    { x, y },
    { x: x + width, y },
    { x: x + width, y: y + height },
    { x, y: y + height },
  ];
}

/** The ellipse `curve`, cut through its axes and drawn apart to fill a box. */
function rounded(box: Size, curve: Size): Point[] {
  const along = (length: number, diameter: number, share: number): number =>
    (diameter * (1 + share)) / 2 + (share > 0 ? length - diameter : 0);
  return Array.from({ length: ELLIPSE_CORNERS }, (_, corner) => {
    const radians = (2 * Math.PI * corner) / ELLIPSE_CORNERS;
    return {
      x: along(box.width, curve.width, Math.cos(radians)),
      y: along(box.height, curve.height, Math.sin(radians)),
    };
  });
}

/** Each corner with the next, and the last with the first unless the shape is open. */
export function legsOf<T>(corners: readonly T[], isOpen: boolean): { from: T; to: T }[] {
  return corners.flatMap((from, index) => {
    const to = corners[index + 1] ?? (isOpen ? undefined : corners[0]);
    return to === undefined ? [] : [{ from, to }];
  });
}
