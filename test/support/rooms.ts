/** A Moving AI map of rooms eight cells wide, with a gap in each wall. */
export function rooms(size: number): string {
  const isWall = (x: number, y: number): boolean =>
    (x % 8 === 0 && y % 8 !== 4) || (y % 8 === 0 && x % 8 !== 4);
  const cells = Array.from({ length: size }, (_, index) => index);
  const rows = cells.map((y) => cells.map((x) => (isWall(x, y) ? "@" : ".")).join(""));
  return ["type octile", `height ${size}`, `width ${size}`, "map", ...rows, ""].join("\n");
}
