/** What is worth doing wherever the chance comes, with no walk to weigh it against. */
import type { BotSeat, CommandData } from "takeback";
import { robbed, SPECIALISTS } from "../kinds.ts";
import { camera, watchman } from "../security.ts";
import { job, stockOf } from "../state.ts";
import { ABILITIES } from "../tuning.ts";
import type { Outlook } from "./outlook.ts";

/** A scan is worth its charge if so many cells in its range are unexplored. */
const SCAN_CELLS = 120;
/** The jammer is kept until enforcers are about to come. */
const JAMMER_STEP = 3;

/** They may be refused. */
export function choresOf({ view }: BotSeat, { site, thief, toGo }: Outlook): CommandData[] {
  const { world } = site;
  const actor = thief.id;
  const { alarm, isWarned } = world.the(job);
  const chores: CommandData[] = [];
  if (stockOf(world, "jammer") > 0 && isWarned && alarm + 1 >= JAMMER_STEP)
    chores.push({ type: "jammer", actor });
  if (thief.perks.includes("pickpocket"))
    for (const mark of world.all(watchman).filter((each) => each.isNextTo(thief) && !each.suffers(robbed)))
      chores.push({ type: "pickpocket", actor, victim: mark.id });
  if (thief.kind !== SPECIALISTS.hacker) return chores;

  for (const { id } of world.all(camera).filter(({ remembered }) => !remembered))
    chores.push({ type: "hack", actor, device: id });
  // What a scan finds is not known until the turn has played out, so only the charge tells that one is planned.
  const hasSpent = view
    .all(SPECIALISTS.hacker)
    .some(({ id, charges }) => id === actor && charges > thief.charges);
  const isNews = (node: number): boolean =>
    site.tile(node) === "unexplored" &&
    toGo(node) < Infinity &&
    thief.distanceTo(node) <= ABILITIES.scan.range;
  if (thief.charges > 1 && !hasSpent && [...site.tiles.keys()].filter(isNews).length >= SCAN_CELLS)
    chores.push({ type: "scan", actor });
  return chores;
}
