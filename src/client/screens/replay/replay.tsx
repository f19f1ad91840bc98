import type { VNode } from "preact";
import { useMemo } from "preact/hooks";
import { REVEALED } from "../../../../shared/protocol/replay.ts";
import type { Player } from "../../connection/index.ts";
import type { ActionHandlers } from "../../input/actions/actions.ts";
import { canPlan, isAsked } from "../../input/commands/draft.ts";
import { Status } from "../common/connection-status.tsx";
import { ReadOnlyBoard } from "../common/read-only-board.tsx";
import { SpeedButton } from "../common/speed-button.tsx";
import { useGround } from "../common/use-ground.ts";
import { describePhase, matchTurnOf } from "../match/describe.ts";
import { Widgets } from "../match/side-panel/widgets.tsx";
import { Countdown, isTimed } from "../match/top-bar.tsx";
import { changeSpeed } from "../storage/preferences.ts";
import { Problem } from "../widgets/card.tsx";
import { Choice } from "../widgets/choice.tsx";
import { Icon } from "../widgets/icon.tsx";
import { inWords } from "../widgets/in-words.ts";
import { captionsOf } from "./captions.ts";
import { type Playback, usePlayback } from "./playback.ts";

export function Replay({ player, onClose }: { player: Player; onClose: () => void }): VNode {
  const { view, game } = player;
  const playback = usePlayback(player);
  const { showing, step, seek, toggle, load } = playback;
  const still = showing?.stills[step];
  const ground = useGround(still ?? view, player);
  const level = (still ?? view).floor?.level ?? player.level;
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
        <h1 class="brand">Replay</h1>
        <div class="turn" role="status" aria-label="Replay">
          <strong>Turn {showing?.turn}</strong>
        </div>
        {!view.outcome && <MatchStatus player={player} />}
        <Status status={player.status} />
        <button type="button" onClick={onClose}>
          Back to the match
        </button>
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
        {view.outcome && (
          <Choice
            label="Seen by"
            values={[REVEALED, ...view.room.sides]}
            value={showing?.viewpoint}
            face={(side) => (side === REVEALED ? "All revealed" : inWords(side))}
            onChange={(viewpoint) => load({ viewpoint, turn: showing?.turn })}
          />
        )}
        <Problem text={playback.problem} />
      </div>
    </main>
  );
}

/** The match goes on behind a replay, and so does its clock. */
function MatchStatus({ player }: { player: Player }): VNode {
  const { view, game } = player;
  return (
    <div class="meanwhile">
      <div class="turn" role="status" aria-label="Turn" data-own={canPlan(view) || isAsked(view)}>
        <small>Now</small> {!game.realTime && <strong>Turn {matchTurnOf(view)}</strong>}{" "}
        <span>{describePhase(view, game)}</span>
      </div>
      {isTimed(view) && <Countdown player={player} />}
    </div>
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
