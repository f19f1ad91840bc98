import type { VNode } from "preact";
import type { Player } from "../../connection/index.ts";
import { canPlan, isAsked } from "../../input/commands/draft.ts";
import { Status } from "../common/connection-status.tsx";
import { describePhase, matchTurnOf } from "../match/describe.ts";
import { Countdown, isTimed } from "../match/top-bar.tsx";
import type { Course } from "./playback.ts";
import { Viewer } from "./viewer.tsx";

export interface LiveReplayProps extends Course {
  readonly player: Player;
  readonly onClose: () => void;
}

export function LiveReplay({ player, onClose, firstTurn, onEnd }: LiveReplayProps): VNode {
  const isOver = player.view.outcome !== null;
  return (
    <Viewer source={player} title="Replay" offersViewpoints={isOver} {...{ onClose, firstTurn, onEnd }}>
      {!isOver && <MatchStatus player={player} />}
      <Status status={player.status} />
      <button type="button" onClick={onClose}>
        Back to the match
      </button>
    </Viewer>
  );
}

/** The match goes on behind a replay, and so does its clock. */
function MatchStatus({ player }: { player: Player }): VNode {
  const { view, game } = player;
  return (
    <div class="meanwhile">
      <div class="turn" role="status" aria-label="Turn" data-own={canPlan(view) || isAsked(view)}>
        <small>Now</small> {!game.realTime && <strong>Turn {matchTurnOf(view)}</strong>}{" "}
        <span>{describePhase(view, game)}</span>
      </div>
      {isTimed(view) && <Countdown player={player} />}
    </div>
  );
}
