/** The abilities, perks and gear that a thief could use against the watchers near him, each with what it would change. */
import type { Entity, Json } from "takeback";
import { disguised, SPECIALISTS } from "../kinds.ts";
import { camera, courier, guard, isAlert, standing } from "../security.ts";
import { job, stockOf } from "../state.ts";
import { ABILITIES, GEAR, HEAT } from "../tuning.ts";
import type { Ware } from "../wares.ts";
import type { Outlook } from "./outlook.ts";
import { GAINS, PRICES, ROUTE } from "./prices.ts";

/** For the blow, and for following a guard who walks on. */
const SPARE_POINTS = 4;
/** How many landing places of a blink or a dash are tried. */
const LANDINGS = 3;

export interface Trick {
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

export function tricksOf(outlook: Outlook): Trick[] {
  const { thief, points } = outlook;
  const near = outlook.hazards.threats
    .map(({ watcher }) => watcher)
    .filter(
      (watcher) =>
        !watcher.remembered &&
        watcher.canAct &&
        thief.distanceTo(watcher) <= Math.max(points, ABILITIES.hack.range),
    );
  return [...near.flatMap((watcher) => blowsAt(watcher, outlook)), ...escapes(outlook)];
}

function blowsAt(watcher: Entity, outlook: Outlook): Trick[] {
  const { site, thief } = outlook;
  const { world } = site;
  const has = (ware: Ware): boolean => stockOf(world, ware) > 0;
  const removes = [watcher];
  const approach = approachTo(watcher, outlook);
  const fromAfar = (type: string, input: string, price: number): Trick => ({
    type,
    input: { [input]: watcher.id },
    price: price - riddanceOf(watcher),
    removes,
  });
  const closeUp = (type: string, input: string, price: number): Trick[] =>
    approach ? [{ ...fromAfar(type, input, price + approach.risk), at: approach.at }] : [];
  if (watcher.kind === camera) {
    if (thief.kind === SPECIALISTS.hacker) return [fromAfar("hack", "device", 0)];
    return thief.kind === SPECIALISTS.bruiser ? closeUp("smash", "device", PRICES.heard) : [];
  }
  if (watcher.kind === courier) return [];
  const heat = thief.perks.includes("coolHead") ? 0 : HEAT.knockOut * PRICES.heat;
  const bribe = ABILITIES.bribe.price * (world.the(job).bribes + 1) * PRICES.dollar;
  const blinded = world
    .all(standing)
    .filter((each) => !each.remembered && each.distanceTo(watcher) <= GEAR.flashbang.radius);
  const flash = PRICES.gear + PRICES.heard + blinded.reduce((sum, each) => sum + heat - riddanceOf(each), 0);
  return [
    ...(thief.kind === SPECIALISTS.bruiser
      ? closeUp("takedown", "victim", heat + ((approach?.risk ?? 0) >= PRICES.passing ? PRICES.miss : 0))
      : []),
    ...(thief.kind === SPECIALISTS.grifter && watcher.kind === guard
      ? closeUp("bribe", "victim", bribe)
      : []),
    ...(thief.charges > 0 ? closeUp("stun", "victim", heat + PRICES.charge) : []),
    ...(has("dart") ? [fromAfar("dart", "victim", heat + PRICES.gear)] : []),
    ...(has("flashbang")
      ? [{ type: "flashbang", input: { at: watcher.at }, price: flash, removes: blinded }]
      : []),
    ...(has("smoke") ? [{ type: "smoke", input: { at: watcher.at }, price: PRICES.smoke, removes }] : []),
  ];
}

function riddanceOf(watcher: Entity): number {
  return isAlert(watcher) && watcher.kind.roams ? GAINS.endOfChase : GAINS.riddance;
}

/** Where a walk up to a watcher ends, and what it risks on the way. */
function approachTo(
  watcher: Entity,
  { site, thief, occupied, points, hazards }: Outlook,
): { readonly at: number; readonly risk: number } | undefined {
  const isOpen = (node: number): boolean =>
    ["floor", "wire"].includes(site.tile(node)) && !occupied.has(node);
  const steps = site.flood(site.beside(watcher.at), (node) => (isOpen(node) ? 1 : Infinity), 1.5 * points);
  if (steps(thief.at) === Infinity) return undefined;
  let [at, risk] = [thief.at, 0];
  while (steps(at) > 0) {
    const here = steps(at);
    at = site.beside(at).find((node) => isOpen(node) && steps(node) < here) ?? at;
    risk = Math.max(
      risk,
      site.tile(at) === "wire" ? ROUTE.trippedWire : hazards.passing(at, thief.posture.height < 1),
    );
  }
  const needed = steps(thief.at) / thief.posture.speed + SPARE_POINTS;
  const isLongShot = steps(thief.at) > 0 && !isAlert(watcher) && needed > points;
  return { at, risk: risk + (isLongShot ? PRICES.longShot : 0) };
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
      .slice(0, LANDINGS)
      .map((to) => ({ type, input: { to }, price: PRICES.charge, at: to }));
  const inSight = world.terrain.sight(thief.at, ABILITIES.dash.range, world.opaque);
  const canDisguise = thief.kind === SPECIALISTS.grifter && !thief.suffers(disguised);
  return [
    ...stim,
    ...(canDisguise ? [{ type: "disguise", price: PRICES.charge, disguises: true }] : []),
    ...(thief.perks.includes("shadow") ? jumps("blink", inSight) : []),
    ...(thief.kind === SPECIALISTS.bruiser
      ? jumps(
          "dash",
          inSight.filter((node) => site.between(thief.at, node).isLine),
        )
      : []),
  ];
}
