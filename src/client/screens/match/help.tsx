import { Fragment, type VNode } from "preact";
import type { GameInfo } from "../../../../shared/protocol/game-info.ts";
import type { Action } from "../../input/actions.ts";
import { chordFor } from "../../input/keyboard.ts";
import { Dialog } from "../dialog.tsx";

const KEYS: readonly (readonly [Action, string])[] = [
  ["undo", "Undo"],
  ["redo", "Redo"],
  ["endTurn", "End the turn, or go back to planning"],
  ["commit", "Carry out the plan so far"],
  ["nextActor", "Select the next actor"],
  ["clearPlan", "Strike out the selected actor's plan"],
  ["cancel", "Put the command away"],
  ["follow", "Follow the selected actor"],
  ["overview", "Show the whole level"],
];

export function Help({ game, onClose }: { game: GameInfo; onClose: () => void }): VNode {
  return (
    <Dialog title={`How to play ${game.title}`} onClose={onClose}>
      {game.help.map((paragraph) => (
        <p key={paragraph}>{paragraph}</p>
      ))}
      <h2>Commands</h2>
      <dl>
        {game.commands.map(({ type, label, help }) => (
          <Fragment key={type}>
            <dt>{label}</dt>
            <dd>{help}</dd>
          </Fragment>
        ))}
      </dl>
      <h2>The board</h2>
      <p>
        Lit ground is in your sight, and a faded piece is as you last knew it. A filled patch is what someone
        sees now, a dotted line is where they mean to go, and stripes show how far a look or a noise will
        reach.
      </p>
      <h2>Controls</h2>
      <p>
        Click or tap the ground to go there, or a thing to see what can be done with it. Commands cost action
        points (AP). Drag to pan; scroll or pinch to zoom.
      </p>
      <dl>
        {KEYS.filter(([action]) => action !== "commit" || game.canCommit).map(([action, text]) => (
          <Fragment key={action}>
            <dt>
              <kbd>{chordFor(action)}</kbd>
            </dt>
            <dd>{text}</dd>
          </Fragment>
        ))}
      </dl>
      <button type="button" class="primary" onClick={onClose}>
        Back to the game
      </button>
    </Dialog>
  );
}
