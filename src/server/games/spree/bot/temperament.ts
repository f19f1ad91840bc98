/** All that sets the bots apart. */
export interface Temperament {
  /** Whether he minds guards, cameras and noise. One who does not runs everywhere, and uses no charge or gear. */
  readonly isWary: boolean;
  /** How many steps out of his way he goes for a safe. */
  readonly detour: number;
  /** How many turns he wants to have in hand, before the police come, to do anything that the job does not need. */
  readonly spareTurns: number;
}

export const TEMPERAMENTS = {
  careful: { isWary: true, detour: 0, spareTurns: 8 },
  greedy: { isWary: true, detour: Infinity, spareTurns: 3 },
  rushing: { isWary: false, detour: -Infinity, spareTurns: 0 },
} as const satisfies Record<string, Temperament>;
