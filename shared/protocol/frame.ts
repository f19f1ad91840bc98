import type { Json } from "../json.ts";
import type { TerrainData } from "../space/terrain/data.ts";
import type { Choice, LobbyPicks } from "./choice.ts";
import type { GroundFrame, PlannedCell } from "./ground.ts";
import type { Mark, Tone } from "./marks.ts";

/** Stands for the node of an entity that is off the board. */
export const OFF_BOARD = -1;

export type Phase = "lobby" | "plan" | "resolve" | "over";

/** A command as it is sent and stored. */
export interface CommandData {
  readonly type: string;
  readonly actor: string;
  readonly [input: string]: Json;
}

/** An entity as one side knows it. Its id means nothing to any other side. */
export interface EntityFrame {
  readonly id: string;
  readonly kind: string;
  /** For people: "Thief 2". */
  readonly name: string;
  /** Its node, or its holder's; -1 off the board. */
  readonly at: number;
  /** Degrees: 0 is east and 90 is south. */
  readonly facing: number;
  readonly side: string | null;
  /** The seat that commands it, if that seat is on this side. */
  readonly seat: number | null;
  readonly holder: string | null;
  /** Action points left; 0 for those of other sides, and for one that cannot act. */
  readonly points: number;
  readonly emote: string | null;
  /** Out of sight: this is how it was when last perceived. */
  readonly remembered: boolean;
  /** Its fields; as `true`, its stock effects and any stance but its first; as their last turn, the game's effects. */
  readonly fields: Readonly<Record<string, Json>>;
  /** Its sight cone and the steps that it means to take, where the game shows them. */
  readonly marks: readonly Mark[];
}

/** The baseline against which an entity is diffed, when there is no earlier frame of it. */
export const NOBODY: EntityFrame = {
  id: "",
  kind: "",
  name: "",
  at: 0,
  facing: 0,
  side: null,
  seat: null,
  holder: null,
  points: 0,
  emote: null,
  remembered: false,
  fields: {},
  marks: [],
};

/** What a command would do, worked out on the draft. */
export interface Preview {
  readonly cost: number;
  /** The chance that all its rolls succeed; 1 if it has none. */
  readonly odds: number;
  readonly marks: readonly Mark[];
}

/** A queued command of any seat on the side. */
export interface PlanEntry extends Preview {
  /** Rises in the order of queueing, across the side. */
  readonly id: number;
  readonly seat: number;
  readonly command: CommandData;
  /** Why it no longer passes its check. A blocked command stays in the plan and is skipped. */
  readonly blocked: string | null;
  /** It comes after a roll that the draft took for a success. */
  readonly conditional: boolean;
  /** Handed to its actor, who has not started it yet. */
  readonly sent: boolean;
}

/** An event, as one side was told it. */
export interface Notice {
  /** Rises by one for each notice of the side. */
  readonly id: number;
  readonly turn: number;
  readonly type: string;
  readonly text: string;
  readonly tone: Tone;
  /** The entity concerned and the place, each only if the side perceived it. */
  readonly about: string | null;
  readonly at: number | null;
}

/** Something to show once, as it happens: a leap, a shot, a noise. */
export interface Cue {
  /** Rises by one for each cue of the side. */
  readonly id: number;
  /** The actor, if the side saw it. */
  readonly by: string | null;
  /** For a noise, its event's type. */
  readonly event: string | null;
  readonly mark: Mark;
}

export type PanelItem =
  /** A `main` objective says how to win. Victory ticks it, which a view alone cannot always tell. */
  | { readonly type: "objective"; readonly text: string; readonly done: boolean; readonly main?: boolean }
  | {
      readonly type: "meter";
      readonly label: string;
      readonly value: number;
      readonly max: number;
      /** The id of the entity that it belongs to, with which it is then shown. */
      readonly about?: string;
      /** "danger" if a full meter is bad. */
      readonly tone?: Tone;
      /** The side whose score it is. */
      readonly side?: string;
    };

/** A card in a hand, or a ware in a shop. */
export interface Card extends Omit<Choice, "value"> {
  /** Shown in its corner: a price, or how many there are. */
  readonly badge?: string;
  /** What picking it queues. The player is asked for any inputs that are left out. */
  readonly command?: CommandData;
}

/** A small plan of a level, such as of a floor that has been played. Its nodes are those of its own terrain. */
export interface MapWidget {
  readonly type: "map";
  readonly label: string;
  /** Void is left blank, so it can stand for ground that nobody saw. */
  readonly terrain: TerrainData;
  /** Each has the nodes that somebody passed, in order. Those of one label have one colour on all maps. */
  readonly routes: readonly { readonly label: string; readonly nodes: readonly number[] }[];
  /** They are numbered on the plan, and their texts are listed under it. */
  readonly pins: readonly { readonly at: number; readonly tone: Tone; readonly text: string }[];
  readonly caption?: string;
}

/** What a panel can hold besides objectives and meters. */
export type PanelWidget =
  | { readonly type: "text"; readonly text: string; readonly tone?: Tone }
  | {
      readonly type: "counter";
      readonly label: string;
      readonly value: number;
      /** As a choice's. */
      readonly icon?: string;
      /** The side whose it is, if it is not the reader's. */
      readonly side?: string;
    }
  | { readonly type: "cards"; readonly label: string; readonly cards: readonly Card[] }
  | MapWidget;

/** A question that has stopped the ticks. */
export interface PromptFrame {
  /** Rises by one for each prompt of the match. */
  readonly id: number;
  /** The seat that is asked, if it is on this side. */
  readonly seat: number | null;
  /** For that seat alone. `default` is what it answers when its time is up. */
  readonly question?: {
    readonly text: string;
    readonly choices: readonly Choice[];
    readonly default: string;
  };
}

