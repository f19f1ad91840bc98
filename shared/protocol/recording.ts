/** A match as it is watched with no seat and no rules: by its link, or from an export. */
import type { TerrainData } from "../space/terrain/data.ts";
import type { Outcome, Tally } from "./frame.ts";
import type { GameInfo } from "./game-info.ts";
import type { Change } from "./replay.ts";

export const REPLAY_FILE_KIND = "takeback-replay";
/** The shape of an export's `frames`. It is numbered apart from the file, whose earlier readers pass over them. */
export const FRAMES_FORMAT = 1;

/** What it takes to draw a game. */
export type GameLooks = Pick<
  GameInfo,
  "name" | "title" | "kinds" | "effects" | "achievements" | "realTime" | "tickMs" | "ground"
>;

export interface RecordedSeat {
  readonly name: string;
  readonly side: string;
  readonly tally: Tally;
}

/** All of a recording but its ticks. */
export interface RecordingHead {
  readonly game: GameLooks;
  /** The server no longer had the game, so the looks are stand-ins. */
  readonly hasPlainLooks: boolean;
  /** This and `terrain` are the first floor's, as it began. */
  readonly level: string;
  readonly terrain: TerrainData;
  readonly seats: readonly RecordedSeat[];
  /** Null only in an operator's export of a match that was still on. */
  readonly outcome: Outcome | null;
}

/** The opening position is turn 0. */
export interface RecordedTick {
  readonly turn: number;
  readonly change?: Change | undefined;
}

/** An export's `frames`. */
export interface Frames extends RecordingHead {
  readonly format: number;
  /** `REVEALED`, each side, and "" for a spectator. */
  readonly viewpoints: readonly { readonly name: string; readonly ticks: readonly RecordedTick[] }[];
}

export function sidesOf({ seats }: Pick<RecordingHead, "seats">): string[] {
  return [...new Set(seats.map(({ side }) => side))];
}
