import type { VNode } from "preact";
import { useEffect, useMemo, useState } from "preact/hooks";
import { changed, REVEALED, type Still, type TurnReplay } from "../../../../shared/protocol/replay.ts";
import type { ReplayRequest } from "../../../../shared/protocol/requests.ts";
import type { Player } from "../../connection/index.ts";
import { Problem } from "../card.tsx";
import { granted, useAttempt } from "../hooks.ts";
import { Icon } from "../icon.tsx";
import { type Choices, plain, Select } from "../select.tsx";
import { ReplayBoard } from "./replay-board.tsx";

/** However fast a game's own ticks are. */
const SHORTEST_STEP_MS = 150;

/** A turn from one viewpoint, with a still for each of its ticks. */
interface Showing extends TurnReplay {
  readonly viewpoint: string;
  readonly stills: readonly Still[];
}

/** Plays turns again: the latest while the match is on, and from the first with all revealed once it is over. */
export function Replay({ player, onClose }: { player: Player; onClose: () => void }): VNode {
  const { view, game } = player;
  const [showing, setShowing] = useState<Showing | null>(null);
  const [step, setStep] = useState(0);
  const [playing, setPlaying] = useState(true);
  const attempt = useAttempt();
  const last = showing?.changes.length ?? 0;
  const earlier = showing?.turns.findLast((turn) => turn < showing.turn);
  const later = showing?.turns.find((turn) => turn > showing.turn);

  function load({ viewpoint = showing?.viewpoint ?? view.side, turn }: ReplayRequest): void {
    attempt.run(async () => {
      const replay = await granted(player.replay({ viewpoint, turn }));
      setShowing({ ...replay, viewpoint, stills: stillsOf(replay) });
      setStep(0);
    });
  }

  function togglePlaying(): void {
    if (!playing && step === last) setStep(0);
    setPlaying(!playing);
  }

  useEffect(() => load(view.outcome ? { viewpoint: REVEALED, turn: 1 } : {}), []);

  useEffect(() => {
    const advance = (): void => {
      if (step < last) setStep(step + 1);
      else if (later !== undefined) load({ turn: later });
      else setPlaying(false);
    };
    const timer =
      playing && showing ? setTimeout(advance, Math.max(game.tickMs, SHORTEST_STEP_MS)) : undefined;
    return () => clearTimeout(timer);
  }, [playing, showing, step]);

  const still = showing?.stills[step];
  const viewpoints = useMemo((): Choices => [[REVEALED, "All revealed"], ...plain(view.room.sides)], [view]);
  return (
    <main class="replay">
      <header class="top-bar">
        <div class="turn" role="status" aria-label="Replay">
          <strong>Turn {showing?.turn}</strong>{" "}
          <span>{showing && last === 0 ? "Nothing was seen" : "Replay"}</span>
        </div>
        <button type="button" onClick={onClose}>
          Back to the match
        </button>
      </header>
      <ReplayBoard player={player} still={still} viewpoint={showing?.viewpoint ?? view.side} />
      <div class="transport">
        <p class="caption">{still?.log.at(-1)?.turn === showing?.turn && still?.log.at(-1)?.text}</p>
        <button
          type="button"
          class="square"
          aria-label="Earlier turn"
          disabled={earlier === undefined}
          onClick={() => load({ turn: earlier })}
        >
          <Icon name="arrow" degrees={180} />
        </button>
        <button type="button" class="primary" onClick={togglePlaying}>
          {playing ? "Pause" : "Play"}
        </button>
        <button
          type="button"
          class="square"
          aria-label="Later turn"
          disabled={later === undefined}
          onClick={() => load({ turn: later })}
        >
          <Icon name="arrow" />
        </button>
        <input
          type="range"
          aria-label="Tick"
          max={last}
          value={step}
          onInput={(event) => {
            setPlaying(false);
            setStep(event.currentTarget.valueAsNumber);
          }}
        />
        {view.outcome && (
          <Select
            label="Seen by"
            value={showing?.viewpoint}
            choices={viewpoints}
            onChange={(viewpoint) => load({ viewpoint, turn: showing?.turn })}
          />
        )}
        <Problem text={attempt.problem} />
      </div>
    </main>
  );
}

function stillsOf({ opening, changes }: TurnReplay): Still[] {
  const stills = [opening];
  for (const change of changes) stills.push(changed(stills.at(-1) ?? opening, change));
  return stills;
}
