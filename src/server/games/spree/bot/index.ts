/**
 * Spree's bots. Each time that one is asked, it surveys what the crew knows, shares out the errands, and floods a route for a thief, taking
 * the unexplored for slow floor. It then gives the first command of his best walk or trick. It keeps no state, and never asks for `options`.
 */
import type { Bot, BotSeat, CommandData } from "takeback";
import { disguised, freeMember, freeThief, type Member } from "../kinds.ts";
import { isAtExit, isAtFence } from "../state.ts";
import { Assignment } from "./assignment.ts";
import { choresOf } from "./chores.ts";
import { agendaOf, type Errand } from "./errands.ts";
import { Hazards } from "./hazards.ts";
import { firstLegOf, partingOrders } from "./orders.ts";
import { passagesFor, routeCosts } from "./passage.ts";
import { PRICES } from "./prices.ts";
import { shop } from "./shopping.ts";
import { Site } from "./site.ts";
import { TEMPERAMENTS, type Temperament } from "./temperament.ts";
import { type Threat, threatsOn } from "./threats.ts";
import { bestTrick } from "./tricks.ts";
import { bestWalk, type Outlook } from "./walks.ts";

/** The first is the default. */
export const bots = {
  careful: botWith(TEMPERAMENTS.careful),
  greedy: botWith(TEMPERAMENTS.greedy),
  rushing: botWith(TEMPERAMENTS.rushing),
};

function botWith(temperament: Temperament): Bot {
  return (seat) => (isAtFence(seat.view) ? shop(seat) : burgle(seat, temperament)) ?? "endTurn";
}

function burgle(seat: BotSeat, temperament: Temperament): CommandData | undefined {
  const site = new Site(seat.world);
  const assignment = new Assignment(site, seat.view, agendaOf(site, seat), temperament);
  const threats = temperament.isWary ? threatsOn(site, seat) : [];
  const crew = seat.actors.filter(freeMember.has);
  const leaving = assignment.isBusy ? undefined : departure(seat);
  if (leaving) return leaving;
  for (const thief of crew) {
    const errand = assignment.errandOf(thief);
    const outlook = outlookOf(seat, site, thief, errand, threats, temperament);
    const command = ordersFor(seat, outlook, errand, threats);
    if (command) return command;
  }
  return undefined;
}

/** Only once all stand at the exit: one who merely plans to may yet be halted, and left behind. */
function departure({ view, world, actors, preview }: BotSeat): CommandData | undefined {
  const isReady = [view, world].every((each) => each.all(freeMember).every((who) => isAtExit(each, who)));
  const driver = actors.find(freeThief.has);
  const command = isReady && driver ? { type: "leave", actor: driver.id } : undefined;
  return command && preview(command).ok ? command : undefined;
}

function outlookOf(
  { view }: BotSeat,
  site: Site,
  thief: Member,
  errand: Errand,
  threats: readonly Threat[],
  { isWary }: Temperament,
): Outlook {
  const passages = passagesFor(site, thief, isWary);
  const costOf = routeCosts(site, passages);
  const watched = new Set(threats.flatMap((threat) => [...threat.watched]));
  const others = site.world.all().filter((each) => each !== thief && each.kind.roams && each.blocks);
  return {
    site,
    thief,
    isWary,
    passages,
    hazards: new Hazards(threats, thief.suffers(disguised)),
    occupied: new Set(others.map(({ at }) => at)),
    peeked: new Set(view.all(freeMember).flatMap(({ vantage }) => vantage ?? [])),
    toGo: site.flood(errand.stands, (node) => costOf(node) + (watched.has(node) ? PRICES.watchedLater : 0)),
    deedPoints: errand.deed?.points,
    at: thief.at,
    points: thief.points,
  };
}

function ordersFor(
  seat: BotSeat,
  outlook: Outlook,
  { deed }: Errand,
  threats: readonly Threat[],
): CommandData | undefined {
  const { thief, isWary, toGo } = outlook;
  const accepted = (commands: readonly (CommandData | undefined)[]): CommandData | undefined =>
    commands.find((command) => command && seat.preview(command).ok);
  const walk = bestWalk(outlook);
  const isThere = walk.steps.length === 0 && toGo(thief.at) === 0;
  return (
    bestTrick(seat, outlook, threats, walk) ??
    accepted([
      ...(isWary && outlook.hazards.staying(thief.at) < PRICES.arrest / 2 ? choresOf(seat, outlook) : []),
      isThere && deed ? { type: deed.type, actor: thief.id, ...deed.input } : undefined,
      firstLegOf(walk, outlook),
      ...(walk.steps.length === 0 ? partingOrders(outlook, (other) => false) : []),
    ])
  );
}
