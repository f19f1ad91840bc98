import type { LobbyChoice, Locks } from "./choice.ts";
import type { GroundMode } from "./ground.ts";

/** How the stock client draws an entity. */
export interface Look {
  /**
   * `figure`, `beast` and `lens` have a facing. `slab` fills a doorway, `frame` is an empty one and `beam` runs across
   * one. `pad` lies flat on the floor, `gem`, `box` and `disc` are things of any sort, and the rest are as named.
   */
  readonly shape:
    | "figure"
    | "slab"
    | "frame"
    | "pad"
    | "gem"
    | "box"
    | "disc"
    | "beast"
    | "lens"
    | "beam"
    | "cup"
    | "pot"
    | "fire"
    | "table"
    | "cushion"
    | "plant"
    | "flag"
    | "barrier";
  /** As `#rrggbb`. */
  readonly colour: string;
  /** A word drawn with it, or a sign of one character, which a figure wears in place of its number. */
  readonly badge?: string;
  /** What a figure wears and wields, so that kinds differ by more than colour. */
  readonly gear?: readonly Gear[];
  /** A number field, drawn as a bar over it. Where `maxField` is known, that takes the place of `max`. */
  readonly meter?: { readonly field: string; readonly max: number; readonly maxField?: string };
  /** A thing that it wants, drawn in a bubble with its badge. */
  readonly wish?: Look["shape"];
}

export type Gear =
  | "mask"
  | "cap"
  | "helmet"
  | "hood"
  | "headband"
  | "hat"
  | "apron"
  | "rifle"
  | "broom"
  | "lute"
  | "fedora"
  | "briefcase";

export interface KindInfo {
  readonly label: string;
  readonly look: Look;
  /** Changes to the look, each in force while the field, stance or effect of that name holds. */
  readonly lookWhen: Readonly<Record<string, Partial<Look>>>;
  /** Action points per turn; 0 for a kind that does not act. */
  readonly points: number;
  /** Set if the match, each side or each seat has one, which is never on the board. */
  readonly per?: "match" | "side" | "seat";
}

/** One input of a command: a node's number, an entity's id, a facing in degrees, or a word from a list. */
export interface InputInfo {
  readonly name: string;
  readonly target: "node" | "entity" | "facing" | "choice";
  /** The entity is one that is off the board. */
  readonly offBoard?: boolean;
}

export interface CommandInfo {
  readonly type: string;
  readonly label: string;
  readonly help: string;
  /** The inputs that a player must give. */
  readonly inputs: readonly InputInfo[];
  /** The label of the button in the command bar that it shares with others. */
  readonly group?: string;
  /** It is in the bar only while the selected actor has a use for it. */
  readonly contextual?: boolean;
  /** A seat issues it with no piece. Its actor is the seat's entity of this kind, which is off the board. */
  readonly seatKind?: string;
  /** The kinds of piece that it is for, if it is not for all that players have. */
  readonly kinds?: readonly string[];
  /** It has no button, as the panel's cards issue it. */
  readonly hidden?: boolean;
}

/** One of a game's own status effects. */
export interface EffectInfo {
  readonly label: string;
  readonly help: string;
  /** As a choice's. */
  readonly icon?: string;
}

/** One of a game's own phases, with what takes the place of the game's info while it is on. */
export interface PhaseInfo extends Pick<GameInfo, "canCommit" | "realTime" | "tickMs"> {
  readonly label: string;
  readonly help: string;
  /** The types of the commands that are open in it. */
  readonly commands: readonly string[];
}

/** A step of a tutorial. It is shown until the player has done the thing. */
export interface Prompt {
  readonly text: string;
  readonly until: "select" | "queue" | "undo" | "redo" | "endTurn";
}

export interface Achievement {
  readonly title: string;
  /** How it is earned. It may be empty. */
  readonly help: string;
}

/** A game's own score. */
export interface LeaderboardInfo {
  readonly label: string;
  readonly best: "highest" | "lowest";
  /** The names of the lobby's choices that have a board for each value. */
  readonly per: readonly string[];
}

/** All that a client is told about a game. */
export interface GameInfo {
  readonly name: string;
  readonly title: string;
  /** How to play, a paragraph each; the first says what the game is. */
  readonly help: readonly string[];
  /** For a player who is new to the game, on its `tutorialLevel`. */
  readonly tutorial: readonly Prompt[];
  /** The level that a new player starts on. If unset, the game's first. */
  readonly tutorialLevel?: string | undefined;
  /** All that the game can award. */
  readonly achievements: readonly Achievement[];
  /** Bots take the seats that a match needs and no player has. */
  readonly minPlayers: number;
  readonly maxPlayers: number;
  /** The turn policies that a host can choose from. The first is the default. */
  readonly policies: readonly string[];
  readonly kinds: Readonly<Record<string, KindInfo>>;
  /** The commands open to players, in the game's order. */
  readonly commands: readonly CommandInfo[];
  /** Whether a seat can have its queue carried out and go on planning. */
  readonly canCommit: boolean;
  /** Whether the world runs on while players plan. Each seat then counts its own turns. */
  readonly realTime: boolean;
  /** How long the server lets each tick show. */
  readonly tickMs: number;
  /** By name, in the game's order. */
  readonly phases?: Readonly<Record<string, PhaseInfo>>;
  /** By the name that each has among an entity's `fields`. */
  readonly effects?: Readonly<Record<string, EffectInfo>>;
  readonly lobby?: readonly LobbyChoice[];
  /** What a new player cannot pick yet. */
  readonly locks?: Locks;
  readonly leaderboard?: LeaderboardInfo;
  /** Left out if it is fixed. */
  readonly ground?: GroundMode;
  /** The lowest `CLIENT_LEVEL` that can play it, if that is above 1. */
  readonly clientLevel?: number;
}

/** The answer to `GET /api/games`. */
export interface Catalogue {
  /** Each game's first level is its default. */
  readonly games: readonly (GameInfo & {
    readonly levels: readonly string[];
    /** Those of them that are daily. Left out if there are none. */
    readonly dailyLevels?: readonly string[];
    /** Set if it has opposing sides, and so ratings. */
    readonly isRated?: boolean;
  })[];
  /** The game that a home page should lead with, if not the first, which is for programs that name none. */
  readonly featured?: string | undefined;
  /** Where others reach this server, if it knows better than the address in the browser. */
  readonly shareAddress?: string;
  /** Whether the server runs in an author's mode, where anyone may inspect any match. */
  readonly dev?: boolean;
  /** Whether creating a match takes the server's password. */
  readonly needsPassword?: boolean;
  /** Left out if all players are guests. */
  readonly signIn?: SignInInfo | undefined;
}

/** How a server's players sign in. */
export interface SignInInfo {
  /** Whether taking a seat and watching need a sign-in. */
  readonly required: boolean;
  /** Whether `beginSignIn` leads to a provider. */
  readonly oidc: boolean;
  /** Where on the page's own origin the host's system gives the stock client its token. */
  readonly tokenPath?: string | undefined;
  /** The host's own page for signing in and out. */
  readonly page?: string | undefined;
}
