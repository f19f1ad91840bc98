import type { Json } from "../../../../shared/json.ts";
import type { InputInfo } from "../../../../shared/protocol/game-info.ts";
import { type Answer, refuse } from "../../../../shared/protocol/reply.ts";
import type { Entity } from "../world/entity.ts";
import type { World } from "../world/world.ts";
import { type Choices, wordOf } from "./choice.ts";
import type { Selector } from "./selector.ts";
import { coverOf, unionOf } from "./sense.ts";

/** An actor about to do something. */
export interface Situation<Actor extends Entity = Entity> {
  readonly world: World;
  readonly actor: Actor;
  /** The points that are worth planning with. */
  readonly budget: number;
}

/** One input of a command: how to read it from what was sent, and what to offer a player. */
export interface Target<T = unknown> {
  readonly picks: InputInfo["target"];
  readonly optional: boolean;
  /** The names of the kinds that it takes, if those are known. @internal */
  readonly kinds?: readonly string[] | undefined;
  /** Whether it takes entities off the board. @internal */
  readonly offBoard?: boolean;
  /** The names of the earlier inputs that it depends on. @internal */
  readonly after?: readonly string[] | undefined;
  read(situation: Situation, sent: Json | undefined, earlier?: Earlier): Answer<{ readonly value: T }>;
  candidates(situation: Situation, earlier?: Earlier): Iterable<Json>;
  /** Its candidates in words, if they are not on the board. @internal */
  choices?(situation: Situation, earlier?: Earlier): Choices;
}

/** By name, the values of the inputs before one. Only a target with `after` is given them. */
export type Earlier = Readonly<Record<string, unknown>>;

export type Inputs = Readonly<Record<string, Target>>;

/** The inputs as a command's code receives them. */
export type Values<I extends Inputs> = {
  readonly [Name in keyof I]: I[Name] extends Target<infer T> ? T : never;
};

type Needed<V> = { readonly [Name in keyof V as undefined extends V[Name] ? never : Name]: V[Name] };

/** The inputs as a brain gives them. */
export type Given<I extends Inputs> = Needed<Values<I>> & Partial<Values<I>>;

/**
 * What a target's candidates are: a list that the engine holds a player to; all that the command accepts; or all that
 * is in reach in one turn.
 */
type List = "binding" | "complete" | "reach";

/** By function, so that a copy of a target with other candidates makes no such claim. */
const lists = new WeakMap<Target["candidates"], List>();

/** Undefined if its candidates are only suggestions. */
export function listOf({ candidates }: Target): List | undefined {
  return lists.get(candidates);
}

function listed(list: List, candidates: Target["candidates"]): Target["candidates"] {
  const own: Target["candidates"] = (situation, earlier) => candidates(situation, earlier);
  lists.set(own, list);
  return own;
}

/** The nodes that an actor's senses search. */
export function nodesInSight({ world, actor }: Situation): ReadonlySet<number> {
  return unionOf(
    actor.kind.senses.filter(({ covers }) => covers).map((sense) => coverOf(sense, actor, world)),
  );
}

type Callback<Result, Actor extends Entity, Values> = (
  situation: Situation<Actor>,
  earlier: Values,
) => Result;

/** `Earlier` has the inputs that the callbacks can read. */
interface DependentTargets<Actor extends Entity, Earlier> {
  /**
   * A node that is not a wall. A player can pick only among the `candidates`. Without them, those in the actor's sight
   * are offered, and any is accepted that the command's check allows.
   */
  node(candidates?: Callback<Iterable<number>, Actor, Earlier>): Target<number>;
  /** One of the `candidates`, whatever its ground: a wall will do. */
  cell(candidates: Callback<Iterable<number>, Actor, Earlier>): Target<number>;
  /** An entity on the board. A player can pick only among the `candidates`, if they are given. */
  entity<E extends Entity>(
    selector: Selector<E>,
    candidates?: Callback<Iterable<Entity>, Actor, Earlier>,
  ): Target<E>;
  /** The same for one that is off the board. */
  offBoard<E extends Entity>(
    selector: Selector<E>,
    candidates?: Callback<Iterable<Entity>, Actor, Earlier>,
  ): Target<E>;
  choice<const Word extends string>(
    words: Choices<Word> | Callback<Choices<Word>, Actor, Earlier>,
  ): Target<Word>;
}

/** The stock inputs, for a command whose actors are of one type. */
export interface Targets<Actor extends Entity = Entity> extends DependentTargets<Actor, undefined> {
  /** Degrees, among those that the terrain allows. */
  facing(): Target<number>;
  /** Targets whose callbacks are also given the values of these inputs, which come earlier in the same command. */
  after<I extends Inputs>(earlier: I): DependentTargets<Actor, Values<I>>;
  /** An input that may be left out. The stock client leaves it out. */
  optional<T>(inner: Target<T>): Target<T | undefined>;
}

export const NOT_FLOOR = refuse("not-floor", "There is no floor there.");

