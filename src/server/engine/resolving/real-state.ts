import { readVariable, variable } from "../definition/variable.ts";
import type { RulesRevision } from "../revision.ts";
import type { ChangeSet } from "../world/change-set.ts";
import type { Entity } from "../world/entity.ts";
import { idFor, placeOnFloor } from "../world/entity-data.ts";
import type { EntityStore } from "../world/entity-store.ts";
import type { Rules } from "../world/rules.ts";
import { type Clock, NO_DICE, type RollPurpose, type SecretParts, WorldState } from "../world/world-state.ts";
import { dispatch } from "./bus.ts";
import type { MatchDice } from "./match-dice.ts";
import type { Probe } from "./probe.ts";

interface RealParts extends Required<SecretParts> {
  readonly dice: MatchDice;
  readonly revision: RulesRevision;
  readonly probe: Probe | undefined;
}

/** An id holds the time, so only those that were removed at the present time could be given again. */
const RETIRED = variable<{ time: number; ids: readonly string[] }>("takeback: retired ids", {
  time: 0,
  ids: [],
});

/** The truth of a match: the only state with dice, and the only one on which handlers and `onResolve` run. */
export class RealState extends WorldState {
  override readonly isWhole = true;
  readonly #dice: MatchDice;
  readonly #revision: RulesRevision;
  readonly #probe: Probe | undefined;
  /** What the code that is running draws for. With a counter for each purpose, no hidden draw shifts a seen one. */
  #purpose = (): RollPurpose => ({ actor: "", about: [] });

  constructor(rules: Rules, store: EntityStore, clock: Clock, parts: RealParts) {
    super(rules, store, clock, parts);
    this.#dice = parts.dice;
    this.#revision = parts.revision;
    this.#probe = parts.probe;
  }

  override succeeds(odds: number, purpose: RollPurpose): boolean {
    return this.#rollFor(purpose, odds).value < odds;
  }

  override random(actor: string): number {
    return this.#rollFor({ actor, about: [] }).value;
  }

  override draw(): () => number {
    if (!this.transactions.isOpen || !this.secrets.isOpen) throw new Error(NO_DICE);
    const { actor, about } = this.#purpose();
    const { key, value } = this.#rollFor({ actor, about: [...about, "draw"] });
    const more = this.#dice.seriesAfter(key);
    let count = 0;
    return () => (count++ === 0 ? value : more());
  }

  tagOf(id: string): string {
    return this.#dice.tagOf(id);
  }

  override resolve(work: () => void, purpose?: () => RollPurpose): void {
    this.#probe?.onResolve?.();
    this.#drawingFor(purpose, () => this.secrets.openFor(work));
  }

  override attempt(work: () => void, purpose?: () => RollPurpose): ChangeSet | undefined {
    return this.#drawingFor(purpose, () => super.attempt(work));
  }

  override answer(steps: readonly ChangeSet[]): readonly ChangeSet[] {
    return dispatch(this, steps);
  }

  override beginTick(actors: Entity[]): Entity[] {
    this.#dice.beginTick();
    return this.#dice.orderSides(actors);
  }

  override newId(kind: string, place: number | string): string {
    const retired = this.#retiredIds();
    return idFor(
      kind,
      placeOnFloor(place, this.clock.floor),
      this.clock.time,
      (id) => this.store.get(id) !== undefined || retired.includes(id),
    );
  }

  override retireId(id: string): void {
    if (this.#revision.reusesIds) return;
    this.world.set(RETIRED, { time: this.clock.time, ids: [...this.#retiredIds(), id] });
  }

  override checkRoute(name: string): void {
    const { routes } = this.layout;
    if (Object.hasOwn(routes, name)) return;
    throw new RangeError(
      `The level has no route "${name}". Draw it, or use one of: ${Object.keys(routes).join(", ")}.`,
    );
  }

  #retiredIds(): readonly string[] {
    const { time, ids } = readVariable(this.transactions.variables, RETIRED);
    return time === this.clock.time ? ids : [];
  }

  #drawingFor<T>(purpose: (() => RollPurpose) | undefined, work: () => T): T {
    const former = this.#purpose;
    this.#purpose = purpose ?? former;
    try {
      return work();
    } finally {
      this.#purpose = former;
    }
  }

  #rollFor(purpose: RollPurpose, odds?: number): ReturnType<MatchDice["roll"]> {
    const roll = this.#dice.roll(purpose);
    this.#probe?.onRoll?.({ ...purpose, ...roll, odds });
    return roll;
  }
}
