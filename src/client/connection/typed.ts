/** A connection whose names the compiler checks against one game. These are types only, so none of it is in a bundle. */
import type { EntityFrame, PlanEntry, Preview } from "../../../shared/protocol/frame.ts";
import type { GameTypes, Typed } from "../../../shared/protocol/game-types.ts";
import type { Answer, Reply } from "../../../shared/protocol/reply.ts";
import type { NextInput } from "../../../shared/protocol/usable.ts";
import type { Player } from "./player.ts";
import type { View } from "./view.ts";

/** What `defineGame` returns. */
export interface TypedGame {
  readonly typed?: Typed<unknown>;
}

type TypesOf<Game extends TypedGame> = Game extends { readonly typed?: Typed<infer Types extends GameTypes> }
  ? Types
  : never;

type CommandsOf<Game extends TypedGame> = TypesOf<Game>["commands"];

type TypeOf<Game extends TypedGame> = keyof CommandsOf<Game> & string;

export type PicksOf<Game extends TypedGame> = Partial<TypesOf<Game>["picks"]>;

/** Any of a game's commands, or those of one type. */
export type CommandOf<Game extends TypedGame, Type extends TypeOf<Game> = TypeOf<Game>> = {
  [Each in Type]: { readonly type: Each; readonly actor: string } & CommandsOf<Game>[Each];
}[Type];

/** A command that may lack inputs. */
type Begun<Game extends TypedGame> = {
  [Each in TypeOf<Game>]: { readonly type: Each; readonly actor: string } & Partial<CommandsOf<Game>[Each]>;
}[TypeOf<Game>];

type AnyEntityOf<Game extends TypedGame> = Omit<EntityFrame, "kind" | "fields"> & TypesOf<Game>["entities"];

/** An entity as a frame has it: of any of a game's kinds, which its `kind` tells apart, or of one. */
export type EntityOf<
  Game extends TypedGame,
  Kind extends AnyEntityOf<Game>["kind"] = AnyEntityOf<Game>["kind"],
> = Extract<AnyEntityOf<Game>, { readonly kind: Kind }>;

export interface ViewOf<Game extends TypedGame>
  extends Omit<View, "entities" | "ghosts" | "offBoard" | "variables" | "gamePhase" | "plan" | "entries"> {
  readonly entities: readonly EntityOf<Game>[];
  readonly ghosts: readonly EntityOf<Game>[];
  readonly offBoard?: readonly EntityOf<Game>[] | undefined;
  readonly variables?: TypesOf<Game>["variables"] | undefined;
  readonly gamePhase?: TypesOf<Game>["phase"] | undefined;
  readonly plan: readonly CommandOf<Game>[];
  readonly entries: readonly (Omit<PlanEntry, "command"> & { readonly command: CommandOf<Game> })[];
}

type Retyped =
  "view" | "until" | "queue" | "preview" | "options" | "offers" | "candidates" | "pick" | "addBot";

/** A `Player`, with the game's own names and shapes. */
export interface PlayerOf<Game extends TypedGame> extends Omit<Player, Retyped> {
  readonly view: ViewOf<Game>;
  until(test: (view: ViewOf<Game>) => boolean): Promise<ViewOf<Game>>;
  queue(command: CommandOf<Game>): Promise<Reply>;
  preview(command: CommandOf<Game>): Promise<Answer<Preview>>;
  options<Type extends TypeOf<Game> = TypeOf<Game>>(
    actor: string,
    type?: Type,
  ): Promise<CommandOf<Game, Type>[]>;
  offers<Type extends TypeOf<Game> = TypeOf<Game>>(
    actor: string,
    type?: Type,
  ): Promise<{ commands: CommandOf<Game, Type>[]; cut: boolean }>;
  candidates(command: Begun<Game>): Promise<NextInput>;
  pick(picks: PicksOf<Game>, seat?: number): Promise<Reply>;
  addBot(side?: string, picks?: PicksOf<Game>): Promise<Reply>;
}
