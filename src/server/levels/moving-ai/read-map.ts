/** The grid format of the Moving AI pathfinding benchmarks: a short header, then a row of letters per line. */
import type { SquareData } from "../../../../shared/space/index.ts";
import { eachFilledLine, type Line } from "../io/text.ts";
import { LevelError } from "../problems/level-error.ts";
import { checkSize } from "../problems/limits.ts";

export type Grid = Omit<SquareData, "shape" | "directions">;

interface Header {
  width?: Line;
  height?: Line;
}

const WALKABLE = new Set(Buffer.from(".GS"));
const [FLOOR, WALL] = [".".charCodeAt(0), "#".charCodeAt(0)];
const UNKNOWN = /[^.GS@OTW]/u;
const MEND_SIZE = "Correct the header, or fetch the whole file.";

export function isMovingAi(text: string): boolean {
  return /^\s*type\s+octile\b/i.test(text);
}

export function readMovingAi(text: string): Grid {
  const lines = eachFilledLine(text);
  const header = headerOf(lines);
  const width = sizeIn(header, "width");
  const height = sizeIn(header, "height");
  checkSize(width, height);

  const cells = Buffer.alloc(width * height);
  let rows = 0;
  for (const row of lines) {
    checkRow(row, width);
    for (let column = 0; column < width && rows < height; column++) {
      cells[rows * width + column] = WALKABLE.has(row.text.charCodeAt(column)) ? FLOOR : WALL;
    }
    rows++;
  }
  if (rows !== height) {
    throw new LevelError("bad-size", `The header says ${height} rows, but the map has ${rows}.`, MEND_SIZE);
  }
  return { width, height, cells: cells.toString("latin1") };
}

/** Takes the lines up to "map", and leaves the rows. */
function headerOf(lines: Iterator<Line, void>): Header {
  const header: Header = {};
  for (let line = lines.next().value; line; line = lines.next().value) {
    const text = line.text.toLowerCase();
    if (text === "map") return header;
    if (text.startsWith("width")) header.width ??= line;
    if (text.startsWith("height")) header.height ??= line;
  }
  throw new LevelError("bad-header", 'The header does not end with a line "map".', "Add it.");
}

function sizeIn(header: Header, name: keyof Header): number {
  const line = header[name];
  if (!line) throw new LevelError("bad-header", `The header has no line "${name} N".`, "Add it.");
  const size = line.text.slice(name.length).trim();
  if (!/^[1-9]\d*$/.test(size)) {
    throw new LevelError("bad-header", `The ${name} must be a whole number above 0.`, "Correct it.", {
      line: line.number,
    });
  }
  return Number(size);
}

function checkRow({ text, number }: Line, width: number): void {
  const unknown = UNKNOWN.exec(text);
  if (unknown) {
    const message = `${JSON.stringify(unknown[0])} in column ${unknown.index + 1} is none of . G S @ O T W.`;
    throw new LevelError("unknown-symbol", message, "Replace it.", { line: number });
  }
  if (text.length !== width) {
    throw new LevelError(
      "bad-size",
      `The header says ${width} columns, but this row has ${text.length}.`,
      MEND_SIZE,
      { line: number },
    );
  }
}
