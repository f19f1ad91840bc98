/** All the threats together, as prices for one thief. */

import { isAlert } from "../commands/deeds.ts";
import { dog } from "../security.ts";
import { PRICES } from "./prices.ts";
import type { Threat } from "./threats.ts";

export class Hazards {
  readonly #seeing: readonly Threat[];
  readonly #hearing: readonly Threat[];
  readonly #isUnseen: boolean;

  /** A disguise fools all but dogs. */
  constructor(threats: readonly Threat[], isDisguised: boolean) {
    this.#seeing = isDisguised ? threats.filter(({ watcher }) => dog.has(watcher)) : threats;
    // Those who are alert know where he is already.
    this.#hearing = threats.filter(({ watcher }) => !isAlert(watcher));
    this.#isUnseen = isDisguised;
  }

  passing(node: number, isLow: boolean): number {
    return PRICES.passing * this.#exposure(node, isLow);
  }

  /** It takes him to crouch there, which is free. */
  staying(node: number): number {
    let price = PRICES.staying * this.#exposure(node, true);
    for (const { nearness } of this.#seeing) price += nearness(node);
    return price;
  }

  noise(node: number, range: number): number {
    let price = 0;
    for (const threat of this.#hearing)
      if (threat.hears(node, range)) price += threat.watcher.remembered ? PRICES.heard / 4 : PRICES.heard;
    return this.#isUnseen ? price / 4 : price;
  }

  /** How many will see a cell. One who has raised the alarm already counts for little. */
  #exposure(node: number, isLow: boolean): number {
    let count = 0;
    for (const threat of this.#seeing)
      if (threat.watched.has(node) && !(isLow && threat.isCovered(node)))
        count += isAlert(threat.watcher) ? 0.2 : 1;
    return count;
  }
}
