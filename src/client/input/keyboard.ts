import { type Action, COMMAND_SLOTS, type Perform } from "./actions.ts";

/** Chords by name, such as "Ctrl+Shift+Z". "Ctrl" stands for the Command key too. */
const BINDINGS: ReadonlyMap<string, Action> = new Map<string, Action>([
  ["N", "nextActor"],
  ["Shift+N", "previousActor"],
  ["Escape", "cancel"],
  ["Ctrl+Z", "undo"],
  ["Ctrl+Shift+Z", "redo"],
  ["Ctrl+Y", "redo"],
  ["Backspace", "clearPlan"],
  ["C", "commit"],
  ["E", "endTurn"],
  ["ArrowLeft", "panLeft"],
  ["ArrowRight", "panRight"],
  ["ArrowUp", "panUp"],
  ["ArrowDown", "panDown"],
  ["+", "zoomIn"],
  ["=", "zoomIn"],
  ["-", "zoomOut"],
  ["F", "follow"],
  ["O", "overview"],
  ["?", "help"],
  ...COMMAND_SLOTS.map((slot, index): [string, Action] => [String(index + 1), slot]),
]);

/** Holding down any other key must not, say, end one turn after another. */
const REPEATING: ReadonlySet<Action> = new Set<Action>([
  "undo",
  "redo",
  "panLeft",
  "panRight",
  "panUp",
  "panDown",
  "zoomIn",
  "zoomOut",
]);

export interface KeyPress {
  readonly key: string;
  readonly ctrlKey: boolean;
  readonly metaKey: boolean;
  readonly shiftKey: boolean;
  readonly altKey: boolean;
  readonly repeat: boolean;
}

export function actionOf(press: KeyPress): Action | undefined {
  const action = BINDINGS.get(chordOf(press));
  return action && (!press.repeat || REPEATING.has(action)) ? action : undefined;
}

/** The chord to show beside an action. */
export function chordFor(action: Action): string | undefined {
  return [...BINDINGS].find(([, bound]) => bound === action)?.[0];
}

function chordOf(press: KeyPress): string {
  const isCharacter = press.key.length === 1;
  // Shift is part of how a layout types a sign or a digit, so it counts only with other keys.
  const isSign = isCharacter && press.key.toLowerCase() === press.key.toUpperCase();
  return [
    (press.ctrlKey || press.metaKey) && "Ctrl",
    press.altKey && "Alt",
    press.shiftKey && !isSign && "Shift",
    isCharacter ? press.key.toUpperCase() : press.key,
  ]
    .filter(Boolean)
    .join("+");
}

/** Reports bound keys until `signal` aborts. Fields and dialogs keep their own keys. */
export function listenToKeys(perform: Perform, signal: AbortSignal): void {
  const onKey = (event: KeyboardEvent): void => {
    if (event.target instanceof Element && event.target.closest("input, select, textarea, dialog")) return;
    const action = actionOf(event);
    if (!action) return;
    event.preventDefault();
    perform(action);
  };
  window.addEventListener("keydown", onKey, { signal });
}
