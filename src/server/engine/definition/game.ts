import type { Json } from "../../../../shared/json.ts";
import type { Outcome, PanelItem, PanelWidget } from "../../../../shared/protocol/frame.ts";
import type { GameInfo, Prompt } from "../../../../shared/protocol/game-info.ts";
import type { GameTypes, Typed } from "../../../../shared/protocol/game-types.ts";
import type { GroundMode } from "../../../../shared/protocol/ground.ts";
import type { Terrain } from "../../../../shared/space/index.ts";
import type { LinkLook } from "../../../../shared/space/terrain/data.ts";
import type { TurnPolicy } from "../turns/turn-policy.ts";
import type { Entity } from "../world/entity.ts";
import type { World } from "../world/world.ts";
import type { AccountData } from "./account.ts";
import type { Bot, Score, SlowBot } from "./bot.ts";
import type { CommandDefinition } from "./command.ts";
import type { StatusEffect } from "./effect.ts";
import type { Handler } from "./handler.ts";
import type { ImportRule } from "./import-rule.ts";
import type { Kind } from "./kind.ts";
import type { LeaderboardDefinition } from "./leaderboard.ts";
import type { Furniture, LevelSource } from "./level.ts";
import type { Lobby, Picked } from "./lobby.ts";
import type { Viewer } from "./panel.ts";
import type { GamePhase } from "./phase.ts";
import type { Progress } from "./progress.ts";
import type { PromptDefinition } from "./prompt.ts";
import type { LinkOptions, Surface, SurfaceOptions } from "./surfaces.ts";
import type { Topic } from "./topic.ts";
import type { Variable } from "./variable.ts";

/** As much of a stored entity as a game decides on. */
export interface StoredEntity {
  readonly kind: string;
  readonly fields: Readonly<Record<string, Json>>;
}

export interface StoredVariable {
  readonly name: string;
  readonly value: Json;
}

export interface NextFloor {
  /** The name of one of the game's levels. */
  readonly level: string;
  /** They bring what they hold. Entities with a `per`, and variables, come along by themselves. */
  readonly keep: readonly Entity[];
  /** For the level's generator. */
  readonly options?: Json;
}

interface Hooks {
  /** Asked of the real world after every tick. The match ends with the first answer. */
  outcome(world: World): Outcome | undefined;
  /** What is shown with a result that has no `summary` of its own, as after a resignation. It is given the real world. */
  summary?(world: World, outcome: Outcome): readonly PanelWidget[] | undefined;
  /** Whether a side is out of the match, so that its turns are skipped. Every player can tell. */
  isOut?(world: World, side: string): boolean;
  /** Adjusts the level to the number of players and to what was picked in the lobby, before actors are dealt to seats. */
  setup?(world: World, players: number, picked: Picked): void;
  /** Asked of the real world after every tick. With an answer, the turn ends, and the next begins on that level. */
  nextFloor?(world: World): NextFloor | undefined;
  /** Fills a level that has terrain only. `random` comes from the match's seed. */
  furnish?(terrain: Terrain, random: () => number): Furniture;
  /**
   * What the side panel shows. It is given a side's view, so it cannot tell a secret. If it takes the `viewer`, each seat
   * gets its own, which follows the plan.
   */
  panel?(view: World, viewer: Viewer): readonly (PanelItem | PanelWidget)[];
  /**
   * The panel of spectators who see no side's view. It is given the real world, and any player can be a spectator
   * too, so it must show only what everyone may know.
   */
  scoreboard?(world: World): readonly (PanelItem | PanelWidget)[];
  /**
   * Brings an entity stored by an earlier version up to date, or removes it by returning nothing. It is asked for
   * the world's and for each copy in a view or a memory, where hidden fields are missing.
   */
  migrate?(entity: StoredEntity, fromVersion: number): StoredEntity | undefined;
  /** The same for each variable of the match that has been set. One that is removed reads as its first value. */
  migrateVariable?(variable: StoredVariable, fromVersion: number): StoredVariable | undefined;
}