const found = <T>(value: T): Answer<{ value: T }> => ({ ok: true, value });

function cell(candidates?: Callback<Iterable<number>, Entity, Earlier | undefined>): Target<number> {
  return {
    picks: "node",
    optional: false,
    candidates: candidates ? listed("binding", candidates) : nodesInSight,
    read: readNode,
  };
}

function node(candidates?: Parameters<typeof cell>[0]): Target<number> {
  return {
    ...cell(candidates),
    read(situation, sent) {
      const read = readNode(situation, sent);
      const isFloor = !read.ok || situation.world.terrain.ground(read.value) === "floor";
      return isFloor ? read : NOT_FLOOR;
    },
  };
}

function readNode({ world: { terrain } }: Situation, sent: Json | undefined): Answer<{ value: number }> {
  const onMap = typeof sent === "number" && Number.isInteger(sent) && sent >= 0 && sent < terrain.graph.size;
  return onMap ? found(sent) : refuse("invalid", "That is not a place on this level.");
}

/** For the kit's commands, whose own checks refuse the other nodes, and say why. */
export function checkedNode(
  candidates: (situation: Situation) => Iterable<number>,
  list: List = "complete",
): Target<number> {
  return { ...node(), candidates: listed(list, candidates) };
}

function entity(
  offBoard: boolean,
  selector: Selector,
  among?: Callback<Iterable<Entity>, Entity, Earlier | undefined>,
): Target<Entity> {
  const suits = (each: Entity): boolean => each.isOffBoard === offBoard && selector.has(each);
  const offered = (situation: Situation, earlier?: Earlier): Entity[] =>
    [...(among?.(situation, earlier) ?? situation.world.all(selector))].filter(suits);
  return {
    picks: "entity",
    kinds: selector.kinds,
    optional: false,
    candidates: listed(among ? "binding" : "complete", (situation, earlier) =>
      offered(situation, earlier).map(({ id }) => id),
    ),
    read({ world }, sent) {
      const known = typeof sent === "string" ? world.find(sent) : undefined;
      if (!known) return refuse("unknown-target", `No such ${selector.label.toLowerCase()} is known.`);
      return suits(known) ? found(known) : refuse("wrong-target", `That cannot be done to ${known.name}.`);
    },
    ...(offBoard && {
      offBoard,
      choices: (situation, earlier) =>
        offered(situation, earlier).map(({ id, name }) => ({ value: id, label: name })),
    }),
  };
}

function oneOf<T extends Json>(
  picks: Target["picks"],
  allowed: (situation: Situation, earlier?: Earlier) => readonly T[],
): Target<T> {
  return {
    picks,
    optional: false,
    candidates: listed("complete", allowed),
    read(situation, sent, earlier) {
      const values = allowed(situation, earlier);
      const value = values.find((each) => each === sent);
      if (value !== undefined) return found(value);
      // Teammates read why a command is blocked, and the list may be a seat's hand.
      return refuse(
        "invalid",
        situation.world.hasSeatSecrets ? "That is not on offer." : `Expected one of: ${values.join(", ")}.`,
      );
    },
  };
}

function choice(words: Choices | Callback<Choices, Entity, Earlier | undefined>): Target<string> {
  const choices = (situation: Situation, earlier?: Earlier): Choices =>
    typeof words === "function" ? words(situation, earlier) : words;
  // A hand can hold a card twice.
  return {
    ...oneOf("choice", (situation, earlier) => [...new Set(choices(situation, earlier).map(wordOf))]),
    choices,
  };
}

/** The type's parameters only tell the compiler what the callbacks are given. */
function targetsAfter<Actor extends Entity, Values>(
  after?: readonly string[],
): DependentTargets<Actor, Values>;
function targetsAfter(after?: readonly string[]): object {
  const dependent = <T>(made: Target<T>): Target<T> => (after ? { ...made, after } : made);
  return {
    node: (...given: Parameters<typeof node>) => dependent(node(...given)),
    cell: (...given: Parameters<typeof cell>) => dependent(cell(...given)),
    entity: (selector: Selector, among?: Parameters<typeof entity>[2]) =>
      dependent(entity(false, selector, among)),
    offBoard: (selector: Selector, among?: Parameters<typeof entity>[2]) =>
      dependent(entity(true, selector, among)),
    choice: (...given: Parameters<typeof choice>) => dependent(choice(...given)),
  };
}

export function targetsFor<Actor extends Entity>(): Targets<Actor> {
  return {
    ...targetsAfter<Actor, undefined>(),
    facing: () => oneOf("facing", ({ world }) => world.terrain.facings),
    after: (earlier) => targetsAfter(Object.keys(earlier)),
    optional: (inner) => ({
      ...inner,
      optional: true,
      read: (situation, sent, earlier) =>
        sent === undefined ? found(undefined) : inner.read(situation, sent, earlier),
    }),
  };
}

export const target: Targets = targetsFor();
