import type { VNode } from "preact";
import { useMemo, useRef, useState } from "preact/hooks";
import type { ActorInfo, InspectedMatch } from "../../../shared/protocol/inspection.ts";
import { placeInWords } from "../../../shared/protocol/inspection-places.ts";
import type { Terrain } from "../../../shared/space/index.ts";
import type { ActionHandlers } from "../input/actions/actions.ts";
import { focusedControl, focusInto } from "../input/actions/focus.ts";
import { ReadOnlyBoard } from "../screens/common/read-only-board.tsx";
import { SpeedButton } from "../screens/common/speed-button.tsx";
import { useGround } from "../screens/common/use-ground.ts";
import { changeSpeed } from "../screens/storage/preferences.ts";
import { Problem } from "../screens/widgets/card.tsx";
import type { Inspection } from "./inspection.ts";
import { entitiesOf, layersOf } from "./layers.ts";
import { ActorStatePanel } from "./panels/actor-state.tsx";
import { Behaviour } from "./panels/behaviour.tsx";
import { Branch } from "./panels/branch.tsx";
import { History, Reason } from "./panels/history.tsx";
import { Legend } from "./panels/legend.tsx";
import { Timeline } from "./panels/timeline.tsx";
import { usePlayhead } from "./playhead.ts";
import { releaseFocus } from "./release-focus.ts";
import { timeInWords } from "./time-label.ts";
import { emptyView } from "./view.ts";

interface Props {
  readonly inspection: Inspection;
  readonly overview: InspectedMatch;
  readonly leave: VNode;
}

/** The board in the middle, what the actor is doing on one side, and what it knows on the other. */
export function Workspace({ inspection, overview, leave }: Props): VNode {
  const { actor, shown, unchanged, actorHistory, problem } = inspection;
  const [choices, setChoices] = useState<Readonly<Record<string, boolean>>>({});
  const ground = useGround(shown, overview);
  const terrain = ground.base;
  const [pointed, setPointed] = useState<{ terrain: Terrain; node: number | null }>();
  const pointer = pointed?.terrain === terrain ? pointed.node : null;
  const reading = shown?.actor === actor?.id ? (shown?.reading ?? null) : null;
  const layers = useMemo(() => layersOf(shown, unchanged, choices), [shown, unchanged, choices]);
  const empty = useMemo(() => emptyView(overview, terrain), [terrain]);
  const view = useMemo(() => shown && { ...empty, entities: entitiesOf(shown, layers) }, [layers]);
  const marks = useMemo(() => layers.flatMap(({ isOn, marks }) => (isOn ? marks : [])), [layers]);
  const history = actorHistory?.history ?? [];

  const actors = overview.actors.toSorted((a, b) => a.name.localeCompare(b.name, "en", { numeric: true }));
  const playhead = usePlayhead(inspection);
  const page = useRef<HTMLElement>(null);

  function pickNext(among: readonly ActorInfo[]): void {
    const next = among[(among.findIndex(({ id }) => id === inspection.actor?.id) + 1) % among.length];
    if (next) inspection.pick(next.id);
  }

  const handlers: ActionHandlers = {
    left: () => playhead.step(-1),
    right: () => playhead.step(1),
    up: () => playhead.skip(-1),
    down: () => playhead.skip(1),
    confirm: playhead.toggle,
    nextActor: () => pickNext(actors),
    previousActor: () => pickNext(actors.toReversed()),
    speed: changeSpeed,
    commands: () => (focusedControl() ? focusedControl()?.blur() : focusInto(page.current)),
    cancel: () => focusedControl()?.blur(),
  };

  function pickAt(node: number): void {
    pickNext(
      actors.filter(({ id }) => shown?.entities.some((entity) => entity.id === id && entity.at === node)),
    );
  }

  return (
    <main
      ref={page}
      class="inspector"
      aria-busy={inspection.isBusy}
      onClickCapture={releaseFocus}
      onChange={releaseFocus}
    >
      <header>
        <h1>
          {overview.game.title} <span>Inspector</span>
        </h1>
        <p class="clock" role="status" aria-label="Moment">
          {shown && timeInWords(shown)}
          {shown?.sides.length === 1 && !overview.game.realTime && <small> {shown.sides[0]} to act</small>}
        </p>
        <ActorPicker actors={actors} value={actor?.id} onPick={(id) => inspection.pick(id)} />
        {leave}
      </header>
      <ReadOnlyBoard
        game={overview.game}
        ground={ground}
        level={shown?.floor?.level ?? overview.level}
        view={view}
        selected={actor?.id ?? null}
        marks={marks}
        subject={shown?.entities.find(({ id }) => id === actor?.id)?.at}
        onPick={pickAt}
        pointer={pointer}
        onPoint={(node) => node !== pointer && setPointed({ terrain, node })}
        handlers={handlers}
        tools={<SpeedButton />}
      >
        {pointer !== null && <p class="whereabouts">{placeInWords(terrain, pointer)}</p>}
        <Legend layers={layers} onToggle={(name, isOn) => setChoices({ ...choices, [name]: isOn })} />
      </ReadOnlyBoard>
      <Timeline
        playhead={playhead}
        inspection={inspection}
        overview={overview}
        history={history}
        state={reading?.state}
      />
      <div class="panels">
        <section class="panel doing" aria-label="What it is doing">
          <Problem text={problem?.message ?? overview.caveat} />
          {problem && (
            <button type="button" onClick={() => inspection.retry()}>
              Try again
            </button>
          )}
          <Branch inspection={inspection} overview={overview} />
          {actor && shown && actorHistory && <Reason actor={actor} shown={shown} history={history} />}
          {actor && !actorHistory && !problem && <p class="reason">Running the match again…</p>}
          {actor && actorHistory && (
            <Behaviour inspection={inspection} actor={actor} tree={actorHistory.tree} reading={reading} />
          )}
        </section>
        <section class="panel knowing" aria-label="What it knows">
          {actorHistory && <History history={history} moment={shown?.moment ?? 0} onPick={playhead.seek} />}
          {reading && <ActorStatePanel reading={reading} hasBrain={actor?.hasBrain ?? false} />}
        </section>
      </div>
    </main>
  );
}

interface PickerProps {
  readonly actors: readonly ActorInfo[];
  readonly value: string | undefined;
  readonly onPick: (id: string) => void;
}

function ActorPicker({ actors, value, onPick }: PickerProps): VNode {
  return (
    <select aria-label="Actor" value={value} onChange={(event) => onPick(event.currentTarget.value)}>
      {[...new Set(actors.map(({ side }) => side))].map((side) => (
        <optgroup key={side} label={side}>
          {actors
            .filter((actor) => actor.side === side)
            .map(({ id, name }) => (
              <option key={id} value={id}>
                {name}
              </option>
            ))}
        </optgroup>
      ))}
    </select>
  );
}
