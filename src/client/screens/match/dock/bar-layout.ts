import type { CommandInfo } from "../../../../../shared/protocol/game-info.ts";

/** A button of the command bar: for one command, or for a group of them. */
export interface BarButton {
  readonly group: string | undefined;
  readonly commands: readonly [CommandInfo, ...CommandInfo[]];
}

/** In the game's order, but with those that come and go last, so that no other button ever moves. */
export function barButtons(commands: readonly CommandInfo[], usable: readonly string[]): BarButton[] {
  const buttoned = commands.filter(({ hidden }) => !hidden);
  const lasting = buttoned.filter(({ contextual }) => !contextual);
  const shown = [
    ...lasting,
    ...buttoned.filter(({ contextual, type }) => contextual && usable.includes(type)),
  ];
  return shown.flatMap((info): BarButton[] => {
    const { group } = info;
    const [first, ...others] = group === undefined ? [info] : shown.filter((each) => each.group === group);
    return first === info ? [{ group, commands: [first, ...others] }] : [];
  });
}
