import type { Json } from "../../../../shared/json.ts";
import type { Mark } from "../../../../shared/protocol/marks.ts";
import type { Cell } from "../../../../shared/space/terrain/cells.ts";
import type { Publication } from "../definition/topic.ts";
import type { Variables } from "../definition/variable.ts";
import type { AnnouncedEvent } from "./announcement.ts";
import type { ChangeSet } from "./change-set.ts";
import { amended, type EntityData } from "./entity-data.ts";
import type { EntityStore } from "./entity-store.ts";
import type { IssuedCommand } from "./issued-command.ts";

/** Takes over what a transaction has done so far, and may run others. Says whether it is to go on. */
export type PauseHandler = (soFar: ChangeSet) => boolean;

/** The only way to change entities, ground and variables. Each write is recorded in a change set, which is its undo. */
export class Transactions {
  readonly #store: EntityStore;
  #variables: Variables;
  #open: ChangeSet | undefined;
  #onPause: PauseHandler | undefined;

  constructor(store: EntityStore, variables: Variables) {
    this.#store = store;
    this.#variables = variables;
  }

  get variables(): Variables {
    return this.#variables;
  }

  get isOpen(): boolean {
    return this.#open !== undefined;
  }

  /** Lets `work` write, as a step of an actor or of nobody. If it throws, all since its last pause is reverted. */
  run(actor: ChangeSet["actor"], work: () => void, onPause?: PauseHandler): ChangeSet {
    this.#open = this.#begin(actor);
    this.#onPause = onPause;
    try {
      work();
      return this.#open;
    } catch (error) {
      this.revert(this.#open);
      throw error;
    } finally {
      this.#open = undefined;
    }
  }

  /** Hands the open change set to the transaction's pause handler, if it has one, and goes on in a new one. */
  pause(): boolean {
    const [soFar, onPause] = [this.#current(), this.#onPause];
    if (!onPause) return true;
    this.#open = undefined;
    try {
      return onPause(soFar);
    } finally {
      this.#open = this.#begin(soFar.actor);
      this.#onPause = onPause;
    }
  }

  /** Whatever was written since must have been reverted first. */
  revert({ changes, variablesBefore, groundBefore }: ChangeSet): void {
    for (let index = changes.length - 1; index >= 0; index--) {
      const change = changes[index];
      if (change) this.#store.set(change.id, change.before);
    }
    this.#variables = variablesBefore;
    this.#store.setGround(groundBefore);
  }

  /** Adds, replaces or, given `undefined`, removes. */
  write(id: string, after: EntityData | undefined): void {
    this.#current().changes.push({ id, before: this.#store.get(id), after });
    this.#store.set(id, after);
  }

  update(id: string, change: Partial<EntityData>): void {
    const before = this.#store.get(id);
    if (!before) throw new Error(`${id} was removed, and cannot be changed.`);
    this.write(id, amended(before, change));
  }

  setCell(node: number, cell: Cell): void {
    const changeSet = this.#current();
    changeSet.cells ??= [];
    changeSet.cells.push([node, cell]);
    this.#store.setGround(this.#store.ground?.with([[node, cell]]));
  }

  setVariable(name: string, value: Json): void {
    if (!this.#open) throw closed();
    this.#variables = { ...this.#variables, [name]: value };
  }

  announce({ type, text, tone, audience, at, about, nodes, teller }: Omit<AnnouncedEvent, "cause">): void {
    const { events, actor } = this.#current();
    events.push({ type, text, tone, audience, at, about, nodes, teller, cause: actor?.side ?? null });
  }

  mark(mark: Mark): void {
    this.#current().marks.push(mark);
  }

  publish(publication: Publication): void {
    this.#current().published.push(publication);
  }

  order(order: IssuedCommand): void {
    const { actor, orders } = this.#current();
    // So that every chain of orders runs through the bus, which cuts an endless one off.
    if (actor)
      throw new Error("A command cannot order another. Publish an event, and order it in a handler.");
    orders.push(order);
  }

  #begin(actor: ChangeSet["actor"]): ChangeSet {
    return {
      actor,
      changes: [],
      events: [],
      marks: [],
      published: [],
      orders: [],
      variablesBefore: this.#variables,
      groundBefore: this.#store.ground,
      cells: undefined,
    };
  }

  #current(): ChangeSet {
    if (!this.#open) throw closed();
    return this.#open;
  }
}

function closed(): Error {
  return new Error("The world can be changed only in a command's execute, a handler or a game's setup.");
}
