/**
 * Spree's bots. Each time that one is asked, it surveys what the crew knows, shares out the errands, and floods a route for a thief, taking
 * the unexplored for slow floor. It then gives the first command of his best walk or trick. It keeps no state, and never asks for `options`.
 */
import type { Bot, BotSeat, CommandData, World } from "takeback";
import { freeMember, freeThief, prisoner } from "../kinds.ts";
import { isAtExit, isAtFence } from "../state.ts";
import { assign } from "./assignment.ts";
import { choresOf } from "./chores.ts";
import { agendaOf } from "./errands.ts";
import { Hazards } from "./hazards.ts";
import { changeTo, firstLegOf, partingOrders } from "./orders.ts";
import { type Outlook, outlookOf, type Survey } from "./outlook.ts";
import { shop } from "./shopping.ts";
import { Site } from "./site.ts";
import { TEMPERAMENTS, type Temperament } from "./temperament.ts";
import { threatsOn } from "./threats.ts";
import { bestTrick } from "./tricks.ts";
import { bestWalk, GAITS } from "./walks.ts";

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
  const { view, world, actors } = seat;
  const { isWary } = temperament;
  const site = new Site(world);
  const survey = { view, site, threats: isWary ? threatsOn(site, seat) : [], isWary };
  const agenda = agendaOf(site, seat);
  const errands = assign(site, view, agenda, temperament);
  // The prisoner goes first, so that his escort knows where he will be.
  const crew = actors
    .filter(freeMember.has)
    .sort((a, b) => Number(b.kind === prisoner) - Number(a.kind === prisoner));
  for (const thief of crew) {
    const command = orderFor(seat, outlookOf(survey, thief, errands.get(thief) ?? agenda.getaway));
    if (command) return command;
  }
  return errands.size === 0 ? departure(seat, survey) : undefined;
}

function orderFor(seat: BotSeat, outlook: Outlook): CommandData | undefined {
  const { thief, isWary, hazards, errand, toGo } = outlook;
  const isChased = hazards.isChased(thief);
  // A walk up to a guard is too slow in a crouch.
  if (isChased && thief.stance === GAITS.crouch.stance) return changeTo(GAITS.walk, thief);
  const walk = bestWalk(outlook);
  const stays = walk.steps.length === 0;
  const { deed } = errand;
  return (
    bestTrick(seat, outlook, walk) ??
    firstAccepted(seat, [
      ...(isWary && !isChased ? choresOf(seat, outlook) : []),
      ...(stays && deed && toGo(thief.at) === 0 ? [{ type: deed.type, actor: thief.id, ...deed.input }] : []),
      ...(stays ? partingOrders(outlook) : firstLegOf(walk, outlook)),
    ])
  );
}

/** Once all stand at the exit. One who merely plans to may yet be halted and left behind, which is risked only in a chase. */
function departure(seat: BotSeat, { threats }: Survey): CommandData | undefined {
  const { view, world, actors } = seat;
  const hazards = new Hazards(threats, false);
  const areAllOut = (state: World): boolean => state.all(freeMember).every((who) => isAtExit(state, who));
  const isChase = world.all(freeMember).some((who) => hazards.isChased(who));
  const drivers = areAllOut(world) && (isChase || areAllOut(view)) ? actors.filter(freeThief.has) : [];
  return firstAccepted(
    seat,
    drivers.map(({ id }) => ({ type: "leave", actor: id })),
  );
}

function firstAccepted(seat: BotSeat, commands: readonly CommandData[]): CommandData | undefined {
  return commands.find((command) => seat.preview(command).ok);
}
