/** Draws a level from above as SVG, with each problem numbered on the map and listed below it. */

import type { Terrain } from "../../../../shared/space/index.ts";
import { sharedTerrain } from "../../../../shared/space/terrain/terrain-of.ts";
import type { Game } from "../../engine/definition/game.ts";
import type { Media } from "../art/media.ts";
import type { ParsedLevel } from "../parsed-level.ts";
import { describe } from "../problems/level-error.ts";
import type { Problem } from "../problems/problems.ts";
import { areaOf, frameOf, lineOf, nodesOf } from "./diagram-paths.ts";
import { type DrawnSurface, surfacesOf } from "./diagram-surfaces.ts";
import { badge, COLOURS, escaped, tag } from "./diagram-tags.ts";
import { thingsOf } from "./diagram-things.ts";

const WIDTH = 1000;
const MARGIN = 24;
const LARGEST_CELL = 40;
const TALLEST_MAP = 8000;
const LINE_HEIGHT = 18;
const LINE_LETTERS = 130;
const KEY_COLUMNS = 6;
/** The floor shows through, so that the darkest surface is still no wall. */
const SURFACE_OPACITY = 0.6;

interface Part {
  readonly parts: readonly string[];
  /** From the top of the picture to its lower edge. */
  readonly height: number;
}

/** A level that could not be read gets the list alone. Kinds that have no picture are drawn as badges. */
export function diagramOf(
  parsed: ParsedLevel | undefined,
  problems: readonly Problem[],
  game?: Game,
  pictures: ReadonlyMap<string, Media> = new Map(),
): string {
  const isDrawable = parsed && !problems.some(({ code }) => code === "bad-terrain");
  const plan = isDrawable ? mapOf(parsed, problems, game, pictures) : { parts: [], height: 0 };
  const key = keyOf(isDrawable ? surfacesOf(parsed.level.terrain) : [], plan.height);
  const lines = problems.flatMap((problem, index) =>
    wrapped(`${index + 1}. ${describe({ ...problem, file: undefined })}`).map((text) => ({
      text,
      fill: COLOURS[problem.severity],
    })),
  );
  const list = (lines.length > 0 ? lines : [{ text: "No problems.", fill: COLOURS.wall }]).map(
    ({ text, fill }, index) =>
      tag(
        "text",
        { x: MARGIN, y: key.height + MARGIN + index * LINE_HEIGHT, fill, "font-size": 13 },
        escaped(text),
      ),
  );
  const size = { width: WIDTH, height: Math.ceil(key.height + 2 * MARGIN + list.length * LINE_HEIGHT) };
  const parts = [tag("rect", { ...size, fill: "#fff" }), ...plan.parts, ...key.parts, ...list];
  return `${tag("svg", { xmlns: "http://www.w3.org/2000/svg", ...size, "font-family": "sans-serif" }, parts.join("\n"))}\n`;
}

/** Names the colour of each surface. */
function keyOf(surfaces: readonly DrawnSurface[], top: number): Part {
  const parts = surfaces.map(({ name, colour }, index) => {
    const x = MARGIN + ((index % KEY_COLUMNS) * (WIDTH - 2 * MARGIN)) / KEY_COLUMNS;
    const y = top + Math.floor(index / KEY_COLUMNS) * LINE_HEIGHT;
    const sample = { x, y, width: 14, height: 14 };
    return [
      tag("rect", { ...sample, fill: COLOURS.floor }),
      tag("rect", { ...sample, fill: colour, opacity: SURFACE_OPACITY }),
      tag("text", { x: x + 20, y: y + 12, fill: COLOURS.wall, "font-size": 13 }, escaped(name)),
    ].join("");
  });
  return { parts, height: top + Math.ceil(surfaces.length / KEY_COLUMNS) * LINE_HEIGHT };
}

function mapOf(
  { level, cells }: ParsedLevel,
  problems: readonly Problem[],
  game: Game | undefined,
  pictures: ReadonlyMap<string, Media>,
): Part {
  const terrain = sharedTerrain(level.terrain);
  const { graph } = terrain;
  const { left, top, width, height } = frameOf(graph);
  const scale = Math.min(LARGEST_CELL, (WIDTH - 2 * MARGIN) / width, TALLEST_MAP / height);
  const isNode = (node: number | undefined): node is number =>
    node !== undefined && node >= 0 && node < graph.size;

  const fill = (some: Iterable<number>, look: object): string =>
    tag("path", { d: areaOf(terrain, some, scale), ...look });
  const ground = (["floor", "wall"] as const).map((each) =>
    fill(nodesOf(terrain, each), { fill: COLOURS[each] }),
  );
  const surfaces = surfacesOf(level.terrain).map(({ name, colour, nodes }) =>
    tag(
      "path",
      { d: areaOf(terrain, nodes, scale), fill: colour, opacity: SURFACE_OPACITY },
      tag("title", {}, escaped(name)),
    ),
  );
  const zones = Object.values(level.zones ?? {}).map((zone) =>
    fill(zone.filter(isNode), { fill: COLOURS.zone, opacity: 0.25 }),
  );
  const routes = Object.values(level.routes).map(({ waypoints, backAndForth }) => {
    const corners = waypoints
      .map(({ at }) => at)
      .filter(isNode)
      .map((node) => graph.position(node));
    return tag("path", {
      d: lineOf(corners, !backAndForth),
      fill: "none",
      stroke: COLOURS.route,
      "stroke-width": 0.1,
      "stroke-dasharray": "0.3 0.15",
    });
  });
  const placements = level.placements.filter(({ at }) => isNode(at));
  const things = thingsOf(placements, graph, game, pictures);
  const marks = problems.flatMap((problem, index) => {
    const node = problem.cell && cells.nodeOf(problem.cell);
    if (!isNode(node)) return [];
    const { x, y } = graph.position(node);
    const radius = Math.max(0.6, 9 / scale);
    const colour = COLOURS[problem.severity];
    const ring = tag("circle", {
      cx: x,
      cy: y,
      r: radius,
      fill: "none",
      stroke: colour,
      "stroke-width": radius / 4,
    });
    return [
      ring,
      badge(
        { x: x + radius, y: y - radius },
        Math.max(0.35, 8 / scale),
        colour,
        "#fff",
        `${index + 1}`,
        problem.fault,
      ),
    ];
  });
  const transform = `translate(${MARGIN} ${MARGIN}) scale(${scale}) translate(${-left} ${-top})`;
  return {
    parts: [
      tag(
        "g",
        { transform },
        [...ground, ...surfaces, ...linksOf(terrain), ...zones, ...routes, ...things, ...marks].join("\n"),
      ),
    ],
    height: MARGIN + height * scale,
  };
}

function linksOf({ data }: Terrain): string[] {
  if (data.shape !== "waypoints") return [];
  const links = data.links.map(({ from, to }) =>
    lineOf(
      [from, to].flatMap((node) => data.points[node] ?? []),
      false,
    ),
  );
  const walls = (data.walls ?? []).map(({ from, to }) => lineOf([from, to], false));
  return [
    tag("path", { d: links.join(""), stroke: COLOURS.thing, "stroke-width": 0.08 }),
    tag("path", { d: walls.join(""), stroke: COLOURS.wall, "stroke-width": 0.25 }),
  ];
}

function wrapped(text: string): string[] {
  return text.match(new RegExp(`\\S.{0,${LINE_LETTERS}}(?=\\s|$)|\\S+`, "gu")) ?? [];
}
