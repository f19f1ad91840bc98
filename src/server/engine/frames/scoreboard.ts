import { type PanelParts, partsOf } from "../definition/panel.ts";
import type { WorldState } from "../world/world-state.ts";
import type { Picture } from "./pictures.ts";

/** What the rules reveal to spectators, whose own view holds no entity to count from. */
export class Scoreboard {
  readonly #real: WorldState;
  #parts: PanelParts = { panel: [] };

  constructor(real: WorldState) {
    this.#real = real;
  }

  /** The public picture with the scoreboard as its panel. That stays the very same list until it changes. */
  addTo(picture: Picture): Picture {
    const { rules, world } = this.#real;
    if (!rules.game.hooks.scoreboard) return picture;
    try {
      // An id in the world would tell where its entity started.
      const shown = rules.game.hooks.scoreboard(world).filter((item) => item.type !== "meter" || !item.about);
      this.#parts = partsOf(shown, this.#parts);
    } catch (error) {
      rules.onFault(error);
      this.#parts = { panel: [] };
    }
    return { ...picture, ...this.#parts };
  }
}
