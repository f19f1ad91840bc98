import { createHash } from "node:crypto";
import {
  BLANK,
  changeBetween,
  changed,
  REVEALED,
  type Still,
  type TurnReplay,
} from "../../../shared/protocol/replay.ts";
import type { Match } from "../engine/match.ts";
import { PUBLIC } from "../engine/setup.ts";
import type { Reel, Shot } from "../store/journal.ts";

type Moment = Pick<Shot, "turn" | "tick">;

/** Before the first turn. */
const OPENING: Moment = { turn: 0, tick: 0 };
const FINGERPRINT_LENGTH = 12;

/**
 * Records a match from every viewpoint as it is played. It holds only what came after the last snapshot, and
 * is stored with the next. After a crash, replaying the entries records that part again.
 */
export class Film {
  readonly #stills: Map<string, Still>;
  readonly #shots = new Map<string, Shot[]>();

  readonly #rolling: boolean;

  /** A match that is given has been recorded up to where it stands. A film that is not rolling records nothing. */
  constructor(match: Match | undefined, rolling: boolean) {
    this.#rolling = rolling;
    this.#stills = match && rolling ? stillsOf(match) : new Map();
  }

  get reels(): Reel[] {
    return [...this.#shots].map(([viewpoint, shots]) => ({ viewpoint, shots }));
  }

  shotsOf(viewpoint: string): readonly Shot[] {
    return this.#shots.get(viewpoint) ?? [];
  }

  /** The reels have been stored. */
  clear(): void {
    this.#shots.clear();
  }

  shoot(match: Match, { turn, tick }: Moment = OPENING): void {
    if (!this.#rolling) return;
    for (const [viewpoint, still] of stillsOf(match)) {
      const change = changeBetween(this.#stills.get(viewpoint) ?? BLANK, still);
      const fingerprint = viewpoint === REVEALED ? fingerprintOf(match) : undefined;
      this.#stills.set(viewpoint, still);
      if (!change && !fingerprint) continue;
      const shots = this.#shots.get(viewpoint) ?? [];
      shots.push({ turn, tick, change, fingerprint });
      this.#shots.set(viewpoint, shots);
    }
  }
}

/** A turn out of all of a viewpoint's shots; by default the latest. The shots' ticks count hidden ones, and stay here. */
export function replayOf(shots: readonly Shot[], wanted: number | undefined): TurnReplay {
  const seen = shots.flatMap(({ turn, change }) => (change ? [{ turn, change }] : []));
  const turns = [...new Set(seen.map(({ turn }) => turn))].filter((turn) => turn !== OPENING.turn);
  const turn = wanted ?? turns.at(-1) ?? 1;
  const earlier = seen.filter((shot) => shot.turn < turn);
  return {
    turn,
    turns,
    opening: earlier.reduce((still, { change }) => changed(still, change), BLANK),
    changes: seen.filter((shot) => shot.turn === turn).map(({ change }) => change),
  };
}

function stillsOf(match: Match): Map<string, Still> {
  const sides = new Set([PUBLIC, ...match.turns.seats.map(({ side }) => side)]);
  const stills = new Map<string, Still>([...sides].map((side) => [side, match.frame(side)]));
  return stills.set(REVEALED, match.revealedFrame());
}

/** Stands for all of a match's state. `Match.hash` would do, but is too slow to take on every tick. */
function fingerprintOf(match: Match): string {
  return createHash("sha256").update(JSON.stringify(match)).digest("base64url").slice(0, FINGERPRINT_LENGTH);
}