export interface GameDefinition extends Hooks {
  readonly name: string;
  readonly title?: string;
  /** Raise it with each change to kinds, commands or brains once matches are stored. 1 by default. */
  readonly version?: number;
  /** How to play, a paragraph each; the first says what the game is. */
  readonly help?: readonly string[];
  /** Shown one at a time to a player who is new to the game, on its `tutorialLevel`. */
  readonly tutorial?: readonly Prompt[];
  /** The level that a new player is offered first, and is taught on. By default, the first of `levels`. */
  readonly tutorialLevel?: string;
  /** 1 by default. */
  readonly minPlayers?: number;
  /** A level with fewer actors for players allows fewer. 4 by default. */
  readonly maxPlayers?: number;
  /** The side of each seat, in the order in which they are filled. By default, those of the level's actors for players. */
  readonly seats?: readonly string[];
  readonly lobby?: Lobby;
  /** What it keeps on a profile from match to match, made by `defineProgress`. */
  readonly progress?: Progress;
  /** Ranks its players by a score of its own. Ratings need no declaration. */
  readonly leaderboard?: LeaderboardDefinition;
  /** What its rules may know of a player's account, made by `defineAccount`. */
  readonly account?: AccountData;
  readonly turns: TurnPolicy;
  /** By name. A match begins in the first. */
  readonly phases?: Readonly<Record<string, GamePhase>>;
  /** Other policies that a host may choose instead. */
  readonly otherTurns?: readonly TurnPolicy[];
  /** Plays a seat that no player has. By default the normal search or the first of `bots`, or else random legal commands. */
  readonly bot?: Bot;
  /** Other bots that a host may pick, by name. They may be generators, as `searchBot` is. */
  readonly bots?: Readonly<Record<string, SlowBot>>;
  /** Adds bots that search for the plan with the best score, as "easy", "normal" and "hard". */
  readonly score?: Score;
  /** How actors move: 4 (the default) or 8 on squares. With 6, levels drawn as text are hexes. */
  readonly directions?: 4 | 6 | 8;
  /** "changing" allows `world.setGround`. With "unexplored", a side also knows only the ground that it has seen. Grids only. */
  readonly ground?: GroundMode;
  readonly kinds: readonly Kind[];
  /** The named ground of its levels, such as forest. A kind's `costs` say what each means to it. */
  readonly surfaces?: Readonly<Record<string, SurfaceOptions>>;
  /** The kinds of link in its waypoint levels, such as tram. */
  readonly linkKinds?: Readonly<Record<string, LinkOptions>>;
  /** The variables that are not secret, by the names that clients know them by. */
  readonly variables?: Readonly<Record<string, Variable>>;
  readonly effects?: readonly StatusEffect[];
  /** Those that `world.ask` can ask, by the names that they are stored under. */
  readonly prompts?: Readonly<Record<string, PromptDefinition>>;
  /** The commands open to players. Brains can issue others too. */
  readonly commands: Readonly<Record<string, CommandDefinition>>;
  /** How the stock client arranges them. By default, each always has a button of its own. */
  readonly commandBar?: {
    /** By label, the types that one button opens. */
    readonly groups?: Readonly<Record<string, readonly string[]>>;
    /** The types that show only while the selected actor has a use for them. */
    readonly contextual?: readonly string[];
    /** The types that have no button, as the panel's cards issue them. */
    readonly hidden?: readonly string[];
  };
  /** In the order in which they hear an event. */
  readonly handlers?: readonly Handler[];
  /** The first is the default. */
  readonly levels: Readonly<Record<string, LevelSource>>;
  /** A folder of pictures and sounds, each named after the kind, command or notice that it is for. */
  readonly assets?: URL;
  /** The game's own conventions for levels and assets, which override the stock ones. */
  readonly importRules?: readonly ImportRule[];
}

export interface Game<Types = GameTypes> {
  readonly name: string;
  readonly version: number;
  readonly turns: TurnPolicy;
  /** @internal */
  readonly policies: readonly TurnPolicy[];
  readonly bot: Bot;
  /** By the values of the lobby's choice of bots. @internal */
  readonly bots: ReadonlyMap<string, SlowBot>;
  /** @internal */
  readonly seats: readonly string[] | undefined;
  /** @internal */
  readonly phases: ReadonlyMap<string, GamePhase>;
  /** @internal */
  readonly prompts: ReadonlyMap<string, PromptDefinition>;
  /** @internal */
  readonly effects: ReadonlyMap<string, StatusEffect>;
  /** @internal */
  readonly variables: ReadonlyMap<string, Variable>;
  /** By name, the kinds whose fields are those variables. @internal */
  readonly variableKinds: ReadonlyMap<string, Kind>;
  /** Whether any of its entities can be off the board, as those that hold its variables are. @internal */
  readonly hasOffBoard: boolean;
  /** Whether each seat gets frames of its own, with `FrameExtras`. A client of level 1 cannot play such a game. @internal */
  readonly hasSeatFrames: boolean;
  /** @internal */
  readonly directions: 4 | 6 | 8;
  /** @internal */
  readonly ground: GroundMode;
  readonly kinds: ReadonlyMap<string, Kind>;
  /** @internal */
  readonly surfaces: ReadonlyMap<string, Surface>;
  /** @internal */
  readonly linkKinds: ReadonlyMap<string, LinkLook>;
  readonly commands: ReadonlyMap<string, CommandDefinition>;
  readonly levels: ReadonlyMap<string, LevelSource>;
  /** @internal */
  readonly assets: URL | undefined;
  /** @internal */
  readonly importRules: readonly ImportRule[];
  /** @internal */
  readonly handlers: ReadonlyMap<Topic, readonly Handler[]>;
  /** How far beyond a sound's range the keenest ear in the game hears it. @internal */
  readonly keenestEar: number;
  /** @internal */
  readonly progress: Progress | undefined;
  /** @internal */
  readonly leaderboard: LeaderboardDefinition | undefined;
  readonly account: AccountData | undefined;
  /** @internal */
  readonly hooks: Hooks;
  readonly info: GameInfo;
  /** Never set. It is what `connect<typeof game>` reads. */
  readonly typed?: Typed<Types>;
}

/** The game's own, and those that hold its variables. */
export function allKindsOf({ kinds, variableKinds }: Game): Kind[] {
  return [...kinds.values(), ...variableKinds.values()];
}

/** For values from files, which the compiler has not seen. */
export function isGame(value: unknown): value is Game {
  return value instanceof Object && "hooks" in value && "kinds" in value && value.kinds instanceof Map;
}

/** `texts` has what particular sides read instead of `text`, and under "" what spectators do. */
export function won(side: string, text = "The match is won.", texts?: Outcome["texts"]): Outcome {
  return { winners: [side], text, ...(texts && { texts }) };
}

/** The players lost to the game. */
export function lost(text = "The match is lost."): Outcome {
  return { winners: [], text };
}

/** These sides share a draw. Any other has lost. */
export function drawn(sides: readonly string[], text = "The match is drawn."): Outcome {
  return { winners: [], text, drawn: [...new Set(sides)] };
}
