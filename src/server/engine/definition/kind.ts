import { capitalised } from "../../../../shared/capitalised.ts";
import type { Look } from "../../../../shared/protocol/game-info.ts";
import type { Typed } from "../../../../shared/protocol/game-types.ts";
import type { Costs, Seeker } from "../../../../shared/space/index.ts";
import { checkCosts } from "../../../../shared/space/terrain/costs.ts";
import { Entity, exposeFields } from "../world/entity.ts";
import type { Effect } from "../world/entity-data.ts";
import type { Aspect } from "./aspect.ts";
import type { Brain } from "./brain.ts";
import {
  type Field,
  type Fields,
  type FieldValues,
  fieldsOf,
  type PublicNames,
  type Visibility,
} from "./field.ts";
import { type Selector, selector } from "./selector.ts";
import type { Sense } from "./sense.ts";
import { baseStances, type Stances } from "./stances.ts";

/** A way of moving, such as a stroll or a chase. */
export interface Style {
  /** A step costs its length divided by this. */
  readonly speed: number;
  /** How far the actor can turn in one step. A sharper turn takes steps of its own. */
  readonly turnDegrees?: number;
}

type Trait<E> = boolean | ((entity: E) => boolean);

interface KindOptions<F extends Fields, Stance extends string> {
  readonly label?: string;
  /** For a kind that several sides have: "Red scout" to everyone, where each side would call its own "Scout 1". */
  readonly namedBySide?: boolean;
  /** The character that stands for it in ASCII levels. */
  readonly symbol?: string;
  readonly look?: Partial<Look>;
  /** Changes to the look while a field is true, or in a stance, or under an effect. */
  readonly lookWhen?: { readonly [Name in keyof F | NoInfer<Stance> | Effect]?: Partial<Look> };
  readonly fields?: F;
  /** Whether every side knows from the start where it is. */
  readonly known?: boolean;
  /** Lets it be off the board, and says who knows of it there. Whatever it holds is as well known as it is. */
  readonly offBoard?: Visibility;
  /** The match, each side or each seat has one, which is always off the board: see `world.the`. */
  readonly per?: "match" | "side" | "seat";
  /** Whether it bars the way. Actors do by default. */
  readonly blocks?: Trait<EntityWith<F>>;
  /** Whether it stops sight and muffles sound. */
  readonly opaque?: Trait<EntityWith<F>>;

  /** How tall a thing is: what must be leapt, and what can be hidden behind. An actor's comes from its stance. */
  readonly height?: number;
  /** What it is to others, by tag. */
  readonly aspects?: Readonly<Record<string, Aspect<EntityWith<F>>>>;

  /** Whether seats command it. If it has a brain too, that can take over: see `controller`. */
  readonly player?: boolean;
  readonly brain?: Brain;
  /** By default "players" for a player's actor and "npcs" for a brain's. */
  readonly side?: string;
  /** Action points per turn. */
  readonly points?: number;
  readonly senses?: readonly Sense[];
  /** Ground and air by default. */
  readonly stances?: Stances<Stance>;
  /** An actor that stays where it is, such as a camera. It is remembered for good, as things are. */
  readonly fixed?: boolean;
  readonly canAct?: Trait<EntityWith<F>>;
  /** Whether it drops its plan on first sight of an enemy. */
  readonly halts?: Trait<EntityWith<F>>;
  /** Whether those who see it are shown what its brain means to do next turn. */
  readonly showsIntent?: boolean;
  /** Its ways of moving, by name. "walk" is used unless a move names another. */
  readonly styles?: Readonly<Record<string, Style>>;
  /** What each surface and kind of link multiplies the cost of its steps by. Infinity bars it. */
  readonly costs?: Costs;
  /** What it asks for paths, instead of the level's seeker. */
  readonly seeker?: Seeker;
  /** The most nodes that one of its searches may visit. */
  readonly searchNodes?: number;
}

/** The entity of a kind or a selector, as in `EntityOf<typeof hero>`; or one with these fields. */
export type EntityOf<F extends Fields | Selector> =
  F extends Selector<infer E> ? E : F extends Fields ? EntityWith<F> : never;

export type EntityWith<F extends Fields> = Entity & FieldValues<F>;

