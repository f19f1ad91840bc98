import type { VNode } from "preact";
import { canPlan, canReopen } from "../../../input/commands/draft.ts";
import { Hint } from "../../widgets/hint.tsx";
import { useObservable } from "../../widgets/hooks.ts";
import { ActionButton } from "../action-button.tsx";
import { useMatch } from "../match-context.ts";

export function TurnButtons(): VNode {
  const { player, builder, perform, modal } = useMatch();
  const { game, view } = player;
  const seat = view.seats[view.seat];
  const { aim } = builder.state;
  const planning = canPlan(view);

  if (view.phase === "over") {
    return (
      <div class="turn-buttons">
        <button type="button" class="primary" onClick={() => modal.set("result")}>
          Show the result
        </button>
      </div>
    );
  }
  return (
    <div class="turn-buttons">
      <ActionButton
        action="undo"
        icon="undo"
        disabled={!planning || !(seat?.canUndoEdit || aim?.previous || aim?.card)}
      />
      <ActionButton action="redo" icon="redo" disabled={!planning || !seat?.canRedo} />
      {game.canCommit && (
        <button
          type="button"
          data-deliberate
          title="Carry out the plan so far, and go on planning"
          disabled={!planning || view.plan.length === 0}
          onClick={() => perform("commit")}
        >
          Commit
          <Hint action="commit" />
        </button>
      )}
      <EndTurnButton />
    </div>
  );
}

function EndTurnButton(): VNode {
  const { player, controls, perform } = useMatch();
  const { game, view } = player;
  const isCooling = useObservable(controls.endTurnCooldown.isActive);
  const reopens = canReopen(view);
  const ending = game.realTime ? "Send off" : "End turn";
  return (
    <button
      type="button"
      data-deliberate
      class={reopens ? "end" : "end primary"}
      title={reopens ? "Go back to planning" : "Carry out the plan"}
      disabled={isCooling || !(canPlan(view) || reopens)}
      onClick={() => perform("endTurn")}
    >
      {reopens ? "Keep planning" : ending}
      <Hint action="endTurn" />
    </button>
  );
}
