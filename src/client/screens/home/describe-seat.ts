/** A seat in the list of one's matches, put into words. */
import { textFor, verdictFor } from "../../../../shared/protocol/outcome.ts";
import type { MyMatch } from "../../connection/index.ts";
import type { MySeat } from "../lobby/my-seats.ts";

export const VERDICTS = { won: "Victory", drawn: "Draw", lost: "Defeat", none: "Nobody won" } as const;

interface Seating extends Pick<MyMatch, "side" | "stage"> {
  readonly others: readonly { readonly name: string; readonly side: string }[];
}

const STAGES = ["playing", "lobby", "over"] as const;

/** A match that one plays alone is always one's move, and would otherwise never let the tab's title rest. */
export function isPressing(match: MyMatch | undefined): boolean {
  return match?.yourMove === true && (match.deadline !== null || match.others.some(({ isBot }) => !isBot));
}

/** Each match once, the most pressing first, without those that this browser has hidden. Ties keep the server's order. */
export function inListOrder(seats: readonly MySeat[]): MySeat[] {
  const rank = ({ match }: MySeat): number =>
    isPressing(match) ? -1 : STAGES.indexOf(match?.stage ?? "lobby");
  const due = ({ match }: MySeat): number => match?.deadline ?? Number.MAX_SAFE_INTEGER;
  return seats
    .filter(
      ({ match, held }) => held?.hiddenIn === undefined || (match?.yourMove && match.turn > held.hiddenIn),
    )
    .sort((a, b) => rank(a) - rank(b) || due(a) - due(b))
    .filter(({ invite }, index, all) => all.findIndex((each) => each.invite === invite) === index);
}

/** Whose move it is, or the result. */
export function describeStanding(match: MyMatch): string {
  const { stage, outcome, others, side } = match;
  if (match.forfeited) return "Forfeited";
  if (outcome) {
    const verdict = verdictFor(outcome, side, [...new Set([side, ...others.map((other) => other.side)])]);
    return outcome.stopped ? "Ended" : VERDICTS[verdict];
  }
  if (match.isOut) return "You are out";
  if (match.stoodIn) return "A bot plays for you";
  if (match.yourMove) return stage === "lobby" ? "Ready to start" : "Your move";
  const [awaited, ...more] = others.filter(({ isAwaited }) => isAwaited);
  if (awaited) return `Waiting for ${more.length === 0 ? awaited.name : "the others"}`;
  return stage === "lobby" ? "Waiting for players" : "In play";
}

/** How far it has got, or why it stands as it does. */
export function describeProgress({ stage, turn, outcome, side, forfeited, stoodIn }: MyMatch): string {
  if (forfeited) return "You missed too many turns.";
  if (outcome) return textFor(outcome, side);
  if (stoodIn) return "You were away too long. Open it to play on.";
  return stage === "lobby" ? "Not started" : `Turn ${turn}`;
}

export function describeOthers({ others, side, stage }: Seating): string {
  const names = (isAlly: boolean): string =>
    others.flatMap((other) => ((other.side === side) === isAlly ? other.name : [])).join(", ");
  const parts = [names(true) && `with ${names(true)}`, names(false) && `against ${names(false)}`];
  return parts.filter(Boolean).join(", ") || (stage === "lobby" ? "" : "solo");
}
