/** Turns a walk into commands, one at a time. The rest of it is worked out again when the bot is next asked. */
import type { CommandData } from "takeback";
import { door } from "takeback/kit";
import { freeMember, type Member } from "../kinds.ts";
import { commandFor } from "./passage.ts";
import { doorAhead, GAITS, type Gait, type Outlook, type Step, type Walk } from "./walks.ts";

export function firstLegOf({ gait, steps }: Walk, outlook: Outlook): CommandData | undefined {
  const { site, thief } = outlook;
  const [first] = steps;
  if (!first) return undefined;
  if (thief.stance !== gait.stance) return changeTo(gait, thief);
  if (first.passage?.type) return commandFor(site, thief, first.passage.type, first.node);
  const obstacle = steps.findIndex(({ passage }) => passage?.type);
  const plain = obstacle < 0 ? steps : steps.slice(0, obstacle);
  const last = plain.findLast((step, index) => isAsGoodByAnyWay(step, index + 1, gait, outlook)) ?? first;
  return { type: "move", actor: thief.id, to: last.node };
}

/** A move takes whichever shortest way it likes. So it must be a straight line, or have nothing to avoid on any of them. */
function isAsGoodByAnyWay(
  { node }: Step,
  count: number,
  gait: Gait,
  { site, hazards, at }: Outlook,
): boolean {
  const { nodes, steps, isLine } = site.between(at, node);
  const isHarmless = (each: number): boolean =>
    site.tile(each) !== "wire" && hazards.passing(each, gait.isLow) + hazards.noise(each, gait.noise) === 0;
  return steps === count && (isLine || nodes.every(isHarmless));
}

function changeTo({ stance }: Gait, { id: actor }: Member): CommandData {
  return stance === "prowl" ? { type: "prowl", actor } : { type: "stance", actor, stance };
}

/** For one who goes no further in this turn: to get past a friend, look through the next door, or duck. */
export function partingOrders(outlook: Outlook, isOwn: (other: Member) => boolean): CommandData[] {
  const { site, thief, at, toGo, hazards, isWary } = outlook;
  const { world } = site;
  const beside = site.beside(at);
  const inTheWay = beside
    .filter((node) => toGo(node) < toGo(at) && toGo(at) > 2 && hazards.staying(node) <= hazards.staying(at))
    .flatMap((node) => world.at(node, freeMember))
    .filter(isOwn);
  const [shut] = world.at(doorAhead(at, outlook) ?? at, door);
  const ducks = isWary && beside.some((node) => site.cover.has(node)) && thief.posture.height > 1;
  return [
    ...inTheWay.map(({ id }) => ({ type: "swap", actor: thief.id, other: id })),
    ...(shut && isWary ? [{ type: "peek", actor: thief.id, door: shut.id }] : []),
    ...(ducks ? [changeTo(thief.perks.includes("prowler") ? GAITS.prowl : GAITS.crouch, thief)] : []),
  ];
}
