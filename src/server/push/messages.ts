/** What a notification says. It is made from the seat's `Standing` alone, all of which is in that seat's frames. */
import type { Standing } from "../../../shared/protocol/my-matches.ts";
import { textFor, type Verdict, verdictFor } from "../../../shared/protocol/outcome.ts";
import type { PushMessage } from "../../../shared/protocol/push.ts";
import type { Pending } from "../store/push-store.ts";

/** A push holds less than 4 KB. */
const LONGEST = { title: 80, body: 300 };
const NAMES_SHOWN = 3;

const RESULTS: Readonly<Record<Verdict, string>> = {
  won: "You won",
  lost: "You lost",
  drawn: "A draw",
  none: "The match is over",
};

export function messageOf(
  { row: { kind }, match }: Pending,
  standing: Standing,
  gameTitle: string,
): PushMessage {
  const [headline, detail] = wordsOf(kind, standing);
  return {
    kind,
    matchId: match.id,
    invite: match.invite,
    title: shortened(`${headline} · ${gameTitle}`, LONGEST.title),
    body: shortened([detail, company(standing)].filter(Boolean).join("\n"), LONGEST.body),
    deadline: standing.deadline,
  };
}

function wordsOf(kind: PushMessage["kind"], standing: Standing): [headline: string, detail: string] {
  const { stage, turn, side, others, outcome } = standing;
  if (stage === "lobby") return ["Ready to start", "Every seat is taken."];
  if (!outcome) return [kind === "reminder" ? "Time is short" : "Your move", `Turn ${turn}`];
  const sides = [...new Set([side, ...others.map((other) => other.side)])];
  return [RESULTS[verdictFor(outcome, side, sides)], textFor(outcome, side)];
}

/** Each name is isolated, so that one written from right to left does not reorder the rest. */
function company({ others }: Standing): string {
  const names = others.slice(0, NAMES_SHOWN).map(({ name }) => `\u2068${name}\u2069`);
  const more = others.length > NAMES_SHOWN ? ` and ${others.length - NAMES_SHOWN} more` : "";
  return names.length > 0 ? `With ${names.join(", ")}${more}` : "";
}

function shortened(text: string, length: number): string {
  const characters = [...text];
  return characters.length > length ? `${characters.slice(0, length - 1).join("")}…` : text;
}