/** The order of initiative in this round, of the actors that the side perceives. */
export interface OrderFrame {
  readonly actors: readonly string[];
  /** Whose turn it is, or last was, as far as the side can tell. */
  readonly active: string | null;
}

export interface Outcome {
  /** The sides that won; none if the players lost to the game. */
  readonly winners: readonly string[];
  readonly text: string;
  /** The sides that share a draw. */
  readonly drawn?: readonly string[];
  /** What a side reads in place of `text`; under "", a spectator who sees no side. Everyone is sent them all. */
  readonly texts?: Readonly<Record<string, string>>;
  /** It was ended from outside its rules, so nobody has lost. */
  readonly stopped?: boolean;
  /** Shown with the result. Everyone is sent it, spectators too. */
  readonly summary?: readonly PanelWidget[];
}

export interface SeatFrame {
  /** Seats count from 0, which is the host's. */
  readonly id: number;
  readonly name: string;
  readonly side: string;
  readonly connected: boolean;
  readonly turn: number;
  /** Whether it is this seat's time to plan, though it may have ended its turn already. */
  readonly planning: boolean;
  readonly ended: boolean;
  /** Always false for a seat of another side. */
  readonly canRedo: boolean;
  /** Likewise. Servers of the first release leave it out. */
  readonly canUndoEdit?: boolean | undefined;
}

/** A line of chat, or a ping. */
export interface TalkLine {
  /** Rises by one for each line that this side hears. */
  readonly id: number;
  /** `NO_SEAT` if the speaker has left the lobby. */
  readonly seat: number;
  /** The speaker's, who may have lost the seat since. */
  readonly name: string;
  readonly to: "side" | "all";
  /** Plain text, never markup. Empty for a ping. */
  readonly text: string;
  /** The node of a ping. */
  readonly at: number | null;
}

/** What a seat did in a match. */
export interface Tally {
  readonly statistics: Readonly<Record<string, number>>;
  readonly achievements: readonly string[];
}

/** What goes on around the match. It is the same for everyone. */
export interface RoomFrame {
  /** In the lobby, the sides to choose from; later, those that play. */
  readonly sides: readonly string[];
  /** The seats that belong to bots. */
  readonly bots: readonly number[];
  /** The seats that a bot plays until their players are back. */
  readonly stoodIn: readonly number[];
  readonly resigned: readonly number[];
  /** Those of them that missed too many turns. Left out if there are none. */
  readonly forfeited?: readonly number[] | undefined;
  /** By seat, its number in the order of arrival, which stays when seats move up. The first release leaves it out. */
  readonly arrivals?: readonly number[] | undefined;
  /** By seat, once the match is over. */
  readonly tallies: readonly Tally[];
  /** Whether a player has offered a rematch. Its invite is not here, where spectators would read it. */
  readonly rematch: boolean;
  /** What has been picked in the lobby, defaults included, if the game has anything to pick. */
  readonly picks?: LobbyPicks | undefined;
  /** Nobody can talk or ping in a match that the operator has ended. */
  readonly chatClosed?: true | undefined;
}

/** The parts of a frame that only some games have. */
export interface FrameExtras {
  readonly widgets?: readonly PanelWidget[] | undefined;
  /** The entities off the board that this seat may know of, as the plan leaves them. */
  readonly offBoard?: readonly EntityFrame[] | undefined;
  /** By name, the game's variables as this seat may know them, and as the plan leaves them. */
  readonly variables?: Readonly<Record<string, Json>> | undefined;
  /** Which of the game's own phases is on. */
  readonly gamePhase?: string | undefined;
  readonly order?: OrderFrame | undefined;
  /** While it is set, nobody can plan. */
  readonly prompt?: PromptFrame | undefined;
  /** With phases or initiative, where a seat can have more turns than the match: the match's turn, which is a round. */
  readonly matchTurn?: number | undefined;
}

/** All that one side may know of a match at one moment. Its schema tree mirrors this. */
export interface Frame extends FrameExtras, GroundFrame {
  readonly phase: Phase;
  /** Counts the ticks that changed this side's view or began a turn. */
  readonly tick: number;
  /** When the turn's time is up, in milliseconds since 1970. */
  readonly deadline: number | null;
  /** How many seats the match was made for. */
  readonly capacity: number;
  readonly seats: readonly SeatFrame[];
  readonly entities: readonly EntityFrame[];
  /** The entities that the side's plans change, as they would be afterwards. */
  readonly ghosts: readonly EntityFrame[];
  /** The side's queued commands, oldest first. Empty while a turn plays out. */
  readonly entries: readonly PlanEntry[];
  /** Those that actors have begun, and that can no longer be undone. Their routes are their ghosts' marks. */
  readonly underWay?: readonly Pick<PlanEntry, "id" | "seat" | "command">[] | undefined;
  /** The cells that the side's plans change, as they would be afterwards. */
  readonly plannedGround?: readonly PlannedCell[] | undefined;
  /** The nodes in sight, in rising order. */
  readonly sight: readonly number[];
  /** The latest notices, oldest first. */
  readonly log: readonly Notice[];
  /** The latest cues, oldest first. Those in a client's first frame are past. */
  readonly cues: readonly Cue[];
  readonly panel: readonly PanelItem[];
  readonly outcome: Outcome | null;
  readonly room: RoomFrame;
  /** The latest lines that the side heard, oldest first. */
  readonly talk: readonly TalkLine[];
}
