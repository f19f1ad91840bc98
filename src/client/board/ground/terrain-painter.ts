import type { HexData, SquareData } from "../../../../shared/space/index.ts";
import type { GroundMap } from "../../../../shared/space/terrain/ground-map.ts";
import type { AnimationClock } from "../animation-clock.ts";
import { type Box, boundsOf, UNIT } from "../geometry.ts";
import { groundAt } from "../known-ground.ts";
import { channelsOf } from "../palette.ts";
import { isolated, newPen, type Pen } from "../pen.ts";
import { surfaceLookAt } from "./surfaces.ts";
import { UNKNOWN } from "./unknown.ts";

/** A way to draw a terrain, as it looks in full light. Each call must cover its box, and may spill over. */
export interface TerrainPainter {
  paint(pen: Pen, box: Box, clock: AnimationClock): void;
  /** Rough, and quick enough for every frame. */
  sketch(pen: Pen, box: Box): void;
  /** The fewest of the page's pixels to the unit at which it is worth painting, if it differs from the stock look's. */
  readonly detailScale?: number;
  /** How far from its centre the art of a cell may reach, in units, if that is further than the stock look's. */
  readonly reach?: number;
}

/** Browsers refuse a canvas with a much longer side, so a long level's sketch is in several. */
const SHEET_CELLS = 4096;
/** Shown whole and to scale, a long level could be too thin to see. */
const THINNEST_PIXELS = 2;

type Colours = Readonly<Record<"floor" | "wall", string>>;

/** The sketch of a grid: a picture with a pixel to each cell. Each sheet is made when it first comes into view. */
export function cellSketch(
  map: GroundMap,
  data: SquareData | HexData,
  colours: Colours,
): TerrainPainter["sketch"] {
  const bounds = boundsOf(map.base);
  const across = (bounds.right - bounds.left) / data.width;
  const down = (bounds.bottom - bounds.top) / data.height;
  const sheets = new Map<number, HTMLCanvasElement>();
  const sheetAt = (column: number, row: number): HTMLCanvasElement => {
    const corner = row * data.width + column;
    const sheet = sheets.get(corner) ?? sheetOf(map, data, colours, column, row);
    sheets.set(corner, sheet);
    return sheet;
  };
  return (pen, { left, top, right, bottom }) =>
    isolated(pen, () => {
      const scale = pen.getTransform().a * UNIT;
      pen.imageSmoothingEnabled = scale < 3;
      const wider = Math.max(1, THINNEST_PIXELS / (data.width * across * scale));
      const taller = Math.max(1, THINNEST_PIXELS / (data.height * down * scale));
      for (const row of sheetStarts((top - bounds.top) / down, (bottom - bounds.top) / down, data.height)) {
        for (const column of sheetStarts(
          (left - bounds.left) / across,
          (right - bounds.left) / across,
          data.width,
        )) {
          const sheet = sheetAt(column, row);
          const [x, y] = [bounds.left + column * across, bounds.top + row * down];
          const [width, height] = [sheet.width * across * wider, sheet.height * down * taller];
          pen.drawImage(sheet, x * UNIT, y * UNIT, width * UNIT, height * UNIT);
        }
      }
    });
}

/** The first cell of each sheet that holds some of the cells from `low` to `high`, of so many along one axis. */
function sheetStarts(low: number, high: number, cells: number): number[] {
  const starts: number[] = [];
  const first = Math.max(0, Math.floor(low / SHEET_CELLS)) * SHEET_CELLS;
  for (let start = first; start < Math.min(high, cells); start += SHEET_CELLS) starts.push(start);
  return starts;
}

/** Four bytes read as one number, in the machine's own order. */
function pixelOf(colour: string): number {
  return new Uint32Array(Uint8Array.of(...channelsOf(colour), 255).buffer)[0] ?? 0;
}

function sheetOf(
  map: GroundMap,
  data: SquareData | HexData,
  colours: Colours,
  left: number,
  top: number,
): HTMLCanvasElement {
  const { terrain } = map;
  const plain = { floor: pixelOf(colours.floor), wall: pixelOf(colours.wall), unknown: pixelOf(UNKNOWN) };
  const named = new Map(data.legend?.surfaces.map((look) => [look, pixelOf(look.colour)]));
  const [width, height] = [
    Math.min(SHEET_CELLS, data.width - left),
    Math.min(SHEET_CELLS, data.height - top),
  ];
  const image = new ImageData(width, height);
  const pixels = new Uint32Array(image.data.buffer);
  for (let row = 0; row < height; row++) {
    for (let column = 0; column < width; column++) {
      const node = (top + row) * data.width + left + column;
      const ground = groundAt(map, node);
      if (ground === "void") continue;
      const look = surfaceLookAt(terrain, node);
      pixels[row * width + column] = (look && named.get(look)) ?? plain[ground];
    }
  }
  const pen = newPen(width, height);
  pen.putImageData(image, 0, 0);
  return pen.canvas;
}
