/** Enough for four thieves to take six steps each, one after the other, as they must when their ways cross. */
export const TICKS_PER_TURN = 24;

/** The last turn before dawn. */
export const LAST_TURN = 40;
