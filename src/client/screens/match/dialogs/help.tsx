import { Fragment, type VNode } from "preact";
import type { EffectInfo } from "../../../../../shared/protocol/game-info.ts";
import { ACTIONS, type Action } from "../../../input/actions/actions.ts";
import { cardsOf } from "../../../input/commands/issuers.ts";
import { CommandIcon, GameIcon } from "../../common/game-icon.tsx";
import { Dialog } from "../../widgets/dialog.tsx";
import { useHint } from "../../widgets/hint.tsx";
import { Legend } from "../legend.tsx";
import { useMatch } from "../match-context.ts";
import { usePause } from "../pause.ts";

const CHIEF_ACTIONS: readonly Action[] = [
  "confirm",
  "cancel",
  "commands",
  "nextTarget",
  "nextActor",
  "undo",
  "redo",
  "commit",
  "endTurn",
  "overview",
];

export function Help({ onClose }: { onClose: () => void }): VNode {
  const { player, modal } = useMatch();
  const { game, view } = player;
  const isPaused = usePause(player, true);
  return (
    <Dialog title={`How to play ${game.title}`} onClose={onClose}>
      {game.realTime && view.phase === "plan" && (
        <p>
          <strong>{isPaused ? "The match waits while you read." : "The match does not wait for you."}</strong>
        </p>
      )}
      {game.help.map((paragraph) => (
        <p key={paragraph}>{paragraph}</p>
      ))}
      <Glossary
        title="Phases"
        entries={Object.entries(game.phases ?? {}).map(([name, { label, help }]) => ({
          label: name === view.gamePhase ? `${label} (now)` : label,
          help,
        }))}
      />
      <h2>{game.phases ? "Commands in this phase" : "Commands"}</h2>
      <dl>
        {game.commands.map(({ type, label, help }) => (
          <Fragment key={type}>
            <dt>
              <CommandIcon type={type} />
              {label}
            </dt>
            <dd>{help}</dd>
          </Fragment>
        ))}
      </dl>
      <Glossary title="Effects" entries={Object.values(game.effects ?? {})} />
      <h2>The board</h2>
      <Legend ground={player.ground} />
      <p>
        Lit ground is in your sight, and a faded piece is as you last knew it. A cone is what someone sees
        now, and a dotted line is where they mean to go. An eye or an ear on your path marks a step that would
        be seen or heard.
      </p>
      <h2>Controls</h2>
      <p>
        Pick the ground to {view.actors.length > 0 ? "go there" : "aim at it"}, or a thing to see what can be
        done with it: by a click, by a tap, or with arrows and Confirm. Drag to pan; scroll or pinch to zoom.
        {cardsOf(view).length > 0 &&
          " Pick a card to play it. Cards have the number keys after the commands."}
      </p>
      <dl>
        {CHIEF_ACTIONS.filter((action) => action !== "commit" || game.canCommit).map((action) => (
          <Shortcut key={action} action={action} />
        ))}
      </dl>
      <div class="buttons">
        <button type="button" onClick={() => modal.set("settings")}>
          All controls
        </button>
        <button type="button" class="primary" onClick={onClose}>
          Back to the game
        </button>
      </div>
    </Dialog>
  );
}

function Glossary({ title, entries }: { title: string; entries: readonly EffectInfo[] }): VNode | null {
  if (entries.length === 0) return null;
  return (
    <>
      <h2>{title}</h2>
      <dl>
        {entries.map(({ label, icon, help }) => (
          <Fragment key={label}>
            <dt>
              <GameIcon icon={icon} />
              {label}
            </dt>
            <dd>{help}</dd>
          </Fragment>
        ))}
      </dl>
    </>
  );
}

function Shortcut({ action }: { action: Action }): VNode | null {
  const hint = useHint(action);
  if (!hint) return null;
  return (
    <>
      <dt>
        <kbd>{hint}</kbd>
      </dt>
      <dd>{ACTIONS[action].label}</dd>
    </>
  );
}
