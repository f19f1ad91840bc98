import type { Json } from "../../../shared/protocol/json.ts";
import { linksFrom, normalFacing } from "../../../shared/space/index.ts";
import type { Field } from "./field.ts";
import type { Kind, Selector } from "./kind.ts";
import type { EntityData } from "./scene.ts";
import type { Stage } from "./stage.ts";

export type EntityClass = new (stage: Stage, data: EntityData) => Entity;

/** Gives a class of handles a property for one field. Set inside `Entity`, whose private parts it needs. */
let exposeField: (handles: EntityClass, name: string) => void;

/**
 * What rules hold of an entity. It reads like a mutable object, but each write goes through the stage,
 * which records it. That is why no command needs an inverse.
 */
export class Entity {
  readonly #stage: Stage;
  readonly #kind: Kind;
  /** Kept so that an entity can still be read just after its removal. */
  #last: EntityData;

  static {
    exposeField = (handles, name) => {
      Object.defineProperty(handles.prototype, name, {
        get(this: Entity): Json {
          return this.#read(name);
        },
        set(this: Entity, value: Json) {
          this.#write(name, value);
        },
      });
    };
  }

  constructor(stage: Stage, data: EntityData) {
    this.#stage = stage;
    this.#kind = stage.rules.kind(data.kind);
    this.#last = data;
  }

  get id(): string {
    return this.#last.id;
  }

  get kind(): Kind {
    return this.#kind;
  }

  /** For people: "Guard 2", numbered in the order in which the side met them. */
  get name(): string {
    const { label, name, isActor } = this.#kind;
    const number = /-(\d+)$/.exec(this.id)?.[1];
    const hasPeers = isActor || number !== "1" || this.#stage.scene.get(`${name}-2`) !== undefined;
    return number && hasPeers ? `${label} ${number}` : label;
  }

  get side(): string | null {
    return this.#data.side;
  }

  /** Its node. What it holds moves with it. */
  get at(): number {
    return this.#data.at;
  }

  set at(node: number) {
    this.#stage.rules.checkNode(node);
    for (const item of this.held()) item.at = node;
    this.#change({ at: node, vantage: null });
  }

  /** Degrees: 0 is east and 90 is south. */
  get facing(): number {
    return this.#data.facing;
  }

  set facing(degrees: number) {
    this.#change({ facing: normalFacing(degrees) });
  }

  get points(): number {
    return this.#data.points;
  }

  set points(points: number) {
    this.#change({ points });
  }

  /** A sign over its head. */
  get emote(): string | null {
    return this.#data.emote;
  }

  set emote(emote: string | null) {
    this.#change({ emote });
  }

  /** A second node that it looks from until it moves, such as a keyhole. */
  get vantage(): number | null {
    return this.#data.vantage;
  }

  set vantage(node: number | null) {
    if (node !== null) this.#stage.rules.checkNode(node);
    this.#change({ vantage: node });
  }

  get holder(): Entity | undefined {
    const { holder } = this.#data;
    return holder === null ? undefined : this.#stage.entity(holder);
  }

  /** Whether this is only how it was when last perceived. Never so in the real world. */
  get remembered(): boolean {
    return this.#data.lostAt !== null;
  }

  /** How many ticks ago it was last perceived. */
  get unseenTicks(): number {
    const { time } = this.#stage.clock;
    return time - (this.#data.lostAt ?? time);
  }

  get canAct(): boolean {
    return this.#kind.canAct(this);
  }

  /** A remembered actor has probably moved on, so he bars nothing. */
  get blocks(): boolean {
    if (this.#data.holder !== null || (this.#kind.isActor && this.remembered)) return false;
    return this.#kind.blocks(this);
  }

  /** Its secret fields. Within a command they can be reached only inside `onResolve`. */
  get secret(): object {
    const secrets = {};
    for (const [name, { visibility }] of this.#kind.fields) {
      if (visibility !== "secret") continue;
      Object.defineProperty(secrets, name, {
        get: () => this.#read(this.#unlocked(name)),
        set: (value: Json) => this.#write(this.#unlocked(name), value),
      });
    }
    return secrets;
  }

  is<E extends Entity>(selector: Selector<E>): this is E {
    return selector.has(this);
  }

  isEnemyOf(other: Entity): boolean {
    return this.side !== null && other.side !== null && this.side !== other.side;
  }

  /** On the same node, or one step away. */
  isNextTo(other: Entity): boolean {
    const { graph } = this.#stage.rules.terrain;
    const [here, there] = [this.at, other.at];
    return here === there || linksFrom(graph, here).has(there) || linksFrom(graph, there).has(here);
  }

  held(): Entity[] {
    return this.#stage.world.at(this.at).filter((item) => item.#data.holder === this.id);
  }

  holds(selector: Selector): boolean {
    return this.held().some((item) => selector.has(item));
  }

  get #data(): EntityData {
    this.#last = this.#stage.scene.get(this.id) ?? this.#last;
    return this.#last;
  }

  #change(change: Partial<EntityData>): void {
    this.#stage.update(this.id, change);
  }

  #read(name: string): Json {
    const value = this.#data.fields[name];
    return value === undefined ? (this.#kind.fields.get(name)?.initial ?? null) : value;
  }

  #write(name: string, value: Json): void {
    this.#change({ fields: { ...this.#data.fields, [name]: value } });
  }

  #unlocked(name: string): string {
    if (this.#stage.secretsOpen) return name;
    throw new Error(`"${name}" is a secret of "${this.#kind.name}". Use it inside onResolve(...).`);
  }
}

/** A class of handles with a property for each field that is not secret. */
export function entityClassWith(fields: ReadonlyMap<string, Field>): EntityClass {
  const handles = class extends Entity {};
  for (const [name, { visibility }] of fields) {
    if (visibility !== "secret") exposeField(handles, name);
  }
  return handles;
}
