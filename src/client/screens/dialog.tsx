import type { ComponentChildren, VNode } from "preact";
import { useId, useLayoutEffect, useRef } from "preact/hooks";

interface Props {
  readonly title: string;
  readonly tone?: "won" | "lost";
  readonly onClose?: () => void;
  readonly children: ComponentChildren;
}

/** A modal that is open for as long as it is rendered. Without `onClose`, Escape does not dismiss it. */
export function Dialog({ title, tone, onClose, children }: Props): VNode {
  const dialog = useRef<HTMLDialogElement>(null);
  const heading = useId();
  const open = (): void => dialog.current?.showModal();
  useLayoutEffect(open, []);
  return (
    <dialog ref={dialog} class="card" data-tone={tone} aria-labelledby={heading} onClose={onClose ?? open}>
      <h1 id={heading} tabIndex={-1}>
        {title}
      </h1>
      {children}
    </dialog>
  );
}
