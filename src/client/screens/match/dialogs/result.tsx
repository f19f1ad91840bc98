import type { ComponentChildren, VNode } from "preact";
import type { Outcome } from "../../../../../shared/protocol/frame.ts";
import type { GameInfo, View } from "../../../connection/index.ts";
import { Forfeits } from "../../away/away-dialog.tsx";
import { Medal, Statistics } from "../../common/achievements.tsx";
import { seatStyle } from "../../common/seat-colour.ts";
import { ResultPlacings } from "../../standings/entries.tsx";
import { Dialog } from "../../widgets/dialog.tsx";
import { describeResult } from "../describe-result.ts";
import { useMatch } from "../match-context.ts";
import { Goals } from "../side-panel/meters.tsx";
import { Summary } from "../summary/summary.tsx";
import { ResultActions } from "./result-actions.tsx";

export function Result({ outcome, onClose }: { outcome: Outcome; onClose: () => void }): VNode {
  const { player } = useMatch();
  const { game, view } = player;
  return (
    <ResultDialog {...{ game, view, outcome, onClose }} placings={<ResultPlacings player={player} />}>
      <div class="next-steps">
        <ResultActions />
      </div>
    </ResultDialog>
  );
}

interface Props {
  readonly game: GameInfo;
  readonly view: View;
  readonly outcome: Outcome;
  readonly onClose: () => void;
  readonly placings?: ComponentChildren;
  readonly children: ComponentChildren;
}

export function ResultDialog({ game, view, outcome, onClose, placings, children }: Props): VNode {
  const { verdict, title, text } = describeResult(outcome, view);
  return (
    <Dialog title={title} tone={verdict === "won" || verdict === "lost" ? verdict : "even"} onClose={onClose}>
      <p class="verdict">{text}</p>
      <Forfeits view={view} />
      {placings}
      {outcome.summary ? <Summary widgets={outcome.summary} seats={view.seats} /> : <Goals view={view} />}
      <Tallies {...{ game, view }} withStatistics={!outcome.summary} />
      {children}
    </Dialog>
  );
}

/** A summary has the figures that its game cares to show, so statistics beside it would repeat them. */
function Tallies({
  game,
  view,
  withStatistics,
}: Pick<Props, "game" | "view"> & { withStatistics: boolean }): VNode {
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
