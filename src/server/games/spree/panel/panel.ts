import type { Card, PanelItem, PanelWidget, Viewer, World } from "takeback";
import type { Job } from "../buildings/index.ts";
import { freeThief, specialist, thief } from "../kinds.ts";
import { PERK_CARDS } from "../perks.ts";
import { POLICE, stepInWords, turnsUntil } from "../rules/alarm.ts";
import { chargesOf, turnsUntilRookie } from "../rules/crew.ts";
import { isAtFence, job, jobNumber, jobOf, mustSucceed, player, run, stockOf } from "../state.ts";
import { GEAR, JOBS } from "../tuning.ts";
import { WARE_CARDS, WARES } from "../wares.ts";
import { goals, leavingNote } from "./goals.ts";
import { hintFor } from "./hints.ts";

type Item = PanelItem | PanelWidget;

const NEXT_JOB: Readonly<Record<Job, string>> = {
  vault: "a vault, with two breakers to cut",
  rescue: "a rescue, with a slow prisoner to bring out",
  tail: "a tail, with a courier to follow",
};

export function panel(view: World, viewer: Viewer): Item[] {
  return (isAtFence(view) ? fencePanel : jobPanel)(view, viewer).filter((item) => item !== undefined);
}

export function scoreboard(world: World): Item[] {
  return [
    { type: "meter", label: "Job", value: jobNumber(world.floor), max: JOBS },
    { type: "counter", label: "Score", value: world.the(run).score },
  ];
}

function line(text: string | undefined | false): PanelWidget | undefined {
  return text ? { type: "text", text } : undefined;
}

function jobPanel(view: World, viewer: Viewer): (Item | undefined)[] {
  const { draft, seat } = viewer;
  const { alarm, turn } = view.the(job);
  const isFirst = view.floor === 1;
  const bagged = draft.all(freeThief).reduce((sum, { bag }) => sum + bag, 0);
  return [
    ...goals(view),
    // In the first building, the hints need the room.
    isFirst ? undefined : { type: "meter", label: "Job", value: jobNumber(view.floor), max: JOBS },
    { type: "meter", label: "Alarm", value: alarm, max: POLICE, tone: "danger" },
    ...draft.all(freeThief).map((each): PanelItem => {
      const max = Math.max(each.charges, chargesOf(draft, each));
      return { type: "meter", label: "Charges", about: each.id, value: each.charges, max };
    }),
    leavingNote(draft),
    alarmNote(draft),
    line(waitingNote(view, viewer)),
    line(isFirst && turn <= 3 && view.the(player, viewer).dailyNote),
    line(hintFor(view, seat)),
    bagged > 0 ? { type: "counter", label: "Bagged", value: bagged, icon: "cash" } : undefined,
    line(gearNote(draft)),
  ];
}

function alarmNote(draft: World): PanelWidget | undefined {
  const next = draft.the(job).alarm + 1;
  if (next > POLICE) return undefined;
  const turns = turnsUntil(draft, next);
  const police = next < POLICE ? ` Police in ${turnsUntil(draft, POLICE)} turns.` : "";
  return turns === 1
    ? { type: "text", tone: "danger", text: `Next turn: ${stepInWords(next)}.` }
    : { type: "text", text: `In ${turns} turns ${stepInWords(next)}.${police}` };
}

function waitingNote(view: World, viewer: Viewer): string | undefined {
  const own = view.all(thief).filter(({ seat }) => seat === viewer.seat);
  const turns = turnsUntilRookie(view.the(player, viewer));
  if (own.length === 0 || own.some(freeThief.has)) return undefined;
  return `Unless you are freed, you get a rookie ${turns === 1 ? "next turn" : `in ${turns} turns`}.`;
}

function gearNote(draft: World): string | undefined {
  const owned = WARES.filter((ware) => stockOf(draft, ware) > 0);
  const names = owned.map(
    (ware) => WARE_CARDS[ware].label + (stockOf(draft, ware) > 1 ? ` ×${stockOf(draft, ware)}` : ""),
  );
  return names.length > 0 ? `Gear: ${names.join(", ")}` : undefined;
}

/** Written out, so that the perks on offer can be compared at a glance. */
function explained({ label, help }: Card): PanelWidget {
  return { type: "text", text: `${label}: ${help}` };
}

function fencePanel(view: World, viewer: Viewer): (Item | undefined)[] {
  const { draft } = viewer;
  const { cash, score, wares, report } = draft.the(run);
  const { id: actor, offer, chosen, perks, dailyNote } = draft.the(player, viewer);
  const held = view.all(specialist).filter(({ captive }) => captive);
  const perkCards = offer.map(
    (perk): Card => ({
      ...PERK_CARDS[perk],

      ...(chosen.includes(perk) && { badge: "✓" }),
      command: { type: "pick", actor, perk },
    }),
  );
  const wareCards = wares.map(
    (ware): Card => ({
      ...WARE_CARDS[ware],
      icon: ware,
      badge: `$${GEAR[ware].price}`,
      ...(viewer.seat >= 0 && { command: { type: "buy", actor, ware } }),
    }),
  );
  const names = perks.map((perk) => PERK_CARDS[perk].label);
  return [
    { type: "objective", text: "Pick a perk", done: chosen.length > 0 },
    { type: "objective", text: "Buy gear if you like, and end the turn", done: false },
    { type: "counter", label: "Cash", value: cash, icon: "cash" },
    { type: "counter", label: "Score", value: score },
    line(`${report} Next is ${NEXT_JOB[jobOf(view)]}.`),
    mustSucceed(view)
      ? { type: "text", tone: "warning", text: "The next job must be done, or the run is lost." }
      : undefined,
    line(dailyNote),
    line(held.length > 0 && `Held in the next building: ${held.map(({ name }) => name).join(", ")}.`),
    ...(chosen.length > 0 ? chosen : offer).map((perk) => explained(PERK_CARDS[perk])),
    line(names.length > 0 && `Perks: ${names.join(", ")}`),
    line(gearNote(draft)),
    offer.length > 0 ? { type: "cards", label: "Perk", cards: perkCards } : undefined,
    { type: "cards", label: "Gear", cards: wareCards },
  ];
}
