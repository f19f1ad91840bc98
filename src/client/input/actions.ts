/**
 * Devices report actions, and the match screen says what each one does. Neither knows the other,
 * so a new device or a new binding changes no behaviour.
 */

export const COMMAND_SLOTS = [
  "command1",
  "command2",
  "command3",
  "command4",
  "command5",
  "command6",
  "command7",
  "command8",
  "command9",
] as const;

export type Action =
  | "nextActor"
  | "previousActor"
  | "cancel"
  | "undo"
  | "redo"
  | "clearPlan"
  | "commit"
  | "endTurn"
  | "panLeft"
  | "panRight"
  | "panUp"
  | "panDown"
  | "zoomIn"
  | "zoomOut"
  | "follow"
  | "overview"
  | "help"
  | (typeof COMMAND_SLOTS)[number];

export type Perform = (action: Action) => void;
