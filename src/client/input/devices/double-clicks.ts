/**
 * A click may close a dialog or remove a row, and so bring another button under the pointer. The second half of a
 * double click or tap is not meant for that one, and is dropped if the button is marked `data-deliberate`.
 */
export function dropStrayClicks(): void {
  let first: Element | null = null;
  function onClick(event: MouseEvent): void {
    const button = event.target instanceof Element ? event.target.closest("button, a[href]") : null;
    if (event.detail <= 1) first = button;
    if (first && button !== first && button?.matches("[data-deliberate]")) event.stopPropagation();
  }
  document.addEventListener("click", onClick, { capture: true });
}

/** Whether a mouse's click goes on from another. A finger's second tap is more often meant, and is not counted. */
export function isRepeat(event: MouseEvent): boolean {
  return event.detail > 1 && !(event instanceof PointerEvent && event.pointerType === "touch");
}
