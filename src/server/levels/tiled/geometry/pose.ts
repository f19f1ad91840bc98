/** How Tiled lays a tile's picture, on a cell or as an object. Its collision shapes move with it. */
import type { Region } from "../../../../../shared/protocol/picture.ts";
import type { Point } from "../../../../../shared/space/index.ts";
import type { TiledMap } from "../file/tiled-map.ts";
import type { Tileset, WholeObject } from "../file/tilesets.ts";
import { FLIPS, turnOf } from "./flips.ts";
import { sum, turned } from "./vectors.ts";

export type Size = Pick<Region, "width" | "height">;

/** The picture is scaled to `size`, mirrored left to right, and turned clockwise, all about its centre. */
export interface Pose {
  readonly centre: Point;
  readonly size: Size;
  readonly mirrored: boolean;
  readonly degrees: number;
}

/** From the cell's centre. A tile's lower left corner is set on its cell's. */
export function poseOnCell(gid: number, picture: Size, tileset: Tileset, map: TiledMap): Pose {
  const grid = { width: map.tilewidth, height: map.tileheight };
  const { width, height } = tileset.tilerendersize === "grid" ? grid : picture;
  // Hexes are laid out in whole half tiles.
  const half = (length: number): number => (map.orientation === "hexagonal" ? length >> 1 : length / 2);
  const box = { x: -half(grid.width), y: half(grid.height) - height, width, height };
  return poseIn(box, gid, picture, tileset, map);
}

/** `origin` is the pixel of the object's position, about which it is rotated. */
export function poseOfObject(
  { gid = 0, rotation = 0, ...object }: WholeObject,
  origin: Point,
  picture: Size,
  tileset: Tileset,
  map: TiledMap,
): Pose {
  const [width, height] = [object.width || picture.width, object.height || picture.height];
  const anchor = anchorOf(tileset, map);
  const box = { x: -width * anchor.x, y: -height * anchor.y, width, height };
  const pose = poseIn(box, gid, picture, tileset, map);
  return { ...pose, centre: sum(origin, turned(pose.centre, rotation)), degrees: pose.degrees + rotation };
}

/** The point of a tile object's picture that is at its position, in shares of its width and height. */
export function anchorOf(tileset: Tileset | undefined, { orientation }: TiledMap): Point {
  const { objectalignment = "unspecified" } = tileset ?? {};
  const usual = orientation === "isometric" ? "bottom" : "bottomleft";
  const alignment = objectalignment === "unspecified" ? usual : objectalignment;
  const share = (none: string, whole: string): number => {
    if (alignment.includes(none)) return 0;
    return alignment.includes(whole) ? 1 : 0.5;
  };
  return { x: share("left", "right"), y: share("top", "bottom") };
}

/** Where a pixel of the picture comes to lie. */
export function posed({ centre, size, mirrored, degrees }: Pose, picture: Size, { x, y }: Point): Point {
  const scaled = {
    x: (x / picture.width - 0.5) * (mirrored ? -size.width : size.width),
    y: (y / picture.height - 0.5) * size.height,
  };
  return sum(centre, turned(scaled, degrees));
}

function poseIn(box: Region, gid: number, picture: Size, tileset: Tileset, map: TiledMap): Pose {
  const stretch = { x: box.width / picture.width, y: box.height / picture.height };
  const least = Math.min(stretch.x, stretch.y);
  const scale = tileset.fillmode === "preserve-aspect-fit" ? { x: least, y: least } : stretch;
  const isHex = map.orientation === "hexagonal";
  // A tile that is flipped in its diagonal keeps its lower left corner.
  const swap = gid & FLIPS.diagonal && !isHex ? (box.height - box.width) / 2 : 0;
  return {
    centre: {
      x: box.x + box.width / 2 + tileset.tileoffset.x * scale.x + swap,
      y: box.y + box.height / 2 + tileset.tileoffset.y * scale.y + swap,
    },
    size: { width: picture.width * scale.x, height: picture.height * scale.y },
    ...turnOf(gid, isHex),
  };
}
