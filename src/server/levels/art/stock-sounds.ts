/** What a sound can be named after in every game: the client's own sounds, and the engine's and the kit's notices. */
export const STOCK_SOUNDS = [
  ...["queue", "undo", "ready", "turn", "step", "info", "warning", "danger", "win", "lose"],
  ...["noise", "leap", "blink", "dash", "throw", "shot"],
  ...["achievement", "gone", "halted", "interrupted", "noticed", "skipped"],
  ...[
    "alertOf",
    "cue",
    "dig",
    "door",
    "footstep",
    "missed",
    "shiftChange",
    "shout",
    "suspicion",
    "taken",
    "tug",
  ],
];
