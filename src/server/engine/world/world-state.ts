import type { Terrain } from "../../../../shared/space/index.ts";
import type { Layout } from "../definition/level.ts";
import { policyIn } from "../definition/phase.ts";
import type { Variables } from "../definition/variable.ts";
import type { TurnPolicy } from "../turns/turn-policy.ts";
import type { TurnData } from "../turns/turns.ts";
import type { ChangeSet } from "./change-set.ts";
import { type Entity, Handle } from "./entity.ts";
import type { EntityStore } from "./entity-store.ts";
import { HandleCache } from "./handle-cache.ts";
import { isForSeat } from "./off-board.ts";
import type { Owner } from "./owners.ts";
import type { Rules } from "./rules.ts";
import { SecretGate } from "./secret-gate.ts";
import { Transactions } from "./transactions.ts";
import { World } from "./world.ts";

export interface Clock
  extends Readonly<Pick<TurnData, "sides" | "current" | "phase" | "initiative" | "floor" | "floorBeganIn">> {
  readonly turn: number;
  /** Ticks since the turn began. */
  readonly tick: number;
  /** What memories and effects age by, in ticks. */
  readonly time: number;
  readonly seats: readonly { readonly side: string; readonly resigned: boolean }[];
}

/** What a view and a draft do not have. */
export interface SecretParts {
  readonly layout?: Layout;
  readonly variables?: Variables;
}

/** What a roll is for. */
export interface RollPurpose {
  readonly actor: string;
  /** The command's type and the ids that it is aimed at; empty for a brain's own roll. */
  readonly about: readonly string[];
}

export const NO_DICE =
  "There are no dice here, since this code can be run again, as by undo. Pick, roll and shuffle inside onResolve(...), in a handler, in a prompt's `answered` or in setup.";

const NO_LAYOUT: Layout = { routes: {}, zones: {} };

/**
 * Entities with rules running on them, which reach them through `world`. There are two sorts: the match's one
 * `RealState`, and any number of `ImaginedState`s. The abstract methods are all that differs between them.
 */
export abstract class WorldState {
  readonly rules: Rules;
  readonly store: EntityStore;
  readonly clock: Clock;
  readonly layout: Layout;
  readonly handles: HandleCache;
  readonly transactions: Transactions;
  readonly secrets: SecretGate;
  readonly world: World = new World(this);
  /** Whether it holds all that there is, and keeps nothing from any seat. */
  abstract readonly isWhole: boolean;
  /** The seat on whose behalf rules are running. */
  #reader: number | undefined;

  constructor(
    rules: Rules,
    store: EntityStore,
    clock: Clock,
    { layout = NO_LAYOUT, variables = {} }: SecretParts = {},
  ) {
    this.rules = rules;
    this.store = store;
    this.clock = clock;
    this.layout = layout;
    this.handles = new HandleCache(store, (data) => new Handle(this, data));
    this.transactions = new Transactions(store, variables);
    this.secrets = new SecretGate(this.transactions);
  }

  /** As this state has it. */
  get terrain(): Terrain {
    return this.store.ground?.terrain ?? this.rules.terrain;
  }

  /** The turn policy of the phase that is on. */
  get policy(): TurnPolicy {
    return policyIn(this.rules.game, this.clock.phase);
  }

  /**
   * A side's view and draft hold the secrets of all its seats, as their commands are drafted together. Rules read only
   * those of the seat that they run for; outside this call, none.
   */
  asSeat<T>(seat: number | undefined, work: () => T): T {
    const former = this.#reader;
    this.#reader = seat;
    try {
      return work();
    } finally {
      this.#reader = former;
    }
  }

  mayReadSeat(seat: number | null): boolean {
    return this.isWhole || seat === this.#reader;
  }

  /** An entity, unless it is kept from the seat that rules are running for. */
  find(id: string): Entity | undefined {
    const entity = this.handles.get(id);
    return entity && this.shows(entity) ? entity : undefined;
  }

  shows({ id, isOffBoard }: Entity): boolean {
    const record = isOffBoard && !this.isWhole ? this.store.get(id) : undefined;
    return !record || isForSeat(this, record, this.#reader);
  }

  /** Runs a game's own code with the secrets open. A throw is rolled back and reported. */
  attempt(work: () => void, _purpose?: () => RollPurpose): ChangeSet | undefined {
    try {
      return this.transactions.run(undefined, () => this.secrets.openFor(work));
    } catch (error) {
      this.rules.onFault(error);
      return undefined;
    }
  }

  /** The clock's time, for rules to read. A memory notes that they did. */
  readTime(): number {
    return this.clock.time;
  }

  /** The seat whose player an actor belongs to. */
  seatOf(actor: Entity): number | undefined {
    return actor.seat;
  }

  /** An entity has been given to an owner. */
  onOwned(_id: string, _owner: Owner): void {}

  /** Whether a command's `chance` comes off. */
  abstract succeeds(odds: number, purpose: RollPurpose): boolean;

  /** A brain's roll, from 0 up to 1. */
  abstract random(actor: string): number;

  /** The numbers for one pick, roll or shuffle, from 0 up to 1. It throws where there are no dice. */
  abstract draw(): () => number;

  /** Runs a command's `onResolve`, or skips it. What it draws is for `purpose`. */
  abstract resolve(work: () => void, purpose?: () => RollPurpose): void;

  /** Hands what some steps published to the game's handlers. Returns the steps' change sets, then the handlers'. */
  abstract answer(steps: readonly ChangeSet[]): readonly ChangeSet[];

  /** Begins a tick. Returns its actors in the order in which they step, which only dice can change. */
  abstract beginTick(actors: Entity[]): Entity[];

  /** The id for an entity that is being spawned. */
  abstract newId(kind: string, place: number | string): string;

  /** An entity has been removed, and no other is to get its id. */
  abstract retireId(id: string): void;

  /** Throws if an actor cannot be given this route. */
  abstract checkRoute(name: string): void;
}
