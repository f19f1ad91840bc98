/** The best that one thief can do with the points that he has left: every walk in every stance, priced by where it leads and what it risks. */
import type { Outlook } from "./outlook.ts";
import type { Passage } from "./passage.ts";
import { GAINS, PRICES } from "./prices.ts";
import type { Site } from "./site.ts";

export interface Gait {
  readonly stance: string;
  /** For each step. */
  readonly points: number;
  readonly noise: number;
  readonly isLow: boolean;
}

export const GAITS = {
  walk: { stance: "ground", points: 1, noise: 1, isLow: false },
  crouch: { stance: "crouch", points: 1.5, noise: 0, isLow: true },
  prowl: { stance: "prowl", points: 1, noise: 0, isLow: true },
  run: { stance: "run", points: 2 / 3, noise: 5, isLow: false },
} as const satisfies Record<string, Gait>;

/** With so many points left after a deed, he can still get out of sight. */
const GETAWAY_POINTS = 3;
const ROUNDING = 1e-6;

export interface Step {
  readonly node: number;
  readonly passage: Passage | undefined;
  readonly before: Step | undefined;
  readonly points: number;
  /** About when he gets there. */
  readonly tick: number;
  readonly risk: number;
}

export interface Walk {
  readonly gait: Gait;
  /** Without the cell that he starts on. */
  readonly steps: readonly Step[];
  /** The lower the better. */
  readonly price: number;
}

export function bestWalk(outlook: Outlook): Walk {
  const { thief, isWary, hazards } = outlook;
  const usual = hazards.isChased(thief) ? [GAITS.walk] : [GAITS.walk, GAITS.crouch];
  const quiet = thief.perks.includes("prowler") ? [GAITS.prowl] : usual;
  const walks = (isWary ? [...quiet, GAITS.run] : [GAITS.run]).map((gait) => bestWalkAt(gait, outlook));
  return walks.reduce((best, walk) => (walk.price < best.price ? walk : best));
}

/** A cell is reached again only for fewer points or at less risk. */
function bestWalkAt(gait: Gait, outlook: Outlook): Walk {
  const { site, thief, at, points } = outlook;
  const tick = Math.max(0, thief.kind.points - points);
  const start: Step = { node: at, passage: undefined, before: undefined, points, tick, risk: 0 };
  const reached = new Map([[at, [start]]]);
  const queue = [start];
  // Only a runner does not halt at the sight of another guard.
  const halting = gait !== GAITS.run && outlook.hazards.isChased(thief) ? PRICES.halting : 0;
  let best = { last: start, price: priceOfEnding(start, outlook) };
  for (const step of queue) {
    for (const node of site.beside(step.node)) {
      const next = stepTo(node, step, gait, outlook);
      const rivals = reached.get(node) ?? [];
      if (!next || rivals.some((rival) => rival.points >= next.points && rival.risk <= next.risk)) continue;
      reached.set(node, [...rivals, next]);
      queue.push(next);
      const price =
        priceOfEnding(next, outlook) + halting + (gait.stance === thief.stance ? 0 : PRICES.changeOfStance);
      if (price < best.price - ROUNDING) best = { last: next, price };
    }
  }
  const steps: Step[] = [];
  for (let step = best.last; step.before; step = step.before) steps.unshift(step);
  return { gait, steps, price: best.price };
}

function stepTo(node: number, before: Step, gait: Gait, outlook: Outlook): Step | undefined {
  const { site, passages, occupied, hazards, isWary } = outlook;
  const passage = passages(node);
  if (!passage || occupied.has(node)) return undefined;
  const isLanding = before.passage?.type === "leap";
  if (isLanding && (site.tile(node) !== "floor" || node !== 2 * before.node - (before.before?.node ?? 0)))
    return undefined;
  const points = before.points - passage.points - (isLanding || passage.type === "leap" ? 1 : gait.points);
  if (points < -ROUNDING) return undefined;
  const tick = before.tick + (passage.type ? 2 : 1);
  const risk = isWary
    ? hazards.passing(node, gait.isLow, tick) +
      hazards.noise(node, Math.max(gait.noise, passage.noise)) +
      (gait === GAITS.run ? PRICES.running : 0) +
      riskOfPassage(node, passage, outlook)
    : 0;
  return { node, passage, before, points, tick, risk: before.risk + risk };
}

function riskOfPassage(node: number, passage: Passage, { site, peeked }: Outlook): number {
  if (site.tile(node) === "unexplored") return PRICES.blindStep;
  if (passage.type === "open") return peeked.has(node) ? 0 : PRICES.blindDoor;
  // What a route counts for the cell beyond its points is the price of a charge, or of the alarm.
  return passage.price - 1 - passage.points;
}

function priceOfEnding({ node, passage, points, risk }: Step, outlook: Outlook): number {
  const { site, hazards, toGo, errand, isWary, haste } = outlook;
  if (passage?.type === "leap") return Infinity;
  const left = toGo(node) === 0 && errand.deed ? points - errand.deed.points : -1;
  const progress = left > -ROUNDING ? -GAINS.deed - left : toGo(node);
  if (!isWary) return progress;
  const exposure = hazards.staying(node) * (left >= GETAWAY_POINTS ? 0.5 : 1);
  const peek = points > 1 - ROUNDING && doorAhead(node, outlook) !== undefined ? GAINS.peek : 0;
  return risk + haste * progress + exposure - peek + (left >= GETAWAY_POINTS ? 0 : discomfortOf(site, node));
}

function discomfortOf(site: Site, node: number): number {
  const beside = site.beside(node);
  const isWall = (each: number): boolean => site.tile(each) === "wall" || site.tile(each) === "weakWall";
  const isDoorway = beside.some((side) => isWall(side) && isWall(2 * node - side));
  return (
    (isDoorway ? PRICES.inDoorway : 0) + (beside.some((each) => site.cover.has(each)) ? 0 : PRICES.inTheOpen)
  );
}

/** A shut door that is next on his route. */
export function doorAhead(node: number, { site, toGo }: Outlook): number | undefined {
  return site.beside(node).find((each) => site.tile(each) === "door" && toGo(each) < toGo(node));
}
