import { useEffect, useRef, useState } from "preact/hooks";
import { changed, REVEALED, type Still, type TurnReplay } from "../../../../shared/protocol/replay.ts";
import type { ReplayRequest } from "../../../../shared/protocol/requests.ts";
import type { Player } from "../../connection/index.ts";
import { preferences } from "../storage/preferences.ts";
import { useAttempt, useObservable } from "../widgets/hooks.ts";
import { readingMs } from "./captions.ts";

/** However fast a game's own ticks are. */
const SHORTEST_STEP_MS = 150;

/** What a replay is read from. A player is one, and a recording is made into one. */
export type ReplaySource = Pick<Player, "game" | "level" | "terrain" | "view" | "replay">;

export interface Course {
  /** Where to begin, as the source's own side saw it. */
  readonly firstTurn?: number | undefined;
  /** Called when the last turn has been played to its end. */
  readonly onEnd?: (() => void) | undefined;
}

/** A turn from one viewpoint, with a still for each of its ticks. */
interface LoadedTurn extends TurnReplay {
  readonly viewpoint: string;
  readonly stills: readonly Still[];
}

export interface Playback {
  readonly showing: LoadedTurn | null;
  /** An index into the stills. */
  readonly step: number;
  readonly playing: boolean;
  readonly problem: string | null;
  /** The neighbouring turns in which anything was seen. */
  readonly earlier: number | undefined;
  readonly later: number | undefined;
  load(request: ReplayRequest): void;
  /** Pauses at a step. One beyond either end leads into the neighbouring turn. */
  seek(step: number): void;
  toggle(): void;
}

/** Plays turns again. By default: the latest while the match is on, and from the first with all revealed once it is over. */
export function usePlayback(source: ReplaySource, { firstTurn, onEnd }: Course): Playback {
  const { view, game } = source;
  const { speed } = useObservable(preferences);
  const [{ showing, step }, setPlace] = useState<Pick<Playback, "showing" | "step">>({
    showing: null,
    step: 0,
  });
  const [playing, setPlaying] = useState(true);
  const attempt = useAttempt();
  const requests = useRef(0);
  const last = showing?.changes.length ?? 0;
  const earlier = showing?.turns.findLast((turn) => turn < showing.turn);
  const later = showing?.turns.find((turn) => turn > showing.turn);

  function load({ viewpoint = showing?.viewpoint ?? view.side, turn }: ReplayRequest, atEnd = false): void {
    const request = ++requests.current;
    attempt.run(async () => {
      const replay = await source.replay({ viewpoint, turn });
      // Answers can overtake each other while the scrubber is dragged.
      if (request !== requests.current) return;
      if (!replay.ok) {
        setPlaying(false);
        throw new Error(replay.message);
      }
      setPlace({
        showing: { ...replay, viewpoint, stills: stillsOf(replay) },
        step: atEnd ? replay.changes.length : 0,
      });
    });
  }

  /** Returns false at the replay's very start or end. */
  function goTo(wanted: number): boolean {
    if (wanted >= 0 && wanted <= last) setPlace({ showing, step: wanted });
    else if (wanted < 0 && earlier !== undefined) load({ turn: earlier }, true);
    else if (wanted > last && later !== undefined) load({ turn: later });
    else return false;
    return true;
  }

  function advance(): void {
    if (goTo(step + 1)) return;
    setPlaying(false);
    onEnd?.();
  }

  useEffect(() => {
    const isRevealed = view.phase === "over" && firstTurn === undefined;
    load(isRevealed ? { viewpoint: REVEALED, turn: 1 } : { turn: firstTurn });
  }, []);

  useEffect(() => {
    if (!playing || !showing || attempt.busy) return;
    const timer = setTimeout(
      advance,
      Math.max(game.tickMs, SHORTEST_STEP_MS, readingMs(showing.changes, step)) / speed,
    );
    return () => clearTimeout(timer);
  }, [playing, showing, step, attempt.busy]);

  return {
    ...{ showing, step, playing, earlier, later, load },
    problem: attempt.problem,
    seek(wanted) {
      setPlaying(false);
      goTo(wanted);
    },
    toggle() {
      if (!playing && step === last && later === undefined) goTo(0);
      setPlaying(!playing);
    },
  };
}

function stillsOf({ opening, changes }: TurnReplay): Still[] {
  const stills = [opening];
  for (const change of changes) stills.push(changed(stills.at(-1) ?? opening, change));
  return stills;
}
