/** A point in what one side has been shown. */
export interface Seen {
  /** The match's. */
  readonly turn: number;
  /** As in the side's frame. */
  readonly tick: number;
  /** The id of the side's latest notice, or -1. */
  readonly notice: number;
}

/** What a seat that is opened anew is told of the time that its player was away. */
export interface Away {
  /** Where the match stood when the seat last acted or was last opened, on any device. */
  readonly since: Seen;
  /** Whether a bot was playing the seat. */
  readonly stoodIn: boolean;
}
