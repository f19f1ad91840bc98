import type { VNode } from "preact";

const focus = (button: HTMLElement | null): void => button?.focus();

/** Closes a dialog that has done its work. It takes the focus from the button that it replaces, but not that one's second click. */
export function DoneButton({ onClick }: { onClick: () => void }): VNode {
  return (
    <button type="button" class="primary" data-deliberate ref={focus} onClick={onClick}>
      Done
    </button>
  );
}
