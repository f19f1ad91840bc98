import type { VNode } from "preact";
import type { Player } from "../../connection/index.ts";
import { describeTerms } from "./describe-terms.ts";
import { choicesPer, describePicks } from "./picks.tsx";

/** All that the host has chosen for the match. */
export function TermsList({ player: { game, setup, view } }: { player: Player }): VNode {
  const terms = [
    ...describeTerms(setup),
    ...describePicks(choicesPer(game, "match"), view.room.picks?.match),
  ];
  return (
    <ul class="terms" aria-label="Terms">
      {terms.map((term) => (
        <li key={term}>{term}</li>
      ))}
    </ul>
  );
}
