/** Abilities, perks and gear. Each is tried by what it would change, and used if the best walk after it is better by more than its price. */
import type { BotSeat, CommandData, Entity, Json } from "takeback";
import { disguised, prisoner, SPECIALISTS } from "../kinds.ts";
import { camera, guard, standing } from "../security.ts";
import { job, stockOf } from "../state.ts";
import { ABILITIES, GEAR, HEAT } from "../tuning.ts";
import type { Ware } from "../wares.ts";
import { Hazards } from "./hazards.ts";
import { PRICES } from "./prices.ts";
import type { Threat } from "./threats.ts";
import { bestWalk, type Outlook, type Walk } from "./walks.ts";

interface Trick {
  readonly type: string;
  readonly input?: Readonly<Record<string, Json>>;
  /** What it uses up. */
  readonly price: number;
  /** Whom it puts out of action. */
  readonly removes?: readonly Entity[];
  /** Where it leaves him. */
  readonly at?: number;
  readonly morePoints?: number;
  readonly disguises?: boolean;
}

/** The trick that does best against a plain walk, if any does better. */
export function bestTrick(
  seat: BotSeat,
  outlook: Outlook,
  threats: readonly Threat[],
  plain: Walk,
): CommandData | undefined {
  const { thief, points } = outlook;
  if (prisoner.has(thief) || threats.length === 0) return undefined;
  const priceAfter = (
    { removes = [], at = thief.at, morePoints = 0, disguises }: Trick,
    cost: number,
  ): number => {
    const left = threats.filter(({ watcher }) => !removes.includes(watcher));
    const occupied = new Set(outlook.occupied);
    for (const each of removes) occupied.delete(each.at);
    const hazards = new Hazards(left, disguises ?? (removes.length === 0 && thief.suffers(disguised)));
    return bestWalk({ ...outlook, hazards, occupied, at, points: points - cost + morePoints }).price;
  };
  // No trick can save more than the walk loses to the threats, and most of the time that is nothing.
  const loss =
    plain.price - priceAfter({ type: "", price: 0, removes: threats.map(({ watcher }) => watcher) }, 0);
  if (loss <= 0) return undefined;
  let best: { readonly command?: CommandData; readonly price: number } = { price: plain.price };
  for (const trick of tricksOf(outlook, threats)) {
    if (trick.price >= loss) continue;
    const command = { type: trick.type, actor: thief.id, ...trick.input };
    const preview = seat.preview(command);
    if (!preview.ok) continue;
    const failure = (1 - preview.odds) * PRICES.arrest;
    const price = trick.price + failure + priceAfter(trick, preview.cost);
    if (price < best.price) best = { command, price };
  }
  return best.command;
}

function tricksOf(outlook: Outlook, threats: readonly Threat[]): Trick[] {
  const { thief, points } = outlook;
  const near = threats
    .map(({ watcher }) => watcher)
    .filter(
      (watcher) => !watcher.remembered && thief.distanceTo(watcher) <= Math.max(points, ABILITIES.hack.range),
    );
  return [...near.flatMap((watcher) => blowsAt(watcher, outlook, threats)), ...escapes(outlook)];
}

