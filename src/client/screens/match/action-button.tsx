import type { VNode } from "preact";
import type { Action } from "../../input/actions.ts";
import { chordFor } from "../../input/keyboard.ts";
import { Icon, type IconName } from "../icon.tsx";
import { useTable } from "./table.ts";

interface Props {
  readonly action: Action;
  readonly label: string;
  readonly icon: IconName;
  readonly disabled?: boolean;
}

/** An icon that does what a key does, and names the key. */
export function ActionButton({ action, label, icon, disabled }: Props): VNode {
  const { perform } = useTable();
  return (
    <button
      type="button"
      class="square"
      aria-label={label}
      title={withChord(label, action)}
      disabled={disabled}
      onClick={() => perform(action)}
    >
      <Icon name={icon} />
    </button>
  );
}

export function withChord(text: string, action: Action | undefined): string {
  const chord = action && chordFor(action);
  return chord ? `${text} (${chord})` : text;
}
