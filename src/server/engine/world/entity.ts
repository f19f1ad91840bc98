import { frozen, type Json } from "../../../../shared/json.ts";
import { OFF_BOARD } from "../../../../shared/protocol/frame.ts";
import { stepCost } from "../../../../shared/space/graph.ts";
import { distance, normalFacing } from "../../../../shared/space/index.ts";
import type { Aspect } from "../definition/aspect.ts";
import type { StatusEffect } from "../definition/effect.ts";
import type { Field } from "../definition/field.ts";
import type { Kind } from "../definition/kind.ts";
import type { Selector } from "../definition/selector.ts";
import type { Posture } from "../definition/stances.ts";
import { isDisabledBy, withEffect } from "./effects.ts";
import type { Effect, EntityData } from "./entity-data.ts";
import { nameOf } from "./entity-name.ts";
import type { Slot } from "./entity-store.ts";
import type { WorldState } from "./world-state.ts";

type FieldValue = Json | Entity | undefined;

/** Ends the prototype chain of a handle. A value that landed on the handle itself would be neither undone nor stored. */
const UNDECLARED = new Proxy(
  {},
  {
    set(_, name, __, receiver) {
      const owner =
        receiver instanceof Entity ? `A "${receiver.kind.name}" has no open` : "This entity has no secret";
      throw new TypeError(`${owner} field "${String(name)}". Declare it in the kind's \`fields\`.`);
    },
  },
);

/** The property for a field. Set inside `Entity`, whose private parts it needs. */
let propertyFor: (name: string) => PropertyDescriptor;

/**
 * What rules hold of an entity. It reads like a mutable object, but each write goes through a transaction,
 * which records it. That is why no command needs an inverse.
 */
export class Entity {
  readonly #state: WorldState;
  readonly #kind: Kind;
  /** Kept after its removal, so that it can still be read. */
  #slot: Readonly<Slot>;
  /** The store's `lastArrival` when the slot was looked up. */
  #boundAt = -1;