function blowsAt(watcher: Entity, outlook: Outlook, threats: readonly Threat[]): Trick[] {
  const { site, thief } = outlook;
  const { world } = site;
  const has = (ware: Ware): boolean => stockOf(world, ware) > 0;
  const removes = [watcher];
  const approach = approachTo(watcher, outlook, threats);
  const fromAfar = (type: string, input: string, price: number): Trick => ({
    type,
    input: { [input]: watcher.id },
    price: price - PRICES.riddance,
    removes,
  });
  const closeUp = (type: string, input: string, price: number): Trick[] =>
    approach ? [{ ...fromAfar(type, input, price + approach.risk), at: approach.at }] : [];
  if (camera.has(watcher)) {
    if (SPECIALISTS.hacker.has(thief)) return [fromAfar("hack", "device", 0)];
    return SPECIALISTS.bruiser.has(thief) ? closeUp("smash", "device", PRICES.heard) : [];
  }
  if (!standing.has(watcher)) return [];
  const heat = thief.perks.includes("coolHead") ? 0 : HEAT.knockOut * PRICES.heat;
  const bribe = ABILITIES.bribe.price * (world.the(job).bribes + 1) * PRICES.dollar;
  const blinded = world
    .all(standing)
    .filter((each) => !each.remembered && each.distanceTo(watcher) <= GEAR.flashbang.radius);
  const flash = PRICES.gear + PRICES.heard + blinded.length * (heat - PRICES.riddance);
  return [
    ...(SPECIALISTS.bruiser.has(thief) ? closeUp("takedown", "victim", heat) : []),
    ...(SPECIALISTS.grifter.has(thief) && guard.has(watcher) ? closeUp("bribe", "victim", bribe) : []),
    ...(thief.charges > 0 ? closeUp("stun", "victim", heat + PRICES.charge) : []),
    ...(has("dart") ? [fromAfar("dart", "victim", heat + PRICES.gear)] : []),
    ...(has("flashbang")
      ? [{ type: "flashbang", input: { at: watcher.at }, price: flash, removes: blinded }]
      : []),
    ...(has("smoke") ? [{ type: "smoke", input: { at: watcher.at }, price: PRICES.gear, removes }] : []),
  ];
}

/** Where a walk up to a watcher ends, and what it risks on the way. */
function approachTo(
  watcher: Entity,
  { site, thief, occupied, points }: Outlook,
  threats: readonly Threat[],
): { readonly at: number; readonly risk: number } | undefined {
  const isOpen = (node: number): boolean =>
    ["floor", "wire"].includes(site.tile(node)) && !occupied.has(node);
  const steps = site.flood(site.beside(watcher.at), (node) => (isOpen(node) ? 1 : Infinity), 1.5 * points);
  if (steps(thief.at) === Infinity) return undefined;
  const hazards = new Hazards(threats, thief.suffers(disguised));
  let [at, risk] = [thief.at, 0];
  while (steps(at) > 0) {
    const here = steps(at);
    at = site.beside(at).find((node) => isOpen(node) && steps(node) < here) ?? at;
    risk +=
      hazards.passing(at, thief.posture.height < 1) + (site.tile(at) === "wire" ? PRICES.trippedWire : 0);
  }
  return { at, risk };
}

function escapes({ site, thief, hazards, toGo, occupied }: Outlook): Trick[] {
  const { world } = site;
  const stim =
    stockOf(world, "stim") > 0 ? [{ type: "stim", price: PRICES.gear, morePoints: GEAR.stim.points }] : [];
  if (thief.charges === 0) return stim;
  const worth = (node: number): number => hazards.staying(node) + toGo(node);
  const jumps = (type: string, nodes: readonly number[]): Trick[] =>
    nodes
      .filter((node) => site.tile(node) === "floor" && !occupied.has(node) && thief.distanceTo(node) > 2)
      .sort((a, b) => worth(a) - worth(b))
      .slice(0, 3)
      .map((to) => ({ type, input: { to }, price: PRICES.charge, at: to }));
  const inSight = world.terrain.sight(thief.at, ABILITIES.dash.range, world.opaque);
  const canDisguise = SPECIALISTS.grifter.has(thief) && !thief.suffers(disguised);
  return [
    ...stim,
    ...(canDisguise ? [{ type: "disguise", price: PRICES.charge - PRICES.riddance, disguises: true }] : []),
    ...(thief.perks.includes("shadow") ? jumps("blink", inSight) : []),
    ...(SPECIALISTS.bruiser.has(thief)
      ? jumps(
          "dash",
          inSight.filter((node) => site.between(thief.at, node).isLine),
        )
      : []),
  ];
}
