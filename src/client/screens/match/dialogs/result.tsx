import type { VNode } from "preact";
import type { Outcome } from "../../../../../shared/protocol/frame.ts";
import { Medal, Statistics } from "../../common/achievements.tsx";
import { seatStyle } from "../../common/seat-colour.ts";
import { Dialog } from "../../widgets/dialog.tsx";
import { describeResult } from "../describe-result.ts";
import { useMatch } from "../match-context.ts";
import { Goals } from "../side-panel/meters.tsx";
import { Summary } from "../summary/summary.tsx";
import { ResultActions } from "./result-actions.tsx";

export function Result({ outcome, onClose }: { outcome: Outcome; onClose: () => void }): VNode {
  const { view } = useMatch().player;
  const { verdict, title, text } = describeResult(outcome, view);
  return (
    <Dialog title={title} tone={verdict === "won" || verdict === "lost" ? verdict : "even"} onClose={onClose}>
      <p class="verdict">{text}</p>
      {outcome.summary ? <Summary widgets={outcome.summary} seats={view.seats} /> : <Goals view={view} />}
      <Tallies withStatistics={!outcome.summary} />
      <div class="next-steps">
        <ResultActions />
      </div>
    </Dialog>
  );
}

/** A summary has the figures that its game cares to show, so statistics beside it would repeat them. */
function Tallies({ withStatistics }: { withStatistics: boolean }): VNode {
  const { game, view } = useMatch().player;
  const tallies = view.seats.map((seat) => ({
    statistics: {},
    achievements: [],
    ...view.room.tallies[seat.id],
    seat,
  }));
  const titles = [...new Set(tallies.flatMap(({ achievements }) => achievements))];
  const isShared = tallies.length > 1;
  const earnersOf = (title: string): string =>
    tallies
      .flatMap(({ seat, achievements }) => (achievements.some((each) => each === title) ? seat.name : []))
      .join(", ");
  return (
    <>
      <ul class="tallies" aria-label="Statistics">
        {tallies
          .filter(({ statistics }) => withStatistics && Object.keys(statistics).length > 0)
          .map(({ seat, statistics }) => (
            <li key={seat.id} style={seatStyle(view, seat.id)}>
              {isShared && <bdi>{seat.name}</bdi>}
              <Statistics statistics={statistics} />
            </li>
          ))}
      </ul>
      <ul class="medals" aria-label="Achievements">
        {titles.map((title) => (
          <Medal key={title} game={game} title={title} earned by={isShared ? earnersOf(title) : undefined} />
        ))}
      </ul>
    </>
  );
}