export interface Kind<E extends Entity = Entity, Name extends string = string, Public = never>
  extends Selector<E> {
  readonly name: string;
  /** Never set. It tells a typed client the kind's name, and those of its public fields. */
  readonly typed?: Typed<[Name, Public]>;
  readonly symbol: string | undefined;
  readonly look: Look;
  /** @internal */
  readonly lookWhen: Readonly<Record<string, Partial<Look> | undefined>>;
  readonly fields: ReadonlyMap<string, Field>;
  readonly known: boolean;
  /** Undefined for a kind that is off the board only while something there holds it. @internal */
  readonly offBoard: Visibility | undefined;
  /** @internal */
  readonly per: "match" | "side" | "seat" | undefined;
  /** The names of its fields that only its seat knows. @internal */
  readonly seatFields: readonly string[];
  readonly height: number;
  readonly aspects: ReadonlyMap<string, Aspect>;
  readonly isActor: boolean;
  /** An actor that moves about. */
  readonly roams: boolean;
  readonly stances: Stances;
  readonly player: boolean;
  readonly brain: Brain | undefined;
  readonly side: string | null;
  readonly points: number;
  readonly senses: readonly Sense[];
  /** @internal */
  readonly namedBySide: boolean;
  /** @internal */
  halts(entity: Entity): boolean;
  /** @internal */
  readonly showsIntent: boolean;
  readonly styles: Readonly<Record<string, Style>>;
  readonly costs: Costs | undefined;
  /** @internal */
  readonly seeker: Seeker | undefined;
  /** @internal */
  readonly searchNodes: number;
  blocks(entity: Entity): boolean;
  /** Undefined for a kind that never is. @internal */
  readonly opaque: ((entity: Entity) => boolean) | undefined;
  canAct(entity: Entity): boolean;
}

const DEFAULT_POINTS = 4;
const DEFAULT_SEARCH_NODES = 20_000;

export function defineKind<
  F extends Fields = Record<never, never>,
  Stance extends string = "ground" | "air",
  Name extends string = string,
>(
  name: Name,
  options: KindOptions<F, Stance> = {},
): Kind<EntityWith<F> & { stance: Stance }, Name, PublicNames<F>> {
  const { player = false, brain, per } = options;
  const fields = fieldsOf(options.fields ?? {});
  checkNames(name, fields);
  checkNumbers(name, options);
  if (options.costs !== undefined) checkCosts(options.costs, `"${name}"`);
  exposeFields(fields);
  const isActor = player || brain !== undefined;
  const label = options.label ?? capitalised(name);
  const has = (entity: Entity): entity is EntityWith<F> & { stance: Stance } => entity.kind.name === name;
  const trait = (value: Trait<EntityWith<F>>) => (entity: Entity) =>
    typeof value === "boolean" ? value : has(entity) && value(entity);

  return {
    ...selector(label, has, [name]),
    name,
    symbol: options.symbol,
    look: { ...stockLook(player, isActor), ...options.look },
    lookWhen: options.lookWhen ?? {},
    fields,
    known: options.known ?? false,
    offBoard: options.offBoard ?? (per && (player ? "own" : "secret")),
    per,
    seatFields: [...fields].flatMap(([each, { visibility }]) => (visibility === "seat" ? each : [])),
    height: options.height ?? 0,
    aspects: new Map(Object.entries(options.aspects ?? {})),
    isActor,
    roams: isActor && !options.fixed && !per,
    stances: options.stances ?? baseStances,
    player,
    brain,
    side: options.side ?? (player ? "players" : isActor ? "npcs" : null),
    points: isActor ? (options.points ?? DEFAULT_POINTS) : 0,
    senses: [...(options.senses ?? []), ...(brain?.senses ?? [])],
    namedBySide: options.namedBySide ?? false,
    halts: trait(options.halts ?? false),
    showsIntent: options.showsIntent ?? false,
    styles: { walk: { speed: 1 }, ...options.styles },
    costs: options.costs && Object.freeze({ ...options.costs }),
    seeker: options.seeker,
    searchNodes: options.searchNodes ?? DEFAULT_SEARCH_NODES,
    blocks: trait(options.blocks ?? isActor),
    opaque: options.opaque ? trait(options.opaque) : undefined,
    canAct: trait(isActor && (options.canAct ?? true)),
  };
}

function stockLook(player: boolean, isActor: boolean): Look {
  if (!isActor) return { shape: "gem", colour: "#f5c451" };
  return { shape: "figure", colour: player ? "#4fc3f7" : "#ef5d5d" };
}

function checkNames(kind: string, fields: ReadonlyMap<string, Field>): void {
  if (!/^[a-z][a-zA-Z]*$/.test(kind)) {
    throw new Error(`"${kind}" cannot name a kind. Use letters only, and begin with a small one.`);
  }
  for (const name of fields.keys()) {
    if (name in Entity.prototype) {
      throw new Error(`Every entity has "${name}" already. Give that field of "${kind}" another name.`);
    }
  }
}

function checkNumbers(
  kind: string,
  {
    points = 0,
    height = 0,
    searchNodes = 1,
    styles = {},
  }: Partial<Pick<Kind, "points" | "height" | "searchNodes" | "styles">>,
): void {
  const check = (what: string, value: number, least: number): void => {
    if (!(value >= least && value < Infinity))
      throw new RangeError(`The ${what} of "${kind}" must be ${least} or more, not ${value}.`);
  };
  check("points", points, 0);
  check("height", height, 0);
  check("searchNodes", searchNodes, 1);
  for (const [style, { speed, turnDegrees = 180 }] of Object.entries(styles)) {
    check(`${style} speed`, speed, 0.001);
    check(`${style} turnDegrees`, turnDegrees, 1);
  }
}
