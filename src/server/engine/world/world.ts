import { frozen, type Json } from "../../../../shared/json.ts";
import { OFF_BOARD } from "../../../../shared/protocol/frame.ts";
import type { Tone } from "../../../../shared/protocol/marks.ts";
import {
  type Graph,
  graphFor,
  type NodeSet,
  type Seeker,
  type Terrain,
} from "../../../../shared/space/index.ts";
import type { Cell } from "../../../../shared/space/terrain/cells.ts";
import type { CommandDefinition } from "../definition/command.ts";
import { events } from "../definition/handler.ts";
import type { Kind } from "../definition/kind.ts";
import type { Route } from "../definition/level.ts";
import type { PromptDefinition, PromptDetails } from "../definition/prompt.ts";
import { anything, type Selector } from "../definition/selector.ts";
import type { Given, Inputs } from "../definition/target.ts";
import type { Topic } from "../definition/topic.ts";
import { readVariable, type Variable } from "../definition/variable.ts";
import {
  type AnnouncedEvent,
  type Audience,
  checkAudience,
  INTERRUPTED,
  REVEAL,
  SHUFFLED,
} from "./announcement.ts";
import { ask } from "./asking.ts";
import { pickFrom, rollBetween, shuffled } from "./chance.ts";
import { carry, Entity } from "./entity.ts";
import { type CellChange, changeCell, revealCells } from "./ground.ts";
import { issued } from "./issued-command.ts";
import { addEntity, assign, type Owner, soleOf } from "./owners.ts";
import { readShown, writeShown } from "./shown-variables.ts";
import { VisibilityCache } from "./visibility-cache.ts";
import type { WorldState } from "./world-state.ts";

/** How much of a sound's range a closed door, or anything else opaque, takes away. */
const MUFFLING = 2;

