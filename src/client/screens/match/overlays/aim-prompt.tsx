import type { VNode } from "preact";
import { capitalised } from "../../../../../shared/capitalised.ts";
import type { InputInfo } from "../../../../../shared/protocol/game-info.ts";
import { type Aim, isFromList, nextInput } from "../../../input/commands/aim.ts";
import type { Listing } from "../../../input/commands/builder-state.ts";
import { NO_USE } from "../../../input/commands/known-options.ts";
import { listingFor, placeOf } from "../../../input/commands/targets.ts";
import { CommandIcon, GameIcon } from "../../common/game-icon.tsx";
import { useFocusOnOpening } from "../../widgets/hint.tsx";
import { Icon } from "../../widgets/icon.tsx";
import { inWords } from "../../widgets/in-words.ts";
import { ActionButton } from "../action-button.tsx";
import { ChoiceFace } from "../choice-face.tsx";
import { CommandPreview } from "../command-preview.tsx";
import { describeValue } from "../describe.ts";
import { useMatch } from "../match-context.ts";

const REQUESTS: Readonly<Record<InputInfo["target"], string>> = {
  node: "Pick a place on the board.",
  entity: "Pick a marked target on the board.",
  facing: "Pick the way to face.",
  choice: "pick one.",
};

/** Explains the active command, and asks for its next input. */
export function AimPrompt(): VNode | null {
  const { builder } = useMatch();
  const { aim, usable, candidate } = builder.state;
  const input = aim && nextInput(aim);
  if (!aim || !input) return null;
  const listing = listingFor(builder.state, aim);
  const label = capitalised(aim.card?.label ?? aim.info.label);
  const awaited = usable.includes(aim.info.type) ? requestFor(input) : "";
  return (
    <section class="prompt" aria-label={label}>
      {aim.card?.icon ? <GameIcon icon={aim.card.icon} /> : <CommandIcon type={aim.info.type} />}
      <p>
        {/* Once there is a place, its cost matters more than the help. A finger has no tooltip to read it from. */}
        {candidate?.answer && placeOf(aim) !== undefined ? (
          <CommandPreview candidate={candidate} />
        ) : (
          <>
            <strong>{label}:</strong> {aim.card?.help ?? aim.info.help}
          </>
        )}
        <em>{listing ? instructionFor(input, listing) : awaited}</em>
      </p>
      {aim.previous && <ActionButton action="undo" icon="undo" label="Back a step" />}
      <ActionButton action="cancel" icon="close" />
      {listing && listing.values.length > 0 && (input.target === "facing" || isFromList(input)) && (
        <Answers key={input.name} {...{ aim, input, listing }} />
      )}
    </section>
  );
}

function requestFor(input: InputInfo): string {
  return isFromList(input) ? `${inWords(input.name)}: ${REQUESTS.choice}` : REQUESTS[input.target];
}

function instructionFor(input: InputInfo, { values, cut, why }: Listing): string {
  if (cut) return `${requestFor(input)} There are too many to try, so some that would do may not be shown.`;
  if (values.length > 0) return requestFor(input);
  // The reason may be about the nearest of several things, which would puzzle if it stood alone.
  return `${why === null || input.target === "entity" ? NO_USE : ""} ${why ?? ""}`.trim();
}

/** A button for each value. A choice that is on offer but leads nowhere just now is shown too, disabled. */
function Answers({ aim, input, listing }: { aim: Aim; input: InputInfo; listing: Listing }): VNode {
  const { player, builder } = useMatch();
  const buttons = useFocusOnOpening(aim);
  const { values, choices, cut } = listing;
  const listed = choices.length > 0 ? choices.map(({ value }) => value) : values;
  return (
    <div ref={buttons} class="answers" data-holds-focus>
      {listed.map((value) => {
        const choice = choices.find((each) => each.value === value);
        const label = choice?.label ?? describeValue(player.view, input, value);
        const face = choice ? <ChoiceFace choice={choice} /> : label;
        return (
          <button
            key={String(value)}
            type="button"
            aria-label={input.target === "facing" ? label : undefined}
            data-deliberate
            disabled={!cut && !values.includes(value)}
            onPointerEnter={() => builder.hover(value)}
            onFocus={() => builder.hover(value)}
            onClick={() => builder.answer(value)}
          >
            {input.target === "facing" ? <Icon name="arrow" degrees={Number(value)} /> : face}
          </button>
        );
      })}
    </div>
  );
}
