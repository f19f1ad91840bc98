/** Who issues a command: the selected piece, or the seat itself through its entity off the board. */
import type { Card, EntityFrame } from "../../../../shared/protocol/frame.ts";
import type { CommandInfo, GameInfo } from "../../../../shared/protocol/game-info.ts";
import type { View } from "../../connection/view.ts";
import { type Aim, aimOf, aimOfCard } from "./aim.ts";
import type { BuilderState } from "./builder-state.ts";

type Selected = Pick<BuilderState, "actor" | "usable">;

export interface Issuer {
  readonly actor: string;
  readonly commands: readonly CommandInfo[];
}

export function issuerOf(view: View, { seatKind }: CommandInfo, selected: string | null): string | undefined {
  if (seatKind === undefined) return selected ?? undefined;
  return view.offBoard?.find(({ kind, seat }) => kind === seatKind && seat === view.seat)?.id;
}

/** The command that a button of the bar, or a card, begins. */
export function aimFrom(
  game: GameInfo,
  view: View,
  source: CommandInfo | Card,
  selected: string | null,
): Aim | undefined {
  if (!("inputs" in source)) return aimOfCard(game.commands, source);
  const actor = issuerOf(view, source, selected);
  return actor === undefined ? undefined : aimOf(source, actor);
}

/** All who can be given a command of the present phase, the selected piece first. */
export function issuersOf(game: GameInfo, view: View, selected: string | null): Issuer[] {
  const actors = [...(selected === null ? [] : [selected]), ...seatActorsOf(game, view).map(({ id }) => id)];
  return actors.map((actor) => ({
    actor,
    commands: game.commands.filter((info) => issuerOf(view, info, selected) === actor),
  }));
}

export function seatActorsOf({ commands }: GameInfo, { offBoard = [], seat }: View): EntityFrame[] {
  return offBoard.filter(
    (entity) => entity.seat === seat && commands.some(({ seatKind }) => seatKind === entity.kind),
  );
}

export function cardsOf({ widgets = [] }: View): Card[] {
  return widgets.flatMap((widget) => (widget.type === "cards" ? widget.cards : []));
}

/** Without those that are for other kinds than the selected piece's. One that it can use all the same is kept. */
export function commandsFor({ commands }: GameInfo, view: View, { actor, usable }: Selected): CommandInfo[] {
  const kind = view.entities.find(({ id }) => id === actor)?.kind;
  return commands.filter(
    ({ type, kinds }) => !kinds || !kind || kinds.includes(kind) || usable.includes(type),
  );
}

/** What the number keys stand for: the commands that have a button, and then the cards. */
export function numbered(game: GameInfo, view: View, selected: Selected): (CommandInfo | Card)[] {
  return [...commandsFor(game, view, selected).filter(({ hidden }) => !hidden), ...cardsOf(view)];
}
