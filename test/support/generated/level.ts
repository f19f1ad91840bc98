import { type LevelSource, levelData, type Placement } from "takeback";
import type { TerrainData } from "takeback/space";
import type { Piece, Recipe } from "./recipe.ts";

const FIRST: Piece = { kind: "red", place: 0, quarterTurns: 0, goal: 0 };
const UNIT_SIDES: readonly string[] = ["red", "blue", "green"];
const SYMBOLS = {
  red: "R",
  blue: "B",
  green: "N",
  guard: "G",
  rat: "r",
  camera: "c",
  wire: "~",
  door: "+",
  crate: "o",
  coin: "$",
  trap: "^",
  mud: "m",
  road: "-",
  pond: "p",
};

export function levelOf(recipe: Recipe): LevelSource {
  const placed = piecesOf(recipe);
  const placements = placed.map(({ kind, at, quarterTurns }, index): Placement => {
    const facing = quarterTurns * (recipe.shape === "hexes" ? 60 : 90);
    if (UNIT_SIDES.includes(kind)) return { kind: "unit", side: kind, at, facing };
    return kind === "guard" || kind === "rat"
      ? { kind, at, facing, route: `r${index}` }
      : { kind, at, facing };
  });
  const routes = placed.map(({ at, goal }, index) => [
    `r${index}`,
    { waypoints: [{ at }, { at: goal, wait: 1 }] },
  ]);
  return levelData({ terrain: terrainOf(recipe), placements, routes: Object.fromEntries(routes) });
}

/** For a person to read. */
export function drawingOf(recipe: Recipe): string {
  const cells = [...cellsOf(recipe)];
  surfacesOf(recipe)?.forEach((surface, node) => {
    if (surface && cells[node] === ".") cells[node] = SYMBOLS[surface];
  });
  for (const { kind, at } of piecesOf(recipe)) cells[at] = SYMBOLS[kind];
  return cells.map((cell, node) => ((node + 1) % recipe.width === 0 ? `${cell}\n` : cell)).join("");
}

/** The first cell is always floor. */
function cellsOf({ width, height, walls }: Recipe): string {
  const size = width * height;
  return Array.from({ length: size }, (_, node) => (node > 0 && walls.includes(node) ? "#" : ".")).join("");
}

/** One to a cell: a piece whose cell is taken is left out. */
function piecesOf(recipe: Recipe): (Piece & { readonly at: number })[] {
  const floor = [...cellsOf(recipe)].flatMap((cell, node) => (cell === "." ? [node] : []));
  const nodeOf = (place: number): number => floor[place % floor.length] ?? 0;
  return [FIRST, ...recipe.pieces]
    .map((piece) => ({ ...piece, at: nodeOf(piece.place), goal: nodeOf(piece.goal) }))
    .filter(({ at }, index, all) => all.findIndex((other) => other.at === at) === index);
}

function terrainOf(recipe: Recipe): TerrainData {
  const { shape, width, height, weight } = recipe;
  const cells = cellsOf(recipe);
  const surfaces = surfacesOf(recipe);
  const grid = { width, height, cells, weights: [...cells].map(() => weight), ...(surfaces && { surfaces }) };
  if (shape === "hexes") return { ...grid, shape: "hex", orientation: "pointy", stagger: "odd" };
  if (shape !== "waypoints") return { ...grid, shape: "square", directions: shape === "squares" ? 4 : 8 };

  // A point for each cell. A wall is a point without links, with a cross that stops sight beside it.
  const points = [...cells].map((_, node) => ({ x: node % width, y: Math.floor(node / width), weight }));
  const links = points.flatMap(({ x }, from) =>
    [...(x + 1 < width ? [from + 1] : []), from + width]
      .filter((to) => cells[from] === "." && cells[to] === ".")
      .map((to) => ({ from, to, oneWay: (from + to) % 11 === 0 })),
  );
  const walls = points.flatMap(({ x, y }, node) =>
    cells[node] === "#"
      ? [-0.4, 0.4].map((dy) => ({ from: { x: x - 0.4, y: y - dy }, to: { x: x + 0.4, y: y + dy } }))
      : [],
  );
  if (!surfaces) return { shape: "waypoints", points, links, walls };
  const rails = links
    .filter(({ from }) => surfaces[from] === "road")
    .map((link) => ({ ...link, kind: "rail" }));
  const named = points.map((point, node) => ({
    ...point,
    ...(surfaces[node] && { surface: surfaces[node] }),
  }));
  return { shape: "waypoints", points: named, links: [...links, ...rails], walls };
}

/** Pieces start on plain floor, which none is barred from. */
function surfacesOf(recipe: Recipe): Recipe["surfaces"] {
  const { surfaces = [], width, height } = recipe;
  if (surfaces.length === 0) return undefined;
  const starts = new Set(piecesOf(recipe).map(({ at }) => at));
  return Array.from({ length: width * height }, (_, node) =>
    starts.has(node) ? null : (surfaces[node % surfaces.length] ?? null),
  );
}
