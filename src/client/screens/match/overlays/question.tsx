import type { VNode } from "preact";
import { useLayoutEffect } from "preact/hooks";
import type { PromptFrame } from "../../../../../shared/protocol/frame.ts";
import { focusedControl } from "../../../input/actions/focus.ts";
import { isAsked } from "../../../input/commands/draft.ts";
import { useFocusOnOpening } from "../../widgets/hint.tsx";
import { useAttempt } from "../../widgets/hooks.ts";
import { useIsSettled } from "../../widgets/settled.ts";
import { ChoiceFace } from "../choice-face.tsx";
import { describeAsking } from "../describe.ts";
import { useMatch } from "../match-context.ts";
import { Countdown, isTimed } from "../top-bar.tsx";

/** What a rule asks in the middle of a turn. It is no dialog, as the answer may depend on the board. */
export function Question(): VNode | null {
  const { view } = useMatch().player;
  const { prompt } = view;
  if (!prompt || view.outcome) return null;
  if (prompt.question && isAsked(view))
    return <OwnQuestion key={prompt.id} id={prompt.id} question={prompt.question} />;
  return <p class="tag">{describeAsking(view)}</p>;
}

function OwnQuestion({
  id,
  question,
}: {
  id: number;
  question: NonNullable<PromptFrame["question"]>;
}): VNode {
  const { player, builder, drawer } = useMatch();
  const attempt = useAttempt();
  // An answer is final, so the rest of a double click, or a key hit twice, must not give one.
  const isOpen = useIsSettled() && !attempt.busy;
  // Nor must the Enter that sends a line of chat.
  const buttons = useFocusOnOpening(isOpen && !focusedControl()?.matches("input"));
  useLayoutEffect(() => drawer.set(false), []);
  return (
    <section class="prompt question" aria-label="Question">
      <p role="alert">
        <strong>{question.text}</strong>
      </p>
      {isTimed(player.view) && <Countdown player={player} />}
      <div ref={buttons} class="answers" data-holds-focus>
        {question.choices.map((choice) => {
          const isDefault = choice.value === question.default;
          return (
            <button
              key={choice.value}
              type="button"
              data-default={isDefault}
              data-deliberate
              disabled={!isOpen}
              onKeyDown={ignoreHeldKey}
              onClick={() => attempt.run(() => builder.report(player.answer(choice.value, id)))}
            >
              <ChoiceFace choice={choice} /> {isDefault && <b class="badge">default</b>}
            </button>
          );
        })}
      </div>
    </section>
  );
}

/** A browser presses a button again and again for as long as Enter is held, also from before the button came. */
function ignoreHeldKey(event: KeyboardEvent): void {
  if (event.repeat && (event.key === "Enter" || event.key === " ")) event.preventDefault();
}
