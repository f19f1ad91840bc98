import type { VNode } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";
import type { Player } from "../../../connection/index.ts";
import type { Action } from "../../../input/actions/actions.ts";
import type { TutorialStep } from "../../../input/commands/command-builder.ts";
import { canPlan } from "../../../input/commands/draft.ts";
import { useApp } from "../../app-context.ts";
import { isTutorialDone, markTutorialDone } from "../../storage/browser-storage.ts";
import { savedPrompt, savePrompt } from "../../storage/tutorial-storage.ts";
import { dispatcher, useHint } from "../../widgets/hint.tsx";
import { useMatch } from "../match-context.ts";
import { usePause } from "../pause.ts";
import { feasiblePrompt, promptAfter } from "./tutorial-progress.ts";

const ACTION_FOR: Readonly<Record<TutorialStep, Action>> = {
  select: "nextActor",
  queue: "confirm",
  undo: "undo",
  redo: "redo",
  endTurn: "endTurn",
};

/**
 * The game's prompts, one at a time, on the level that they are for and until they have been finished or skipped once. A solo
 * real-time match waits meanwhile, except to carry out what has been sent off.
 */
export function Tutorial(): VNode | null {
  const { player, builder, lastStep: step } = useMatch();
  const { game, view, level, matchId } = player;
  // The catalogue has no prompts if a level from outside comes first.
  const listed = useApp().catalogue.games.find(({ name }) => name === game.name);
  const tutorial = listed?.levels[0] === level ? listed.tutorial : [];
  const [index, setIndex] = useState(() => startingIndex(player));
  const seat = view.seats[view.seat];
  // A seat with no piece has nobody to select.
  const isMoot = tutorial[index]?.until === "select" && view.actors.length === 0;
  const due = tutorial[index];
  const prompt = due && seat && canPlan(view) ? feasiblePrompt(due, seat) : undefined;
  const hint = useHint(prompt && ACTION_FOR[prompt.until]);
  const isWorking = [...(view.underWay ?? []), ...view.entries.filter(({ sent }) => sent)].some(
    (entry) => entry.seat === view.seat,
  );
  const isPaused = usePause(player, prompt !== undefined && !isWorking);

  useLayoutEffect(() => {
    return step.subscribe(() =>
      setIndex((at) => (step.value ? promptAfter(tutorial, at, step.value.step) : at)),
    );
  }, [step]);
  useLayoutEffect(() => {
    if (isMoot) setIndex(index + 1);
  }, [isMoot, index]);
  useLayoutEffect(() => {
    if (due) savePrompt(game.name, matchId, index);
    else if (index > 0 && index === tutorial.length) markTutorialDone(game.name);
  }, [index]);

  if (!prompt || builder.state.aim) return null;
  const isPointed = prompt.until === "queue";
  return (
    <section class="prompt tutorial" aria-label="Tutorial" data-until={prompt.until}>
      <b class="step">
        {index + 1}/{tutorial.length}
      </b>
      <p aria-live="polite">
        {prompt.text}
        {hint && (!isPointed || dispatcher.isStepping) && (
          <em>
            {isPointed ? "Point with the arrows, and press" : "Or press"} <kbd>{hint}</kbd>
          </em>
        )}
        {isPaused && <em>The match waits while you learn.</em>}
      </p>
      <button type="button" aria-label="Skip the tutorial" onClick={() => setIndex(tutorial.length)}>
        Skip
      </button>
    </section>
  );
}

/** Past the last prompt for whoever is not to be taught. The first speaks of the opening, so it is not begun later. */
function startingIndex({ game, matchId, ticket, view }: Player): number {
  if (!ticket || isTutorialDone(game.name)) return Infinity;
  return savedPrompt(game.name, matchId) ?? (view.turn === 1 ? 0 : Infinity);
}
