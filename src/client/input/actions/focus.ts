/** Moves the focus among the page's own buttons and fields by actions, as Tab and Enter do for a keyboard. */
import type { ActionHandlers } from "./actions.ts";

const CONTROLS = "button, a[href], input, select, textarea, summary, [tabindex='0']";
/** How much of a long text one step scrolls by, as a share of what shows. */
const SCROLL_SHARE = 0.6;

/** Left and right go in the page's order, which reaches everything. Up and down go by rows. */
export const PAGE_HANDLERS: ActionHandlers = {
  left: () => slide(-1) || follow(-1),
  right: () => slide(1) || follow(1),
  up: () => climb(-1),
  down: () => climb(1),
  confirm: press,
  cancel: () => openDialog()?.close(),
  menu: () => openDialog()?.close(),
};

/** The modal on top, if there is one. */
export function openDialog(): HTMLDialogElement | undefined {
  return [...document.querySelectorAll<HTMLDialogElement>("dialog[open]")].at(-1);
}

/** The button or field that has the focus. The board is neither. */
export function focusedControl(): HTMLElement | undefined {
  const focused = document.activeElement;
  return focused instanceof HTMLElement && isControl(focused) ? focused : undefined;
}

/** Focuses the control within an element that is marked `data-default`, or else the first. */
export function focusInto(scope: Element | null): void {
  const controls = scope ? controlsIn(scope) : [];
  (controls.find((each) => each.matches("[data-default=true]")) ?? controls[0])?.focus();
}

function isControl(element: HTMLElement): boolean {
  return element.matches(CONTROLS) && element.role !== "application";
}

/** A menu or a question keeps the focus until it is answered or cancelled. */
function currentScope(): Element {
  return openDialog() ?? focusedControl()?.closest("[data-holds-focus]") ?? document.body;
}

function controlsIn(scope: Element = currentScope()): HTMLElement[] {
  return [...scope.querySelectorAll<HTMLElement>(CONTROLS)].filter(
    (each) => isControl(each) && !each.matches(":disabled, [tabindex='-1']") && isShown(each),
  );
}

/** Safari has `checkVisibility` only from 17.4 on. */
function isShown(element: HTMLElement): boolean {
  return (
    element.closest("details:not([open]) > :not(summary)") === null &&
    element.getClientRects().length > 0 &&
    getComputedStyle(element).visibility === "visible"
  );
}

/** With nothing in focus, any step leads to what the screen most expects. */
function start(): void {
  const controls = controlsIn();
  (controls.find((each) => each.matches(".primary")) ?? controls[0])?.focus();
}

function follow(step: 1 | -1): void {
  const from = focusedControl();
  const controls = controlsIn();
  if (from) controls.at((controls.indexOf(from) + step) % controls.length)?.focus();
  else start();
}

function climb(step: 1 | -1): void {
  const from = focusedControl();
  const next = from ? nearestInNextRow(from, step) : controlsIn()[0];
  const page = openDialog() ?? document.documentElement;
  const stride = page.clientHeight * SCROLL_SHARE;
  const { top = 0, bottom = 0 } = next?.getBoundingClientRect() ?? {};
  // Text between two controls, or beyond the last, is scrolled through rather than leapt over.
  if (!next || top > innerHeight + stride || bottom < -stride) {
    const before = page.scrollTop;
    page.scrollBy({ top: step * stride });
    if (page.scrollTop !== before) return;
  }
  if (from) next?.focus();
  else start();
}

function nearestInNextRow(from: HTMLElement, step: 1 | -1): HTMLElement | undefined {
  const here = from.getBoundingClientRect();
  const ranked = controlsIn().flatMap((control) => {
    const there = control.getBoundingClientRect();
    const ahead = step > 0 ? there.top - here.bottom : here.top - there.bottom;
    const aside = Math.max(0, there.left - here.right, here.left - there.right);
    const offCentre = Math.abs(there.left + there.right - here.left - here.right);
    return ahead > -2 ? [{ control, effort: ahead + 3 * aside + offCentre / 100 }] : [];
  });
  return ranked.sort((a, b) => a.effort - b.effort)[0]?.control;
}

function slide(step: 1 | -1): boolean {
  const slider = focusedControl();
  if (!(slider instanceof HTMLInputElement) || slider.type !== "range") return false;
  slider.stepUp(step);
  slider.dispatchEvent(new Event("input", { bubbles: true }));
  return true;
}

function press(): void {
  const control = focusedControl();
  if (control instanceof HTMLSelectElement) {
    // The browser's own list of options would not heed a gamepad.
    control.selectedIndex = (control.selectedIndex + 1) % control.length;
    control.dispatchEvent(new Event("change", { bubbles: true }));
  } else if (control) control.click();
  else start();
}
