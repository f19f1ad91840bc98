/** What the bots weigh against each other. All is in steps, of which a turn's walk has about eight. */

/** What a cell counts for on a route, where plain floor counts 1. These are whole numbers. */
export const ROUTE = {
  /** It may well be a wall. */
  unexplored: 2,
  door: 3,
  lockedDoor: 4,
  weakWall: 5,
  blastedWall: 32,
  /** A tripwire that he can get past, and one that he must set off. */
  wire: 5,
  trippedWire: 30,
} as const;

export const PRICES = {
  /** Passing through a cell that somebody will look over in this turn, and ending on one. */
  passing: 14,
  staying: 45,
  /** Ending where a guard who is after him can make an arrest. */
  arrest: 90,
  /** Fleeing at a walk, at which the sight of another guard would halt him. */
  halting: 15,
  /** A step that a known guard would hear. */
  heard: 13,
  /** A running step, which those whom he does not know of may hear. */
  running: 0.9,
  /** Ending next to a guard who is on his round, and next to one who is uneasy or out of sight. Both fall with distance. */
  nearGuard: 5,
  nearStray: 11,
  blindStep: 0.4,
  /** Opening a door that nobody has peeked through. */
  blindDoor: 11,
  inDoorway: 2,
  /** Ending with no furniture to duck behind. */
  inTheOpen: 0.5,
  /** Only so that a tie leaves him in the stance that he has. */
  changeOfStance: 0.05,

  charge: 8,
  gear: 9,
  /** It hides him, but the guard stays on his feet. */
  smoke: 14,
  /** For each turn by which the alarm comes sooner. */
  heat: 5,
  dollar: 0.06,
  /** A blow that fails, and leaves him next to the guard. */
  miss: 40,
  /** A blow that he cannot pay for if the guard walks on. */
  longShot: 12,
} as const;

export const GAINS = {
  /** Getting a deed done in this turn, and having a point left for a peek. */
  deed: 5,
  peek: 2,
  /** Being rid of a watcher in later turns too, and of one who is giving chase. */
  riddance: 4,
  endOfChase: 25,
  /** How much more a step gained counts for at each step of the alarm. */
  haste: 0.25,
} as const;

/** What is left of the price of being seen or heard, from 0 to 1. */
export const SHARES = {
  /** By one who is out of sight, and may be elsewhere. */
  guess: 0.11,
  /** By one who has raised the alarm already, or who will look there only later. */
  harmless: 0.15,
  /** Behind furniture, by one who is uneasy and may come round it. */
  shakyCover: 0.4,
  disguised: 0.25,
  /** After waiting, for a guard who walks on and for a camera that stays. */
  guardLasts: 0.2,
  cameraLasts: 0.6,
} as const;
