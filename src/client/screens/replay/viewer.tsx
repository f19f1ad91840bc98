import type { ComponentChildren, VNode } from "preact";
import { useMemo } from "preact/hooks";
import { REVEALED } from "../../../../shared/protocol/replay.ts";
import type { ActionHandlers } from "../../input/actions/actions.ts";
import { ReadOnlyBoard } from "../common/read-only-board.tsx";
import { SpeedButton } from "../common/speed-button.tsx";
import { useGround } from "../common/use-ground.ts";
import { Widgets } from "../match/side-panel/widgets.tsx";
import { changeSpeed } from "../storage/preferences.ts";
import { Problem } from "../widgets/card.tsx";
import { Choice } from "../widgets/choice.tsx";
import { Icon } from "../widgets/icon.tsx";
import { inWords } from "../widgets/in-words.ts";
import { captionsOf } from "./captions.ts";
import { type Course, type Playback, type ReplaySource, usePlayback } from "./playback.ts";

interface Props extends Course {
  readonly source: ReplaySource;
  readonly title: string;
  /** Stands under the controls. */
  readonly remark?: string | undefined;
  readonly offersViewpoints: boolean;
  readonly onClose?: () => void;
  /** The rest of the top bar. */
  readonly children: ComponentChildren;
}

/** Shows any replay: a live match's, a link's or a file's. */
export function Viewer({
  source,
  title,
  remark,
  offersViewpoints,
  onClose,
  children,
  ...course
}: Props): VNode {
  const { view, game } = source;
  const playback = usePlayback(source, course);
  const { showing, step, seek, toggle, load } = playback;
  const still = showing?.stills[step];
  const ground = useGround(still ?? view, source);
  const level = (still ?? view).floor?.level ?? source.level;
  const everywhere = useMemo(
    () => Array.from({ length: ground.base.graph.size }, (_, node) => node),
    [ground.base],
  );
  const shown = useMemo(() => {
    if (!still) return undefined;
    const sight = showing?.viewpoint === REVEALED ? everywhere : still.sight;
    return { ...view, ...still, sight, ghosts: [], entries: [], plan: [], plannedGround: undefined };
  }, [still]);

  const handlers: ActionHandlers = {
    left: () => seek(step - 1),
    right: () => seek(step + 1),
    confirm: toggle,
    cancel: onClose,
    speed: changeSpeed,
  };
  const subject = still?.entities.find(({ seat }) => seat !== null)?.at;
  const told = showing?.changes.slice(0, step).map(captionsOf);
  const captions = told?.findLast((each) => each.length > 0) ?? [];
  return (
    <main class="replay">
      <header class="top-bar">
        <h1 class="brand">{title}</h1>
        <div class="turn" role="status" aria-label="Replay">
          <strong>Turn {showing?.turn}</strong> {still?.floor && <span>Floor {still.floor.number}</span>}
        </div>
        {children}
      </header>
      <ReadOnlyBoard {...{ game, level, ground, subject, handlers }} view={shown} tools={<SpeedButton />}>
        <div class="messages" aria-live="polite">
          {showing?.changes.length === 0 && <p class="tag">Nothing was seen in this turn.</p>}
          {captions.map((text) => (
            <p key={text} class="tag">
              {text}
            </p>
          ))}
        </div>
      </ReadOnlyBoard>
      <div class="transport">
        <Widgets widgets={still?.widgets ?? []} seats={view.seats} />
        <Transport playback={playback} />
        {offersViewpoints && (
          <Choice
            label="Seen by"
            values={[REVEALED, ...view.room.sides]}
            value={showing?.viewpoint}
            face={(side) => (side === REVEALED ? "All revealed" : inWords(side))}
            onChange={(viewpoint) => load({ viewpoint, turn: showing?.turn })}
          />
        )}
        {remark && <small>{remark}</small>}
        <Problem text={playback.problem} />
      </div>
    </main>
  );
}

/** Buttons, a scrubber over the turns, and one over a turn's ticks, with a mark wherever something was told. */
function Transport({ playback }: { playback: Playback }): VNode {
  const { showing, step, playing, earlier, later, load, seek, toggle } = playback;
  const { turns = [], changes = [], turn = 0 } = showing ?? {};
  return (
    <>
      <div class="keys">
        <button
          type="button"
          class="square"
          aria-label="Earlier turn"
          disabled={earlier === undefined}
          onClick={() => load({ turn: earlier })}
        >
          <Icon name="skip" degrees={180} />
        </button>
        <button type="button" class="square primary" aria-label={playing ? "Pause" : "Play"} onClick={toggle}>
          <Icon name={playing ? "pause" : "play"} />
        </button>
        <button
          type="button"
          class="square"
          aria-label="Later turn"
          disabled={later === undefined}
          onClick={() => load({ turn: later })}
        >
          <Icon name="skip" />
        </button>
      </div>
      <div class="scrubbers">
        <Scrubber
          label="Turn"
          reading={`${turn} of ${turns.at(-1) ?? turn}`}
          max={Math.max(0, turns.length - 1)}
          value={turns.indexOf(turn)}
          onSeek={(index) => load({ turn: turns[index] })}
        />
        <Scrubber
          label="Tick"
          reading={`${step} of ${changes.length}`}
          max={changes.length}
          value={step}
          marked={changes.flatMap((change, index) => (captionsOf(change).length > 0 ? index + 1 : []))}
          onSeek={seek}
        />
      </div>
    </>
  );
}

interface ScrubberProps {
  readonly label: string;
  readonly reading: string;
  readonly max: number;
  readonly value: number;
  readonly marked?: readonly number[];
  readonly onSeek: (value: number) => void;
}

function Scrubber({ label, reading, max, value, marked = [], onSeek }: ScrubberProps): VNode {
  return (
    <div class="scrubber">
      <small>
        {label} {reading}
      </small>
      <span>
        {marked.map((each) => (
          <i key={each} style={{ "--share": each / max }} />
        ))}
        <input
          type="range"
          aria-label={label}
          aria-valuetext={reading}
          max={max}
          value={value}
          onInput={(event) => onSeek(event.currentTarget.valueAsNumber)}
        />
      </span>
    </div>
  );
}