/** Ground that has changed is searched by A*, which expands far more nodes for the same way than JPS+ does. */
const RESHAPED_SEARCH_FACTOR = 4;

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

  /** Where a side has not explored it, it reads as plain floor. Ask again after each `setGround`. */
  get terrain(): Terrain {
    return this.#state.terrain;
  }

  /** Counts from 1. */
  get floor(): number {
    return this.#state.clock.floor ?? 1;
  }

  /** The turn in which this floor was entered. */
  get floorBeganIn(): number {
    return this.#state.clock.floorBeganIn ?? 1;
  }

  /** The name of this floor's level. */
  get level(): string {
    return this.#state.rules.levelName;
  }

  /** Whether the terrain is other than the level's own. @internal */
  get isReshaped(): boolean {
    return this.terrain !== this.#state.rules.terrain;
  }

  /** Whether some ground may be unexplored here. @internal */
  get isPartial(): boolean {
    return this.#state.store.ground?.isPartial === true;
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

  /** Which of the game's phases is on, if it has any. */
  get phase(): string | undefined {
    return this.#state.clock.phase;
  }

  /** Whether a seat may know what its teammates do not. @internal */
  get hasSeatSecrets(): boolean {
    return this.#state.rules.game.hasSeatFrames;
  }

  /** The side of each seat. */
  get seats(): string[] {
    return this.#state.clock.seats.map(({ side }) => side);
  }

  /** Whether a seat has resigned or forfeited, which every player can tell. */
  hasResigned(seat: number): boolean {
    const found = this.#state.clock.seats[seat];
    if (!found) throw new RangeError(`The match has no seat ${seat}.`);
    return found.resigned;
  }

  /** The game's, to tell it from one that was defined and never passed to the game. @internal */
  get progress(): object | undefined {
    return this.#state.rules.game.progress;
  }

  /** Likewise. @internal */
  get account(): object | undefined {
    return this.#state.rules.game.account;
  }

  /** The tags of all the aspects in the game. @internal */
  get tags(): string[] {
    return [
      ...new Set([...this.#state.rules.game.kinds.values()].flatMap(({ aspects }) => [...aspects.keys()])),
    ];
  }

  /** Those on the board. A kind also finds its own that are off it. */
  all(): Entity[];
  all<E extends Entity>(selector: Selector<E>): E[];
  all(selector: Selector = anything): Entity[] {
    const state = this.#state;
    return state.handles.all.filter((entity) => state.shows(entity) && selector.has(entity));
  }

  at(node: number): Entity[];
  at<E extends Entity>(node: number, selector: Selector<E>): E[];
  at(node: number, selector: Selector = anything): Entity[] {
    if (node === OFF_BOARD) return [];
    const here = this.#state.handles.of(this.#state.store.idsAt(node));
    return selector === anything ? here : here.filter((entity) => selector.has(entity));
  }

  find(id: string): Entity | undefined {
    return this.#state.find(id);
  }

  /** The one entity of a kind with a `per`: the match's, or its owner's. To one who may not know it, it reads as new. */
  the<E extends Entity>(kind: Kind<E>, owner?: Owner): E {
    const entity = soleOf(this.#state, this.#state.rules.kind(kind.name), owner);
    if (entity && kind.has(entity)) return entity;
    throw new Error(`That owner has no "${kind.name}", as it is no ${kind.per} of this match.`);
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

  groundAt(node: number): Cell {
    const { rules, store } = this.#state;
    rules.checkNode(node);
    return (store.ground ?? rules.ground).cellAt(node);
  }

  /** False only on a side's view or draft, for ground that the side has not seen. */
  isExplored(node: number): boolean {
    return this.#state.store.ground?.isKnown(node) ?? true;
  }

  /** Digs, builds, floods or raises one cell. Whatever stands on it stays there. */
  setGround(node: number, change: CellChange): void {
    changeCell(this.#state, node, change);
  }

  /** Shows the ground of some nodes once, as it is at the end of this tick, but not what stands on it. */
  revealGround(nodes: Iterable<number>, to: Audience = "everyone"): void {
    revealCells(this.#state, [...nodes], to);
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

  /** A variable of the match, or of its `owner`'s side or seat. Within a command, ask for a secret one inside `onResolve`. */
  get<T extends Json>(variable: Variable<T>, owner?: Owner): T {
    if (variable.visibility) return readShown(this.#state, variable, owner);
    this.#state.secrets.check(`The variable "${variable.name}"`);
    return readVariable(this.#state.transactions.variables, variable);
  }

  set<T extends Json>(variable: Variable<T>, value: NoInfer<T>, owner?: Owner): void {
    const checked = frozen(value, `The variable "${variable.name}"`);
    if (variable.visibility) writeShown(this.#state, variable, checked, owner);
    else this.#state.transactions.setVariable(variable.name, checked);
  }

  /** One of the items, by the match's dice. This and the next two work in `setup`, in a handler and inside `onResolve`. */
  pick<T>(items: readonly T[]): T {
    return pickFrom(items, this.#state.draw());
  }

  /** A whole number, from `least` to `most` with both included. */
  roll(least: number, most: number): number {
    return rollBetween(least, most, this.#state.draw());
  }

  /** A copy of the items in a random order. No side can follow things off the board through it by their ids. */
  shuffle<T>(items: readonly T[]): T[] {
    const order = shuffled(items, this.#state.draw());
    for (const item of items)
      if (item instanceof Entity && item.isOffBoard)
        this.#state.transactions.announce(eventAbout(item, SHUFFLED, "nobody"));
    return order;
  }

  /** The graph that an entity walks on: the terrain's, with its kind's `costs`. */
  graphOf({ kind }: Entity): Graph {
    return graphFor(this.terrain, kind.costs);
  }

  /** What an actor asks for paths: its kind's seeker or the level's, under the kind's cap on nodes. @internal */
  seekerOf({ kind }: Entity): Seeker {
    const seeker = kind.seeker ?? this.#state.rules.seeker;
    const maxNodes = kind.searchNodes * (this.isReshaped ? RESHAPED_SEARCH_FACTOR : 1);
    return {
      seek: (graph, from, to, { blocked, within, closest } = {}) =>
        seeker.seek(graph, from, to, { blocked, within, closest, maxNodes }),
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

  /** The holder may be off the board, as a hand is. A thing whose kind has `offBoard` becomes the holder's side's and seat's. */
  give(holder: Entity, item: Entity): void {
    if (item.kind.per) throw new Error(`Nothing can hold a "${item.kind.name}".`);
    for (let each: Entity | undefined = holder; each; each = each.holder)
      if (each === item) throw new Error(`${item.name} cannot be given to itself, or to what it holds.`);
    carry(this.#state, item, holder.at);
    // To a holder that is not known, as an enemy's hand on a draft, it is lost from sight.
    if (holder.id === "") {
      this.remove(item);
      return;
    }
    this.#state.transactions.update(item.id, { holder: holder.id });
    if (item.kind.offBoard && !item.kind.isActor && holder.side !== null) this.assign(item, holder);
  }

  drop(item: Entity): void {
    this.#state.transactions.update(item.id, { holder: null });
  }

  /** Given an owner, it joins that side and seat. It can be aimed at or commanded once it really exists. */
  spawn<E extends Entity>(kind: Kind<E>, at: number, owner?: Owner): E {
    this.#state.rules.checkNode(at);
    return this.#add(kind, at, owner);
  }

  /** Like `spawn`, but off the board. */
  create<E extends Entity>(kind: Kind<E>, owner?: Owner): E {
    checkStowable(kind);
    return this.#add(kind, OFF_BOARD, owner);
  }

  /** Takes an entity off the board, or from its holder, with all that it holds. Setting its `at` brings it back. */
  stow(entity: Entity): void {
    checkStowable(entity.kind);
    this.drop(entity);
    carry(this.#state, entity, OFF_BOARD);
  }

  /** Hands an entity to another side or seat, or to none. The side that loses it is told whose it now is. */
  assign(entity: Entity, owner: Owner | null): void {
    assign(this.#state, entity, owner);
  }

  /** Shows an entity once, as it is at the end of this tick, to those who do not perceive it. They then remember it. */
  reveal(entity: Entity, to: Audience = "everyone"): void {
    checkAudience(to);
    this.#state.resolve(() => this.#state.transactions.announce(eventAbout(entity, REVEAL, to)));
  }

  /** Stops the ticks after this one until a seat has answered. On a draft, nothing comes of it. */
  ask<Details extends PromptDetails>(
    prompt: PromptDefinition<Details>,
    whom: Owner,
    details: NoInfer<Details>,
  ): void {
    this.#state.resolve(() => ask(this.#state, prompt, whom, details));
  }

  /** What it held stays behind. */
  remove(entity: Entity): void {
    if (entity.kind.per) throw new Error(`Each ${entity.kind.per} keeps its "${entity.kind.name}".`);
    for (const item of entity.held()) this.drop(item);
    this.#state.transactions.write(entity.id, undefined);
    this.#state.retireId(entity.id);
  }

  /** Tells players and brains. */
  announce({ type, text, to = "nobody", about, tone = "info", teller, ...place }: Announcement): void {
    const { at = about?.isOffBoard ? undefined : about?.at } = place;
    if (at !== undefined) this.#state.rules.checkNode(at);
    checkAudience(to);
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

  #add<E extends Entity>(kind: Kind<E>, at: number, owner: Owner | undefined): E {
    if (kind.per) throw new Error(`Each ${kind.per} has its "${kind.name}" already. Find it with world.the.`);
    const entity = addEntity(this.#state, this.#state.rules.kind(kind.name), at, owner);
    if (entity && kind.has(entity)) return entity;
    throw new Error(`A "${kind.name}" could not be spawned.`);
  }
}

function eventAbout(
  { id, at, isOffBoard }: Entity,
  type: string,
  audience: Audience,
): Omit<AnnouncedEvent, "cause"> {
  return { type, text: "", tone: "info", audience, at: isOffBoard ? null : at, about: id, teller: null };
}

function checkStowable({ name, offBoard }: Kind): void {
  if (!offBoard)
    throw new Error(
      `A "${name}" cannot be off the board. Give its kind \`offBoard\`, which says who knows of it there.`,
    );
}
