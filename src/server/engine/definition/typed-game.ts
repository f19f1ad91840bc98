/** From the types of a game's definition to those that a client sends and is sent. */
import type { Picks } from "../../../../shared/protocol/choice.ts";
import type { Typed } from "../../../../shared/protocol/game-types.ts";
import type { Entity } from "../world/entity.ts";
import type { Effect } from "../world/entity-data.ts";
import type { World } from "../world/world.ts";
import type { CommandDefinition } from "./command.ts";
import type { StatusEffect } from "./effect.ts";
import type { GameDefinition } from "./game.ts";
import type { Kind } from "./kind.ts";
import type { Lobby, Picked } from "./lobby.ts";
import type { GamePhase } from "./phase.ts";
import type { Given } from "./target.ts";
import type { Variable } from "./variable.ts";

export type CommandsByType = GameDefinition["commands"];
export type VariablesByName = NonNullable<GameDefinition["variables"]>;

/** In a game with several bots. */
export interface BotsPick {
  readonly bots: string;
}

/** A definition whose names the compiler keeps. */
export interface TypedDefinition<
  Kinds extends readonly Kind[],
  Commands extends CommandsByType,
  Variables extends VariablesByName,
  ForMatch extends Picks,
  ForSeat extends Picks,
  Phase extends string,
  EffectName extends string,
> extends Omit<GameDefinition, "lobby" | "setup" | "phases"> {
  /** As a tuple, or the compiler would drop each kind that has all the fields of another. */
  readonly kinds: readonly [...Kinds];
  readonly effects?: readonly StatusEffect<EffectName>[];
  readonly commands: Commands;
  readonly variables?: Variables;
  readonly lobby?: Lobby<ForMatch, ForSeat>;
  readonly phases?: { readonly [Name in Phase]: GamePhase<NoInfer<Phase>> };
  setup?(world: World, players: number, picked: NoInfer<Picked<ForMatch, ForSeat>>): void;
}

/** An entity travels as its id. */
type Sent<T> = T extends Entity ? string : T;

type InputsOf<Command> =
  Command extends CommandDefinition<infer I, infer _Step, infer _Actor>
    ? { [Name in keyof Given<I>]: Sent<Given<I>[Name]> }
    : never;

type SentFields<E> = {
  readonly [Name in Exclude<keyof E, keyof Entity>]: undefined extends E[Name] ? string | null : E[Name];
};

/** A field that is not public is there only for those who may know it, and a stance or an effect only while it holds. */
type FramedFields<E extends Entity, Public, EffectName extends string> = Partial<SentFields<E>> &
  Pick<SentFields<E>, Extract<Public, keyof SentFields<E>>> &
  Partial<
    Record<Effect | (string extends E["stance"] ? never : E["stance"]), true> & Record<EffectName, number>
  >;

type Framed<K, EffectName extends string> = K extends Kind<infer E> & {
  readonly typed?: Typed<[infer Name, infer Public]>;
}
  ? {
      readonly kind: Name extends string ? Name : string;
      readonly fields: FramedFields<E, Public, EffectName>;
    }
  : never;

export interface TypesOf<Kinds, Commands, Variables, AllPicks, Phase, EffectName extends string> {
  readonly commands: { readonly [Type in keyof Commands]: InputsOf<Commands[Type]> };
  readonly entities: Framed<Kinds, EffectName>;
  readonly variables: {
    readonly [Name in keyof Variables]: Variables[Name] extends Variable<infer T> ? T : never;
  };
  readonly picks: AllPicks;
  readonly phase: Phase;
}