  static {
    propertyFor = (name) => ({
      get(this: Entity): FieldValue {
        return this.#shows(name) ? this.#read(name) : undefined;
      },
      set(this: Entity, value: FieldValue) {
        if (!this.#shows(name))
          throw new TypeError(
            `A "${this.#kind.name}" has no open field "${name}". Declare it in the kind's \`fields\`.`,
          );
        this.#write(name, value);
      },
    });
  }

  /** @internal */
  constructor(state: WorldState, data: EntityData) {
    this.#state = state;
    this.#kind = state.rules.kind(data.kind);
    this.#slot = { record: data, editedAt: 0 };
  }

  /** It differs between the world and each side's view. To keep an entity in a field, use `field.entity`. */
  get id(): string {
    return this.#slot.record.id;
  }

  get kind(): Kind {
    return this.#kind;
  }

  /** For people: "Guard 2", numbered in the order in which the side met them. */
  get name(): string {
    return nameOf(this, this.#state.store);
  }

  get side(): string | null {
    return this.#data().side;
  }

  /** The seat that owns it. */
  get seat(): number | undefined {
    return this.#data().seat ?? undefined;
  }

  /** Who picks its steps. An actor of a kind for players that has a brain too can be handed to and fro. */
  get controller(): "seat" | "brain" | null {
    return this.#data().controller;
  }

  set controller(controller: "seat" | "brain") {
    if (controller === "brain" ? !this.#kind.brain : !this.#kind.player) {
      throw new Error(`A "${this.#kind.name}" has no ${controller} to take it over.`);
    }
    this.#change({ controller });
  }

  /** The name of its patrol route. Like a secret field, it needs `onResolve` within a command. */
  get route(): string | null {
    this.#state.secrets.check("A route");
    return this.#data().route;
  }

  set route(route: string | null) {
    if (route !== null) this.#state.checkRoute(route);
    this.#change({ route });
  }

  /** Its node, or -1 off the board. What it holds moves with it. Setting it puts it on the board. */
  get at(): number {
    return this.#data().at;
  }

  set at(node: number) {
    this.#state.rules.checkNode(node);
    if (this.#kind.per) throw new Error(`A "${this.#kind.name}" is never on the board.`);
    if (this.isOffBoard && this.#data().holder !== null) this.#change({ holder: null });
    carry(this.#state, this, node);
  }

  get isOffBoard(): boolean {
    return this.#data().at === OFF_BOARD;
  }

  /** Degrees: 0 is east and 90 is south. */
  get facing(): number {
    return this.#data().facing;
  }

  set facing(degrees: number) {
    this.#change({ facing: normalFacing(degrees) });
  }

  get altitude(): number {
    return this.#data().altitude;
  }

  set altitude(altitude: number) {
    this.#change({ altitude });
  }

  get stance(): string {
    return this.#data().stance;
  }

  set stance(stance: string) {
    const { stances } = this.#kind;
    if (stance === this.stance) return;
    stances.change(stances.at(this.stance), this, stance);
    this.#change({ stance });
  }

  /** The speed, noise and height that its stance gives it. */
  get posture(): Posture {
    return this.#kind.stances.paramsOf({ state: this.stance, params: null });
  }

  get height(): number {
    return this.#kind.roams ? this.posture.height : this.#kind.height;
  }

  get points(): number {
    return this.#data().points;
  }

  set points(points: number) {
    this.#change({ points });
  }

  /** A sign over its head. */
  get emote(): string | null {
    return this.#data().emote;
  }

  set emote(emote: string | null) {
    this.#change({ emote });
  }

  /** A second node that it looks from until it moves, such as a keyhole. */
  get vantage(): number | null {
    return this.#data().vantage;
  }

  set vantage(node: number | null) {
    if (node !== null) this.#state.rules.checkNode(node);
    this.#change({ vantage: node });
  }

  get holder(): Entity | undefined {
    const { holder } = this.#data();
    return holder === null ? undefined : this.#state.handles.get(holder);
  }

  /** Whether this is only how it was when last perceived. Never so in the real world. */
  get remembered(): boolean {
    return this.#data().lostAt !== null;
  }

  /** How many ticks ago it was last perceived. */
  get unseenTicks(): number {
    const { lostAt } = this.#data();
    return lostAt === null ? 0 : this.#state.readTime() - lostAt;
  }

  get canAct(): boolean {
    const { effects, at } = this.#data();
    if (at === OFF_BOARD && !this.#kind.per) return false;
    if (isDisabledBy(this.#state, effects)) return false;
    return this.#kind.canAct(this);
  }

  /** In a brain's memory: the name of the sense that last found it, or "told". */
  get sense(): string | null {
    return this.#data().sense;
  }

  /** In a brain's memory: how far it has been noticed, from 0 to 1. */
  get awareness(): number {
    const { awareness, lostAt } = this.#data();
    // Out of sight it fades, so whoever asks depends on the time.
    if (lostAt !== null && awareness > 0) this.#state.readTime();
    return awareness;
  }

  /** The tags of the aspects that it offers now. */
  get tags(): string[] {
    return [...this.#kind.aspects.keys()].filter((tag) => this.aspect(tag));
  }

  /** A remembered actor has probably moved on, so he bars nothing. */
  get blocks(): boolean {
    if (this.#data().holder !== null || (this.#kind.roams && this.remembered)) return false;
    return this.#kind.blocks(this);
  }

  /** Its secret fields. Within a command they can be reached only inside `onResolve`. */
  get secret(): object {
    const secrets: object = Object.create(UNDECLARED);
    for (const [name, { visibility }] of this.#kind.fields) {
      if (visibility !== "secret") continue;
      Object.defineProperty(secrets, name, {
        get: () => this.#read(this.#unlocked(name)),
        set: (value: FieldValue) => this.#write(this.#unlocked(name), value),
      });
    }
    return secrets;
  }

  is<E extends Entity>(selector: Selector<E>): this is E {
    return selector.has(this);
  }

  aspect(tag: string): Aspect | undefined {
    const aspect = this.#kind.aspects.get(tag);
    return aspect?.when?.(this) === false ? undefined : aspect;
  }

  suffers(effect: Effect | StatusEffect): boolean {
    return this.#data().effects[typeof effect === "string" ? effect : effect.name] !== undefined;
  }

  /** Puts it under a stock effect for so many ticks, or under one of the game's for its next so many turns. 0 lifts it. */
  afflict(effect: Effect | StatusEffect, duration: number): void {
    this.#change({ effects: withEffect(this.#state, this, this.#data().effects, effect, duration) });
  }

  isEnemyOf(other: Entity): boolean {
    return this.side !== null && other.side !== null && this.side !== other.side;
  }

  /** On the same node, or one step away. */
  isNextTo(other: Entity): boolean {
    const { graph } = this.#state.terrain;
    const [here, there] = [this.at, other.at];
    if (here === OFF_BOARD || there === OFF_BOARD) return false;
    return here === there || Math.min(stepCost(graph, here, there), stepCost(graph, there, here)) < Infinity;
  }

  /** In a straight line, to another entity or to a node. */
  distanceTo(other: Entity | number): number {
    const [here, there] = [this.at, typeof other === "number" ? other : other.at];
    return here === OFF_BOARD || there === OFF_BOARD
      ? Infinity
      : distance(this.#state.terrain.graph, here, there);
  }

  held(): Entity[];
  held<E extends Entity>(selector: Selector<E>): E[];
  held(selector?: Selector): Entity[] {
    const { store, handles } = this.#state;
    const here = store.idsAt(this.at);
    if (here.length <= 1 && store.get(this.id)) return [];
    return handles
      .of(here)
      .filter(
        (item) => item.#data().holder === this.id && this.#state.shows(item) && (selector?.has(item) ?? true),
      );
  }

  holds(selector: Selector): boolean {
    return this.held(selector).length > 0;
  }

  /** A method, as Node 20 takes ten times as long over a private getter. */
  #data(): EntityData {
    const { store } = this.#state;
    if (this.#boundAt !== store.lastArrival) {
      this.#boundAt = store.lastArrival;
      this.#slot = store.slotOf(this.id) ?? this.#slot;
    }
    return this.#slot.record;
  }

  #change(change: Partial<EntityData>): void {
    // A stand-in for what is not known has no id.
    if (this.id !== "") this.#state.transactions.update(this.id, change);
  }

  #read(name: string): FieldValue {
    const field = this.#kind.fields.get(name);
    const stored = this.#isKept(field) ? undefined : this.#data().fields[name];
    const value = stored === undefined ? (field?.initial ?? null) : stored;
    if (field?.refers) return typeof value === "string" ? this.#state.find(value) : undefined;
    // A value that came from a store or a level has not been frozen yet.
    return typeof value !== "object" || Object.isFrozen(value) ? value : frozen(value, name);
  }

  #write(name: string, value: FieldValue): void {
    const what = `The field "${name}" of "${this.#kind.name}"`;
    const isEntity = value === undefined || value instanceof Entity;
    if (isEntity !== this.#kind.fields.get(name)?.refers)
      throw new TypeError(`${what} cannot hold ${value}.`);
    const stored = isEntity ? (value?.id ?? null) : frozen(value, what);
    if (!this.#isKept(this.#kind.fields.get(name)))
      this.#change({ fields: { ...this.#data().fields, [name]: stored } });
  }

  /** Whether a field is another seat's secret. It then reads as its first value, and a write is left to the real world. */
  #isKept(field: Field | undefined): boolean {
    return field?.visibility === "seat" && !this.#state.mayReadSeat(this.#data().seat);
  }

  #shows(name: string): boolean {
    const visibility = this.#kind.fields.get(name)?.visibility;
    return visibility !== undefined && visibility !== "secret";
  }

  #unlocked(name: string): string {
    this.#state.secrets.check(`"${name}" of "${this.#kind.name}"`);
    return name;
  }
}

/** Moves an entity with all that it holds, to a node or off the board. */
export function carry(state: WorldState, entity: Entity, to: number): void {
  for (const item of entity.held()) carry(state, item, to);
  state.transactions.update(entity.id, { at: to, vantage: null });
}

// Frozen, or a value could land on a handle under the name of a method.
Object.freeze(Object.setPrototypeOf(Entity.prototype, UNDECLARED));

/**
 * An entity with a property for each field of its kind that is not secret. All kinds share this class: with one
 * each, every read of an entity would be several times slower.
 */
export class Handle extends Entity {}

export function exposeFields(fields: ReadonlyMap<string, Field>): void {
  for (const name of fields.keys()) {
    if (!Object.hasOwn(Handle.prototype, name))
      Object.defineProperty(Handle.prototype, name, propertyFor(name));
  }
}
