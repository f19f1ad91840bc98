/** What the bots weigh against each other, all in steps: a turn's walk is about eight. */
export const PRICES = {
  /** On a route, for each cell. The unexplored may well be a wall. */
  unexplored: 2,
  door: 3,
  lockedDoor: 4,
  weakWall: 5,
  blastedWall: 32,
  /** A tripwire that he can get past, and one that he must set off. */
  wire: 5,
  trippedWire: 30,
  /** A cell that is watched now, and may still be when he gets there. */
  watchedLater: 1,

  /** In this turn: passing through what somebody will look over, and ending there. */
  passing: 7,
  staying: 36,
  /** Ending where a guard who is after him can make an arrest. */
  arrest: 90,
  /** A step that a known guard would hear. */
  heard: 8,
  /** A running step, which those whom he does not know of may hear. */
  running: 0.6,
  /** Ending near a guard, or where one was last seen. */
  nearGuard: 4,
  blindStep: 0.4,
  blindDoor: 6,
  inDoorway: 2,
  /** Ending with no furniture to duck behind. */
  inTheOpen: 0.5,
  changeOfStance: 0.05,
  /** What it is worth to get a deed done in this turn, and to have a point left for a peek. */
  deed: 5,
  peek: 2,

  charge: 8,
  /** A turn's worth of alarm. */
  heat: 5,
  gear: 9,
  /** Of each dollar. */
  dollar: 0.06,
  /** What it is worth in later turns to be rid of a watcher. */
  riddance: 6,
} as const;
