import type { RulesRevision } from "../revision.ts";
import type { Entity } from "../world/entity.ts";
import type { Clock, RollPurpose } from "../world/world-state.ts";
import { Dice } from "./dice.ts";

/** How often each purpose has been rolled for. */
export interface DrawData {
  readonly turn: number;
  readonly counts: readonly (readonly [counter: string, draws: number])[];
}

export const NO_DRAWS: DrawData = { turn: 1, counts: [] };

/** One match's dice. They count the draws for each purpose, so that no key is drawn twice. */
export class MatchDice {
  readonly #dice: Dice;
  readonly #revision: RulesRevision;
  readonly #clock: Clock;
  readonly #counts: Map<string, number>;
  #turn: number;

  constructor(seed: string, revision: RulesRevision, clock: Clock, { turn, counts }: DrawData) {
    this.#dice = new Dice(seed);
    this.#revision = revision;
    this.#clock = clock;
    this.#counts = new Map(counts);
    this.#turn = turn;
  }

  beginTick(): void {
    if (this.#revision.countsDrawsFor === "tick") this.#counts.clear();
  }

  roll(purpose: RollPurpose): { readonly key: string; readonly value: number } {
    const { countsDrawsFor, counterOf, keyOf } = this.#revision;
    if (countsDrawsFor === "turn" && this.#turn !== this.#clock.turn) this.#counts.clear();
    this.#turn = this.#clock.turn;
    const counter = counterOf(purpose);
    const draw = this.#counts.get(counter) ?? 0;
    this.#counts.set(counter, draw + 1);
    const key = keyOf(this.#clock, counter, draw);
    return { key, value: this.#dice.roll(key) };
  }

  /** The numbers that follow a roll, for a draw that needs several. However many it takes, it counts as one. */
  seriesAfter(key: string): () => number {
    return this.#dice.series(key);
  }

  /** A name for an entity that tells nothing of it, or of any other. */
  tagOf(id: string): string {
    return this.#dice.roll("tag", id).toString(36).slice(2, 10);
  }

  /** Where several sides' seats act in one tick, the dice say which side goes first. Brains stay last. */
  orderSides(actors: Entity[]): Entity[] {
    const first = actors[0]?.side;
    const isOneSide = actors.every(({ side, controller }) => controller !== "seat" || side === first);
    if (isOneSide && this.#revision.shuffles === "sides") return actors;
    const { turn, tick } = this.#clock;
    const groupOf = ({ id, side, controller }: Entity): string | null =>
      this.#revision.shuffles === "actors" ? id : controller === "seat" ? side : null;
    const groups = [...new Set(actors.map(groupOf))];
    const ranks = new Map(
      groups.map((group) => [group, group === null ? 1 : this.#dice.roll("order", turn, tick, group)]),
    );
    const ranked = actors.map((actor) => ({ actor, rank: ranks.get(groupOf(actor)) ?? 1 }));
    return ranked.sort((a, b) => a.rank - b.rank).map(({ actor }) => actor);
  }

  toJSON(): DrawData {
    return { turn: this.#turn, counts: [...this.#counts] };
  }
}
