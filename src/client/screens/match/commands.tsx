import type { VNode } from "preact";
import { COMMAND_SLOTS } from "../../input/actions.ts";
import { canPlan } from "../../input/draft.ts";
import { chordFor } from "../../input/keyboard.ts";
import { useTable } from "./table.ts";

/** A button for each of the game's commands. One with no legal use is dimmed, but still explains itself. */
export function Commands(): VNode {
  const { player, planner } = useTable();
  const { actor, aim, options } = planner.intention;
  const usable = new Set(options.map(({ type }) => type));
  return (
    <section class="commands" aria-label="Commands">
      {player.game.commands.map((info, index) => {
        const slot = COMMAND_SLOTS[index];
        return (
          <button
            key={info.type}
            type="button"
            title={info.help}
            aria-pressed={aim?.info.type === info.type}
            data-usable={usable.has(info.type)}
            disabled={actor === null || !canPlan(player.view)}
            onClick={() => planner.choose(info)}
          >
            {slot && (
              <span aria-hidden="true">
                <kbd>{chordFor(slot)}</kbd>
              </span>
            )}
            {info.label}
          </button>
        );
      })}
    </section>
  );
}
