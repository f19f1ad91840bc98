import type { VNode } from "preact";
import { hasLongTurns } from "../../../../shared/protocol/limits.ts";
import type { Player, View } from "../../connection/index.ts";
import { describeMissed } from "../common/describe-terms.ts";
import { describePhase, matchTurnOf } from "../match/describe.ts";
import { Dialog } from "../widgets/dialog.tsx";
import type { Missed } from "./missed.ts";

interface Props {
  readonly player: Player;
  readonly missed: Missed;
  readonly onWatch: () => void;
  readonly onClose: () => void;
}

export function AwayDialog({ player, missed, onWatch, onClose }: Props): VNode {
  const { view, game, setup } = player;
  const { firstTurn, lines, isCut, stoodIn } = missed;
  const cause =
    hasLongTurns(setup) && !setup.standInSeconds ? `missed ${describeMissed(setup)}` : "were away for long";
  const turn = matchTurnOf(view);
  const left = turn > firstTurn ? `You last looked in turn ${firstTurn}. ` : "";
  return (
    <Dialog title="While you were away" onClose={onClose}>
      <p class="pitch">
        {game.realTime ? "The match has gone on." : `${left}Turn ${turn}: ${describePhase(view, game)}.`}
      </p>
      {stoodIn && (
        <p>
          You {cause}, so a bot played for you.{!view.outcome && " The seat is yours again."}
        </p>
      )}
      <Forfeits view={view} />
      {lines.length === 0 && <p>Your side was told of nothing in that time.</p>}
      {isCut && <small>These are the latest events. The replay has them all.</small>}
      {lines.length > 0 && (
        <ol class="missed" aria-label="Events">
          {lines.map(({ id, turn, text, count }) => (
            <li key={id}>
              {!game.realTime && <small>Turn {turn}</small>} {text} {count > 1 && <small>×{count}</small>}
            </li>
          ))}
        </ol>
      )}
      <div class="buttons">
        <button type="button" onClick={onWatch}>
          Watch what happened
        </button>
        <button type="button" class="primary" autofocus onClick={onClose}>
          {view.outcome ? "Skip to the result" : "Skip to the board"}
        </button>
      </div>
    </Dialog>
  );
}

/** Who has forfeited, and why. */
export function Forfeits({ view }: { view: View }): VNode {
  return (
    <>
      {view.room.forfeited?.map((seat) => (
        <p key={seat}>
          <bdi>{seat === view.seat ? "You" : view.seats[seat]?.name}</bdi> missed too many turns, and so
          forfeited.
        </p>
      ))}
    </>
  );
}
