/** Gives each plot its purpose, so that the job leads the crew across the building and back out elsewhere. */
import type { Area } from "takeback/kit";
import type { Job } from "./building.ts";
import { needed, type Random, ranked } from "./chance.ts";
import { type Plot, SMALLEST_SIDE } from "./layouts.ts";
import { PURPOSES, type PurposeName } from "./purposes.ts";
import type { Size } from "./site.ts";
import type { Style } from "./sorts.ts";

/** What a room means to the crew. The `goal` holds the vault, the prisoner or the stash. */
export type Use = "goal" | "captives" | "exit";

export interface Allotted extends Plot {
  readonly purpose: PurposeName;
  readonly use?: Use;
}

export interface Needs {
  readonly job: Job;
  /** For captives. */
  readonly cells: number;
  readonly size: Size;
}

const CELL_WIDTH = 2;
/** The rooms that a building keeps for keys, safes and furniture, and as ways round. */
const FEWEST_PLAIN_ROOMS = 3;

export function isLocked({ purpose }: Allotted): boolean {
  return purpose === "strongroom" || purpose === "cell";
}

/** Whether guards go there. */
export function isPatrolled(room: Allotted): boolean {
  return room.role !== "street" && room.use !== "exit" && !isLocked(room);
}

/** The street stays first. */
export function allot(
  plots: readonly Plot[],
  style: Style,
  { job, cells, size }: Needs,
  random: Random,
): Allotted[] {
  const street = needed(plots[0], "a street");
  const allotted = plots.flatMap((plot): Allotted[] =>
    plot.role === "room" ? [] : [{ ...plot, purpose: purposeOfRole(plot, plot === street, style) }],
  );
  let free = plots.filter(({ role }) => role === "room");
  const take = (what: string, score: (plot: Plot) => number, suits = (_: Plot) => true): Plot => {
    const plot = needed(ranked(free.filter(suits), score)[0], what);
    free = free.filter((other) => other !== plot);
    return plot;
  };

  /** A locked room is small. What a long plot has over is another room. */
  const trimmed = (plot: Plot, length: number): Plot => {
    const [part, rest] = cutOff(plot, length, random);
    if (Math.min(rest.width, rest.height) < SMALLEST_SIDE) return plot;
    free.push(rest);
    return part;
  };

  const exit = take(
    "an exit",
    (plot) => apart(plot, street) - Math.abs(cellsOf(plot) - 16) / 4 + 5 * random(),
    (plot) => isOutermost(plot, plots, size),
  );
  allotted.push({ ...exit, purpose: style.exit, use: "exit" });
  const goal = take(
    "the job",
    (plot) => Math.min(apart(plot, street) + 6, apart(plot, exit)) - cellsOf(plot) / 5 + 4 * random(),
  );
  if (job === "tail")
    allotted.push({ ...goal, purpose: fitting(goal, style, allotted, random), use: "goal" });
  else if (job === "rescue") allotted.push({ ...trimmed(goal, CELL_WIDTH), purpose: "cell", use: "goal" });
  else allotted.push({ ...trimmed(goal, SMALLEST_SIDE), purpose: "strongroom", use: "goal" });

  for (let left = cells; left > 0; ) {
    const plot = take("a cell", (each) => apart(each, street) / 2 - cellsOf(each) + 6 * random());
    const holdsTwo = left > 1 && Math.max(plot.width, plot.height) > 2 * CELL_WIDTH;
    const parts = holdsTwo ? cutOff(plot, CELL_WIDTH, random) : [trimmed(plot, CELL_WIDTH)];
    allotted.push(...parts.map((part): Allotted => ({ ...part, purpose: "cell", use: "captives" })));
    left -= parts.length;
  }
  const post = take(
    "a guard room",
    (plot) => -Math.abs(apart(plot, goal) - 11) - cellsOf(plot) / 4 + apart(plot, street) / 3 + 3 * random(),
  );
  allotted.push({ ...post, purpose: "guardRoom" });

  needed(free[FEWEST_PLAIN_ROOMS - 1], "other rooms");
  for (const plot of ranked(free, cellsOf))
    allotted.push({ ...plot, purpose: fitting(plot, style, allotted, random) });
  return allotted;
}

function purposeOfRole({ role }: Plot, isFirst: boolean, style: Style): PurposeName {
  if (role === "street") return isFirst ? "street" : "alley";
  if (role === "lobby" || role === "hall") return style[role];
  return role === "garden" ? role : "corridor";
}

/** Of the purposes that suit its size, one that the building has least of. */
function fitting(plot: Plot, { rooms }: Style, allotted: readonly Allotted[], random: Random): PurposeName {
  const score = (name: PurposeName): number => {
    const [least, most] = PURPOSES[name].cells ?? [0, Infinity];
    const misfit = Math.max(0, least - cellsOf(plot), cellsOf(plot) - most);
    const uses = allotted.filter(({ purpose }) => purpose === name).length;
    return -4 * misfit - 7 * uses - rooms.indexOf(name) + 4 * random();
  };
  return needed(ranked(rooms, score)[0], "a purpose");
}

/** So many cells from either end of its longer side, and what is left beyond a wall. */
function cutOff(plot: Plot, cells: number, random: Random): [Plot, Plot] {
  const [start, length] = plot.width >= plot.height ? (["x", "width"] as const) : (["y", "height"] as const);
  const left = plot[length] - cells - 1;
  const [partAt, restAt] = random() < 0.5 ? [0, cells + 1] : [left + 1, 0];
  return [
    { ...plot, [start]: plot[start] + partAt, [length]: cells },
    { ...plot, [start]: plot[start] + restAt, [length]: left },
  ];
}

/** Whether it has a side with nothing beyond it. */
function isOutermost(plot: Plot, plots: readonly Plot[], size: Size): boolean {
  const { x, y, width, height } = plot;
  const beyond: Area[] = [
    { ...plot, y: 0, height: y },
    { ...plot, x: 0, width: x },
    { ...plot, y: y + height, height: size.height },
    { ...plot, x: x + width, width: size.width },
  ];
  return beyond.some((area) => plots.every((other) => !overlap(area, other)));
}

function overlap(a: Area, b: Area): boolean {
  return a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;
}

/** The steps between their centres, if there were no walls. */
function apart(a: Area, b: Area): number {
  return Math.abs(a.x + a.width / 2 - b.x - b.width / 2) + Math.abs(a.y + a.height / 2 - b.y - b.height / 2);
}

export function cellsOf({ width, height }: Area): number {
  return width * height;
}
