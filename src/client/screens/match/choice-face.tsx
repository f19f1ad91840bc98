import type { VNode } from "preact";
import type { Choice } from "../../../../shared/protocol/choice.ts";
import { GameIcon } from "../common/game-icon.tsx";

/** For the button of one answer. */
export function ChoiceFace({ choice: { icon, label, help } }: { choice: Choice }): VNode {
  return (
    <>
      <span class="title">
        <GameIcon icon={icon} />
        {label}
      </span>{" "}
      {help && <small>{help}</small>}
    </>
  );
}
