import type { VNode } from "preact";
import { canPlan } from "../../input/draft.ts";
import { ActionButton, withChord } from "./action-button.tsx";
import { useTable } from "./table.ts";

export function TurnButtons(): VNode {
  const { player, perform } = useTable();
  const { game, view } = player;
  const seat = view.seats[view.seat];
  const planning = canPlan(view);
  const waiting = view.phase === "plan" && seat?.ended === true;
  const hasPlan = planning && view.plan.length > 0;
  const ending = game.realTime ? "Send off" : "End turn";

  if (view.phase === "over") {
    return (
      <div class="turn-buttons">
        <a class="button primary" href="/">
          New game
        </a>
      </div>
    );
  }
  return (
    <div class="turn-buttons">
      <ActionButton action="undo" label="Undo" icon="undo" disabled={!hasPlan} />
      <ActionButton action="redo" label="Redo" icon="redo" disabled={!planning || !seat?.canRedo} />
      {game.canCommit && (
        <button
          type="button"
          title={withChord("Carry out the plan so far, and go on planning", "commit")}
          disabled={!hasPlan}
          onClick={() => perform("commit")}
        >
          Commit
        </button>
      )}
      <button
        type="button"
        class={waiting ? "end" : "end primary"}
        title={withChord(waiting ? "Go back to planning" : "Carry out the plan", "endTurn")}
        disabled={!planning && !waiting}
        onClick={() => perform("endTurn")}
      >
        {waiting ? "Keep planning" : ending}
      </button>
    </div>
  );
}
