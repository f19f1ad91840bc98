import { frozen, type Json } from "../../../../shared/json.ts";
import type { Tone } from "../../../../shared/protocol/marks.ts";
import {
  type Graph,
  graphFor,
  type NodeSet,
  type Seeker,
  type Terrain,
} from "../../../../shared/space/index.ts";
import type { CommandDefinition } from "../definition/command.ts";
import { events } from "../definition/handler.ts";
import type { Kind } from "../definition/kind.ts";
import type { Route } from "../definition/level.ts";
import { anything, type Selector } from "../definition/selector.ts";
import type { Given, Inputs } from "../definition/target.ts";
import type { Topic } from "../definition/topic.ts";
import { readVariable, type Variable } from "../definition/variable.ts";
import { type Audience, INTERRUPTED } from "./announcement.ts";
import type { Entity } from "./entity.ts";
import { amended } from "./entity-data.ts";
import { issued } from "./issued-command.ts";
import { newEntity } from "./new-entity.ts";
import { VisibilityCache } from "./visibility-cache.ts";
import type { WorldState } from "./world-state.ts";

/** How much of a sound's range a closed door, or anything else opaque, takes away. */
const MUFFLING = 2;

const sounds = new VisibilityCache<string, ReadonlyMap<number, number>>();

interface Announcement {
  readonly type: string;
  /** `{name}` stands for `about`, or for "Someone" to a side that does not see it. */
  readonly text: string;
  /** Nobody, unless given. */
  readonly to?: Audience;
  readonly about?: Entity;
  /** By default, where `about` is. */
  readonly at?: number;
  readonly tone?: Tone;
  /** An actor who passes on what it knows of enemies, to the brains of its side in the audience. */
  readonly teller?: Entity;
}

interface Noise extends Partial<Pick<Announcement, "type" | "text" | "teller">> {
  readonly at: number;
  /** How far it carries, round corners. */
  readonly range: number;
}

/** What rules see and change. They cannot tell whether it is the real world, a draft or a memory. */
export class World {
  readonly #state: WorldState;

  /** @internal */
  constructor(state: WorldState) {
    this.#state = state;
    // A value that landed here would be neither undone nor stored.
    Object.freeze(this);
  }

  get terrain(): Terrain {
    return this.#state.rules.terrain;
  }

  /** The nodes that cannot be seen through just now, walls aside. */
  get opaque(): ReadonlySet<number> {
    return this.#state.handles.opaque;
  }

  /** Whoever is taller than this has no cover anywhere. @internal */
  get tallestThing(): number {
    return this.#state.handles.tallestThing;
  }

  /** Counts from 1. */
  get turn(): number {
    return this.#state.clock.turn;
  }

  /** The side of each seat. */
  get seats(): string[] {
    return this.#state.clock.seats.map(({ side }) => side);
  }

