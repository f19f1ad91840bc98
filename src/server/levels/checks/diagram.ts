/** Draws a level from above as SVG, with each problem numbered on the map and listed below it. */

import type { Point, Terrain } from "../../../../shared/space/index.ts";
import { sharedTerrain } from "../../../../shared/space/terrain/terrain-of.ts";
import type { Game } from "../../engine/definition/game.ts";
import type { ParsedLevel } from "../parsed-level.ts";
import { describe } from "../problems/level-error.ts";
import type { Problem } from "../problems/problems.ts";
import { areaOf, frameOf, lineOf, nodesOf } from "./diagram-paths.ts";

const COLOURS = {
  floor: "#e9e4d8",
  wall: "#454c59",
  route: "#2f6fd0",
  zone: "#3aa876",
  thing: "#8a8f99",
  error: "#d1242f",
  warning: "#b26a00",
};
const WIDTH = 1000;
const MARGIN = 24;
const LARGEST_CELL = 40;
const TALLEST_MAP = 8000;
const LINE_HEIGHT = 18;
const LINE_LETTERS = 130;

/** A level that could not be read gets the list alone. */
export function diagramOf(
  parsed: ParsedLevel | undefined,
  problems: readonly Problem[],
  game?: Game,
): string {
  const isDrawable = parsed && !problems.some(({ code }) => code === "bad-terrain");
  const map = isDrawable ? mapOf(parsed, problems, game) : { parts: [], height: 0 };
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
        { x: MARGIN, y: map.height + MARGIN + index * LINE_HEIGHT, fill, "font-size": 13 },
        escaped(text),
      ),
  );
  const size = { width: WIDTH, height: Math.ceil(map.height + 2 * MARGIN + list.length * LINE_HEIGHT) };
  const parts = [tag("rect", { ...size, fill: "#fff" }), ...map.parts, ...list];
  return `${tag("svg", { xmlns: "http://www.w3.org/2000/svg", ...size, "font-family": "sans-serif" }, parts.join("\n"))}\n`;
}

function mapOf(
  { level, cells }: ParsedLevel,
  problems: readonly Problem[],
  game: Game | undefined,
): { parts: string[]; height: number } {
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
  const things = level.placements
    .filter(({ at }) => isNode(at))
    .map(({ kind, at }) =>
      badge(
        graph.position(at),
        0.4,
        game?.kinds.get(kind)?.look.colour ?? COLOURS.thing,
        "#000",
        game?.kinds.get(kind)?.symbol ?? [...kind].slice(0, 2).join(""),
        kind,
      ),
    );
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
        [...ground, ...linksOf(terrain), ...zones, ...routes, ...things, ...marks].join("\n"),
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

function badge(
  { x, y }: Point,
  radius: number,
  colour: string,
  ink: string,
  text: string,
  title: string,
): string {
  // Browsers will not set type as small as a cell, so it is set large and scaled down.
  const label = tag("text", { y: 4, fill: ink, "font-size": 11, "text-anchor": "middle" }, escaped(text));
  const parts = [tag("title", {}, escaped(title)), tag("circle", { r: 10, fill: colour }), label];
  return tag("g", { transform: `translate(${x} ${y}) scale(${radius / 10})` }, parts.join(""));
}

function wrapped(text: string): string[] {
  return text.match(new RegExp(`\\S.{0,${LINE_LETTERS}}(?=\\s|$)|\\S+`, "gu")) ?? [];
}

function tag(name: string, attributes: object, content = ""): string {
  const written = Object.entries(attributes).map(([key, value]) => ` ${key}="${escaped(String(value))}"`);
  return `<${name}${written.join("")}>${content}</${name}>`;
}

function escaped(text: string): string {
  return text
    .replace(/[&<>"]/g, (sign) => `&#${sign.charCodeAt(0)};`)
    .replace(/[\p{Cc}\p{Cs}\uFFFE\uFFFF]/gu, " ");
}
