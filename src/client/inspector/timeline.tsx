import type { VNode } from "preact";
import { useEffect, useMemo, useState } from "preact/hooks";
import type { Episode, Survey } from "../../../shared/protocol/inspection.ts";
import type { Inspection } from "./inspection.ts";
import { huesOf, spellsOf } from "./states.ts";
import { timeInWords } from "./words.ts";

interface Props {
  readonly inspection: Inspection;
  readonly survey: Survey;
  readonly history: readonly Episode[];
  readonly state: string | undefined;
}

const STEP_MS = 160;

/** Filled shapes on a grid of 24, pointing forwards. */
const SHAPES = {
  tick: "m9 5 7 7-7 7-2-2 5-5-5-5Z",
  change: "m6 5 7 7-7 7-2-2 5-5-5-5Zm10 0h3v14h-3Z",
  play: "m7 4 13 8-13 8Z",
  pause: "M6 5h4v14H6Zm8 0h4v14h-4Z",
} as const;

/** The whole match as a band of the actor's states, with the means to move along it. */
export function Timeline({ inspection, survey, history, state }: Props): VNode {
  const { moment, shown, actor, isBusy, whatIf } = inspection;
  const [playing, setPlaying] = useState(false);
  const last = survey.moments - 1;
  const earlier = history.findLast((episode) => episode.moment < moment)?.moment;
  const later = history.find((episode) => episode.moment > moment)?.moment;

  function goTo(to: number | undefined): void {
    setPlaying(false);
    if (to !== undefined) inspection.goTo(to);
  }

  useEffect(() => {
    if (playing && moment === last && survey.complete) setPlaying(false);
    const timer = playing && !isBusy ? setTimeout(() => inspection.goTo(moment + 1), STEP_MS) : undefined;
    return () => clearTimeout(timer);
  }, [playing, moment, last, isBusy]);

  useEffect(() => {
    const onKey = (event: KeyboardEvent): void => {
      const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
      const isInField =
        event.target instanceof Element && event.target.matches("input:not([type=checkbox]), select");
      if (!step || isInField || event.altKey || event.metaKey || event.ctrlKey) return;
      event.preventDefault();
      const now = inspection.moment;
      const moments = (inspection.biography?.history ?? []).map((episode) => episode.moment);
      const change = step < 0 ? moments.findLast((each) => each < now) : moments.find((each) => each > now);
      goTo(event.shiftKey ? change : now + step);
    };
    window.addEventListener("keydown", onKey);
    return () => window.removeEventListener("keydown", onKey);
  }, [inspection]);

  function togglePlaying(): void {
    if (!playing && moment === last) inspection.goTo(whatIf?.from ?? 0);
    setPlaying(!playing);
  }

  const band = useMemo(
    () => <Band survey={survey} history={history} since={actor?.since ?? 0} state={state} />,
    [survey, history, actor?.since, history.length === 0 && state],
  );
  return (
    <section class="timeline" aria-label="Timeline">
      <div class="steps">
        <Step
          label="Previous change"
          shape="change"
          back
          can={earlier !== undefined}
          onClick={() => goTo(earlier)}
        />
        <Step
          label="Previous tick"
          shape="tick"
          back
          can={moment > 0}
          onClick={() => goTo(inspection.moment - 1)}
        />
        <Step
          label={playing ? "Pause" : "Play"}
          shape={playing ? "pause" : "play"}
          can={last > 0}
          onClick={togglePlaying}
        />
        <Step
          label="Next tick"
          shape="tick"
          can={moment < last}
          onClick={() => goTo(inspection.moment + 1)}
        />
        <Step label="Next change" shape="change" can={later !== undefined} onClick={() => goTo(later)} />
      </div>
      <div class="track" style={{ "--moments": Math.max(1, last) }}>
        {band}
        {whatIf && <div class="fork" style={{ "--from": whatIf.from }} />}
        <input
          type="range"
          aria-label="Tick"
          aria-valuetext={shown && timeInWords(shown)}
          max={last}
          value={moment}
          onInput={(event) => goTo(event.currentTarget.valueAsNumber)}
        />
      </div>
      {!survey.complete && <small>Reading on: turn {survey.turns.length}</small>}
    </section>
  );
}

const TURNS_LABELLED = 12;

function Band({ survey, history, since, state }: Omit<Props, "inspection"> & { since: number }): VNode {
  const hueOf = huesOf(history);
  const every = Math.ceil(survey.turns.length / TURNS_LABELLED);
  return (
    <div class="band" aria-hidden="true">
      {spellsOf(history, since, survey.moments - 1, state).map(({ state, from, until }, index) => (
        <span key={index} class="spell" style={{ "--from": from, "--until": until, "--hue": hueOf(state) }}>
          {(until - from) * 14 > survey.moments && state}
        </span>
      ))}
      {survey.turns.map(
        (from, index) =>
          index % every === 0 && (
            <span key={`turn ${from}`} class="turn-mark" style={{ "--from": from }}>
              {index + 1}
            </span>
          ),
      )}
    </div>
  );
}

interface StepProps {
  readonly label: string;
  readonly shape: keyof typeof SHAPES;
  readonly back?: boolean;
  readonly can: boolean;
  readonly onClick: () => void;
}

/** Never `disabled`, which would drop the keyboard's focus at either end of the match. */
function Step({ label, shape, back = false, can, onClick }: StepProps): VNode {
  const isMain = shape === "play" || shape === "pause";
  return (
    <button
      type="button"
      class={isMain ? "square primary" : "square"}
      title={label}
      aria-label={label}
      aria-disabled={!can}
      onClick={onClick}
    >
      <svg viewBox="0 0 24 24" aria-hidden="true">
        <path d={SHAPES[shape]} transform={back ? "rotate(180 12 12)" : undefined} />
      </svg>
    </button>
  );
}