  /** The tags of all the aspects in the game. @internal */
  get tags(): string[] {
    return [
      ...new Set([...this.#state.rules.game.kinds.values()].flatMap(({ aspects }) => [...aspects.keys()])),
    ];
  }

  all(): Entity[];
  all<E extends Entity>(selector: Selector<E>): E[];
  all(selector: Selector = anything): Entity[] {
    return this.#state.handles.all.filter((entity) => selector.has(entity));
  }

  at(node: number): Entity[];
  at<E extends Entity>(node: number, selector: Selector<E>): E[];
  at(node: number, selector: Selector = anything): Entity[] {
    const here = this.#state.handles.of(this.#state.store.idsAt(node));
    return selector === anything ? here : here.filter((entity) => selector.has(entity));
  }

  find(id: string): Entity | undefined {
    return this.#state.handles.get(id);
  }

  /** The nodes that have such an entity. Each is looked up when asked, so a crowded level costs nothing. */
  nodesWith(test: (entity: Entity) => boolean): NodeSet {
    const { store, handles } = this.#state;
    return {
      has(node) {
        const ids = store.idsAt(node);
        return ids.length > 0 && handles.of(ids).some(test);
      },
    };
  }

  /** One of the level's patrol routes. Within a command, ask inside `onResolve`. */
  route(name: string): Route | undefined {
    this.#state.secrets.check("A route");
    const { routes } = this.#state.layout;
    return Object.hasOwn(routes, name) ? routes[name] : undefined;
  }

  /** The nodes of one of the level's zones; none if it has no such zone. Within a command, ask inside `onResolve`. */
  zone(name: string): readonly number[] {
    this.#state.secrets.check("A zone");
    const { zones = {} } = this.#state.layout;
    return (Object.hasOwn(zones, name) && zones[name]) || [];
  }

  /** A variable of the match. No side is told of it, so within a command ask inside `onResolve`. */
  get<T extends Json>(variable: Variable<T>): T {
    this.#state.secrets.check(`The variable "${variable.name}"`);
    return readVariable(this.#state.transactions.variables, variable);
  }

  set<T extends Json>(variable: Variable<T>, value: NoInfer<T>): void {
    this.#state.transactions.setVariable(variable.name, frozen(value, `The variable "${variable.name}"`));
  }

  /** The graph that an entity walks on: the terrain's, with its kind's `costs`. */
  graphOf({ kind }: Entity): Graph {
    return graphFor(this.terrain, kind.costs);
  }

  /** What an actor asks for paths: its kind's seeker or the level's, under the kind's cap on nodes. @internal */
  seekerOf({ kind }: Entity): Seeker {
    const seeker = kind.seeker ?? this.#state.rules.seeker;
    return {
      seek: (graph, from, to, { blocked, within, closest } = {}) =>
        seeker.seek(graph, from, to, { blocked, within, closest, maxNodes: kind.searchNodes }),
    };
  }

  /** In `setup` too, where actors have no `seat` yet. @internal */
  seatOf(actor: Entity): number | undefined {
    return this.#state.seatOf(actor);
  }

  /** The nodes that a sound would reach, each with the distance it travels. */
  earshot(at: number, range: number): ReadonlyMap<number, number> {
    return sounds.of(this, `${at} ${range}`, (opaque) => {
      const unhindered = this.terrain.sound(at, range);
      const mufflers = [...unhindered.keys()].filter((node) => node !== at && opaque.has(node));
      if (mufflers.length === 0) return unhindered;
      return this.terrain.sound(at, range, new Map(mufflers.map((node) => [node, MUFFLING])));
    });
  }

  give(holder: Entity, item: Entity): void {
    item.at = holder.at;
    this.#state.transactions.update(item.id, { holder: holder.id });
  }

  drop(item: Entity): void {
    this.#state.transactions.update(item.id, { holder: null });
  }

  /** Given an owner, it joins that actor's side and seat. It can be aimed at or commanded once it really exists. */
  spawn<E extends Entity>(kind: Kind<E>, at: number, owner?: Entity): E {
    const state = this.#state;
    state.rules.checkNode(at);
    const data = newEntity(state.newId(kind.name, at), state.rules.kind(kind.name), { kind: kind.name, at });
    const side = owner?.side ?? data.side;
    const seat = owner?.seat ?? this.seats.indexOf(side ?? "");
    state.transactions.write(data.id, amended(data, { side, seat: kind.player && seat >= 0 ? seat : null }));
    const entity = state.handles.get(data.id);
    if (entity && kind.has(entity)) return entity;
    throw new Error(`A "${kind.name}" could not be spawned.`);
  }

  /** What it held stays behind. */
  remove(entity: Entity): void {
    for (const item of entity.held()) this.drop(item);
    this.#state.transactions.write(entity.id, undefined);
    this.#state.retireId(entity.id);
  }

  /** Tells players and brains. */
  announce({ type, text, to = "nobody", about, at = about?.at, tone = "info", teller }: Announcement): void {
    if (at !== undefined) this.#state.rules.checkNode(at);
    this.#state.transactions.announce({
      type,
      text,
      tone,
      audience: to,
      at: at ?? null,
      about: about?.id ?? null,
      teller: teller?.id ?? null,
    });
    this.publish(events.announced, { type, about, at });
  }

  /** Heard by those in range who can hear. A plan shows how far it would carry. */
  noise({ at, range, type = "noise", text = "You hear a noise.", teller }: Noise): void {
    if (!(range >= 0)) throw new RangeError(`A noise cannot carry ${range}.`);
    this.announce({ type, text, at, teller, to: { earshot: range }, tone: "warning" });
  }

  /** Tells the game's handlers, once the step is done. On a draft, nothing comes of it. */
  publish<Details>(topic: Topic<Details>, details: NoInfer<Details>): void {
    this.#state.transactions.publish({ topic, details });
  }

  /**
   * Has an actor carry out a command out of turn, as soon as the handler returns. One that fails its check does nothing.
   */
  order<I extends Inputs>(actor: Entity, command: CommandDefinition<I>, input: Given<I>): void {
    this.#state.transactions.order(issued(command, actor, input));
  }

  /**
   * For a step that does several things in a row, such as a dash: lets the handlers answer what it has done so far.
   * False if they have interrupted the actor or left it unable to act, and the step should then return.
   */
  proceed(): boolean {
    return this.#state.transactions.pause();
  }

  /** Has a player's actor stop at once and drop its queue, and tells its side why. */
  interrupt(actor: Entity, text: string): void {
    this.announce({ type: INTERRUPTED, text, about: actor, to: { actor }, tone: "danger" });
  }
}
