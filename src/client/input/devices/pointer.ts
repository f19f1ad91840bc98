import type { Point } from "../../../../shared/space/index.ts";
import { type GestureListener, Gestures } from "./gestures.ts";

const SECONDARY_BUTTON = 2;
const WHEEL_PIXELS_PER_DOUBLING = 400;
const PIXELS_PER_WHEEL_LINE = 30;

/** Reports what mice, pens and fingers do on `surface` until `signal` aborts. */
export function listenToPointers(surface: HTMLElement, listener: GestureListener, signal: AbortSignal): void {
  const gestures = new Gestures(listener);

  function on<Type extends keyof HTMLElementEventMap>(
    type: Type,
    handle: (event: HTMLElementEventMap[Type]) => void,
  ): void {
    surface.addEventListener(type, handle, { signal, passive: false });
  }

  function placeOf(event: MouseEvent): Point {
    const { left, top } = surface.getBoundingClientRect();
    return { x: event.clientX - left, y: event.clientY - top };
  }

  // A click on an answer closes its prompt, and the rest of a double click would pick the place that lay under it.
  let beganHere = true;
  let pressed = 0;
  function dropStrayPress(event: MouseEvent): void {
    if (event.detail <= 1) beganHere = event.composedPath().includes(surface);
    else if (!beganHere) gestures.abandon(pressed);
  }
  // Only this event counts clicks. It comes just after `pointerdown`.
  window.addEventListener("mousedown", dropStrayPress, { signal, capture: true });

  on("pointerdown", (event) => {
    pressed = event.pointerId;
    if (event.button === SECONDARY_BUTTON) return listener.cancel();
    surface.setPointerCapture(event.pointerId);
    gestures.press(event.pointerId, placeOf(event));
  });
  on("pointermove", (event) => gestures.move(event.pointerId, placeOf(event)));
  on("pointerup", (event) => gestures.release(event.pointerId, event.pointerType === "mouse"));
  on("pointercancel", (event) => gestures.abandon(event.pointerId));
  on("pointerleave", () => listener.hover(null));
  on("contextmenu", (event) => event.preventDefault());
  // A touch is followed by a click, which would land on any menu that the tap has just opened.
  on("touchend", (event) => event.cancelable && event.preventDefault());
  on("wheel", (event) => {
    event.preventDefault();
    const pixels = event.deltaY * (event.deltaMode === event.DOM_DELTA_PIXEL ? 1 : PIXELS_PER_WHEEL_LINE);
    listener.zoom(2 ** (-pixels / WHEEL_PIXELS_PER_DOUBLING), placeOf(event));
  });
}
