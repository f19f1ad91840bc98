import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { CommandInfo } from "../../../../../shared/protocol/game-info.ts";
import { COMMAND_SLOTS } from "../../../input/actions/actions.ts";
import { canPlan } from "../../../input/commands/draft.ts";
import { commandsFor, issuerOf, numbered } from "../../../input/commands/issuers.ts";
import { isRepeat } from "../../../input/devices/double-clicks.ts";
import { CommandIcon } from "../../common/game-icon.tsx";
import { Hint, useFocusOnOpening } from "../../widgets/hint.tsx";
import { focusBoard, useMatch } from "../match-context.ts";
import { type BarButton, barButtons } from "./bar-layout.ts";

/** Buttons for the game's commands, as it has arranged them. One with no legal use is dashed, but still explains itself. */
export function CommandBar(): VNode | null {
  const { player, builder } = useMatch();
  const { actor, aim, usable, group: openGroup } = builder.state;
  const [explained, setExplained] = useState<CommandInfo | null>(null);
  const members = useFocusOnOpening(openGroup);
  const disabled = !canPlan(player.view);
  const lacksIssuer = (info: CommandInfo): boolean => issuerOf(player.view, info, actor) === undefined;
  const buttons = barButtons(commandsFor(player.game, player.view, builder.state), usable);
  const open = buttons.find(({ group }) => group === openGroup);
  const buttonFor = (info: CommandInfo): VNode => (
    <CommandButton
      key={info.type}
      info={info}
      disabled={disabled || lacksIssuer(info)}
      onExplain={setExplained}
    />
  );
  // A button that is taken away under the pointer is never left by it.
  const isShown = buttons.some(
    (each) => (each.group === undefined || each === open) && each.commands.some((info) => info === explained),
  );

  if (player.game.commands.every(({ hidden }) => hidden)) return null;
  return (
    <section class="commands" aria-label="Commands">
      {buttons.map(({ group, commands }) =>
        group === undefined ? (
          buttonFor(commands[0])
        ) : (
          <GroupButton
            key={`group ${group}`}
            group={group}
            commands={commands}
            disabled={disabled || commands.every(lacksIssuer)}
          />
        ),
      )}
      <div class="over-bar">
        {explained && isShown && !disabled && !aim && (
          <p class="explanation" aria-hidden="true">
            <strong>{explained.label}</strong> {explanationOf(explained, usable)}
          </p>
        )}
        {open && (
          <div ref={members} class="members" role="toolbar" aria-label={open.group} data-holds-focus>
            {open.commands.map(buttonFor)}
          </div>
        )}
      </div>
    </section>
  );
}

interface CommandButtonProps {
  readonly info: CommandInfo;
  readonly disabled: boolean;
  readonly onExplain: (info: CommandInfo | null) => void;
}

function CommandButton({ info, disabled, onExplain }: CommandButtonProps): VNode {
  const { player, builder } = useMatch();
  const { aim, usable } = builder.state;
  const isActive = aim?.info.type === info.type && !aim.card;

  function choose(event: MouseEvent): void {
    onExplain(null);
    focusBoard();
    // The rest of a double click would cancel what its first half began.
    if (!(isRepeat(event) && isActive)) builder.choose(info);
  }

  return (
    <button
      type="button"
      aria-description={explanationOf(info, usable)}
      aria-pressed={isActive}
      data-usable={usable.includes(info.type)}
      disabled={disabled}
      onPointerEnter={() => onExplain(info)}
      onPointerLeave={() => onExplain(null)}
      onFocus={() => onExplain(info)}
      onBlur={() => onExplain(null)}
      onClick={choose}
    >
      <Hint action={COMMAND_SLOTS[numbered(player.game, player.view, builder.state).indexOf(info)]} />
      <CommandIcon type={info.type} />
      {info.label}
    </button>
  );
}

function GroupButton({ group, commands, disabled }: BarButton & { group: string; disabled: boolean }): VNode {
  const { builder } = useMatch();
  const { aim, usable, group: openGroup } = builder.state;
  return (
    <button
      type="button"
      class="group"
      aria-description={commands.map(({ label }) => label).join(", ")}
      aria-expanded={group === openGroup}
      data-active={aim?.info.group === group}
      data-usable={commands.some(({ type }) => usable.includes(type))}
      disabled={disabled}
      onClick={() => builder.toggleGroup(group)}
    >
      <CommandIcon type={commands[0].type} />
      {group}
    </button>
  );
}

function explanationOf({ type, help }: CommandInfo, usable: readonly string[]): string {
  return usable.includes(type) ? help : `${help} There is no use for it just now.`;
}
