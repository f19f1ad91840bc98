/** All the threats together, as prices for one thief. */
import type { Entity } from "takeback";
import { dog, isAlert } from "../security.ts";
import { PRICES, SHARES } from "./prices.ts";
import type { Threat } from "./threats.ts";

export class Hazards {
  readonly threats: readonly Threat[];
  readonly #seeing: readonly Threat[];
  readonly #hearing: readonly Threat[];
  readonly #isDisguised: boolean;

  constructor(threats: readonly Threat[], isDisguised: boolean) {
    this.threats = threats;
    this.#seeing = isDisguised ? threats.filter(({ watcher }) => watcher.kind === dog) : threats;
    // Those who are alert know where he is already.
    this.#hearing = threats.filter(({ watcher }) => watcher.canAct && !isAlert(watcher));
    this.#isDisguised = isDisguised;
  }

  /** Whether a guard who is after the crew could arrest him in this turn. */
  isChased({ at }: Entity): boolean {
    return this.#seeing.some(({ watcher, nearness }) => isAlert(watcher) && nearness(at) > PRICES.arrest / 2);
  }

  passing(node: number, isLow: boolean, tick = Infinity): number {
    return PRICES.passing * this.#exposure(node, isLow, tick);
  }

  /** It assumes that he crouches there, which is free. */
  staying(node: number): number {
    let price = PRICES.staying * this.#exposure(node, true, Infinity);
    for (const { nearness } of this.#seeing) price += nearness(node);
    // He cannot tell when his disguise runs out.
    const isWatched = this.#isDisguised && this.threats.some(({ watched }) => watched.has(node));
    return isWatched ? price + SHARES.disguised * PRICES.staying : price;
  }

  noise(node: number, range: number): number {
    let count = 0;
    for (const { watcher, hears } of this.#hearing)
      if (hears(node, range)) count += watcher.remembered ? SHARES.guess : 1;
    return PRICES.heard * count * (this.#isDisguised ? SHARES.disguised : 1);
  }

  /**
   * What watched cells add to a route: the share of their price that waiting will not save. So he goes round what stays, and where there is no way round he
   * does not wait for ever.
   */
  lasting(): Map<number, number> {
    const prices = new Map<number, number>();
    for (const { watcher, watched } of this.threats) {
      const inSight = watcher.kind.roams ? SHARES.guardLasts : SHARES.cameraLasts;
      const price = Math.round(
        PRICES.passing * (watcher.remembered ? SHARES.guess * SHARES.cameraLasts : inSight),
      );
      for (const node of watched) prices.set(node, (prices.get(node) ?? 0) + price);
    }
    return prices;
  }

  #exposure(node: number, isLow: boolean, tick: number): number {
    let count = 0;
    for (const threat of this.#seeing)
      if (threat.watched.has(node)) count += shareOf(threat, node, isLow, tick);
    return count;
  }
}

function shareOf(
  { watcher, isCovered, firstLook }: Threat,
  node: number,
  isLow: boolean,
  tick: number,
): number {
  if (isLow && isCovered(node)) return watcher.emote === "?" && !watcher.remembered ? SHARES.shakyCover : 0;
  if (watcher.remembered) return SHARES.guess;
  return isAlert(watcher) || tick < firstLook(node) ? SHARES.harmless : 1;
}
