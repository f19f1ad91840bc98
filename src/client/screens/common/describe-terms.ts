import { ABSENCE_DEFAULTS, hasLongTurns } from "../../../../shared/protocol/limits.ts";
import type { Setup } from "../../../../shared/protocol/requests.ts";
import { describeDuration } from "../widgets/duration.ts";
import { inWords } from "../widgets/in-words.ts";

/** How many turns it takes to count as absent: "a turn", or "3 turns in a row". */
export function describeMissed({ missedTurns = ABSENCE_DEFAULTS.missedTurns }: Setup): string {
  return missedTurns === 1 ? "a turn" : `${missedTurns} turns in a row`;
}

/** What a match is played on, and at what pace. */
export function describePlay(setup: Setup): string[] {
  const { level, policy, turnSeconds, onMissed = ABSENCE_DEFAULTS.onMissed } = setup;
  const penalty = onMissed === "forfeit" ? "you forfeit" : "a bot stands in";
  return [
    level && inWords(level),
    policy && `Turns: ${inWords(policy).toLowerCase()}`,
    turnSeconds && `${describeDuration(turnSeconds)} a turn`,
    hasLongTurns(setup) && `Miss ${describeMissed(setup)} and ${penalty}`,
  ].filter((term) => typeof term === "string");
}

/** All that its host has chosen. */
export function describeTerms(setup: Setup): string[] {
  const { standInSeconds, spectators } = setup;
  return [
    ...describePlay(setup),
    standInSeconds && `A bot stands in after ${describeDuration(standInSeconds)}`,
    setup.public ? "Public" : "By invite",
    spectators && "Spectators allowed",
  ].filter((term) => typeof term === "string");
}
