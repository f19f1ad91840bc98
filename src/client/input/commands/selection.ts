import type { View } from "../../connection/view.ts";
import type { AnswerCache } from "./answer-cache.ts";

/** When the selection moves to another piece without being asked to. */
export class Selection {
  /** The turn of an actor that the order of initiative last gave this seat. */
  #activation = "";
  #askedAtTick: number | undefined;

  /** The piece to have selected in a new view: the one whose turn has just come, or a stand-in for one that is gone. */
  due({ actors, order, turn }: View, selected: string | null): string | null {
    const active = order?.active ?? "";
    const activation = `${turn} ${active}`;
    const hasBegun = activation !== this.#activation && actors.includes(active);
    this.#activation = activation;
    if (hasBegun) return active;
    return selected !== null && actors.includes(selected) ? selected : (actors[0] ?? null);
  }

  /** One who can do nothing after a tick, such as a captive, gives way. One whose plan is merely full does not. */
  async heir(
    answers: AnswerCache,
    { actors, tick }: View,
    selected: string | null,
  ): Promise<string | undefined> {
    const hasTicked = tick !== this.#askedAtTick;
    this.#askedAtTick = tick;
    const hasUse = async (actor: string): Promise<boolean> => (await answers.usable(actor)).types.length > 0;
    if (selected === null || !hasTicked || (await hasUse(selected))) return undefined;
    for (const actor of actors) if (await hasUse(actor)) return actor;
    return undefined;
  }
}
