/** Turns a walk into commands, one at a time. The rest of it is worked out again when the bot is next asked. */
import type { CommandData } from "takeback";
import { door } from "takeback/kit";
import type { Member } from "../kinds.ts";
import type { Outlook } from "./outlook.ts";
import { commandFor } from "./passage.ts";
import { doorAhead, GAITS, type Gait, type Step, type Walk } from "./walks.ts";

export function firstLegOf({ gait, steps }: Walk, outlook: Outlook): CommandData[] {
  const { site, thief } = outlook;
  const [first] = steps;
  if (!first) return [];
  if (thief.stance !== gait.stance) return [changeTo(gait, thief)];
  if (first.passage?.type) return [commandFor(site, thief, first.passage.type, first.node)];
  const obstacle = steps.findIndex(({ passage }) => passage?.type);
  const plain = obstacle < 0 ? steps : steps.slice(0, obstacle);
  const last = plain.findLast((step, index) => isAsGoodByAnyWay(step, index + 1, gait, outlook)) ?? first;
  return [{ type: "move", actor: thief.id, to: last.node }];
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

export function changeTo({ stance }: Gait, { id: actor }: Member): CommandData {
  return stance === "prowl" ? { type: "prowl", actor } : { type: "stance", actor, stance };
}

/** For one who goes no further in this turn: to look through the next door, and duck. */
export function partingOrders(outlook: Outlook): CommandData[] {
  const { site, thief, at, hazards, isWary } = outlook;
  const { world } = site;
  const beside = site.beside(at);
  const [shut] = world.at(doorAhead(at, outlook) ?? at, door);
  const ducks =
    isWary &&
    !hazards.isChased(thief) &&
    beside.some((node) => site.cover.has(node)) &&
    thief.posture.height > 1;
  return [
    ...(shut && isWary ? [{ type: "peek", actor: thief.id, door: shut.id }] : []),
    ...(ducks ? [changeTo(thief.perks.includes("prowler") ? GAITS.prowl : GAITS.crouch, thief)] : []),
  ];
}
