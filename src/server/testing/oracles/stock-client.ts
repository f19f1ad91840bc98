import type { Match, MatchContext } from "../../engine/match.ts";
import { seatFramesOf } from "../inputs.ts";
import { demand } from "./broken-promise.ts";

/** The stock client has only the game's info, the terrain and the frames to draw from. */
export function stockClientCanPlay({ game }: MatchContext, match: Match): void {
  const { size } = match.world.terrain.graph;
  for (const { entities, ghosts, entries, offBoard = [], widgets = [] } of seatFramesOf(match)) {
    const pieces = [...entities, ...ghosts];
    const marks = [...pieces, ...entries].flatMap((each) => each.marks);
    const nodes = marks.flatMap((mark) =>
      "nodes" in mark ? mark.nodes : "at" in mark ? mark.at : [mark.from, mark.to],
    );
    const onBoard = [...nodes, ...pieces.map(({ at }) => at)].every(
      (node) => Number.isInteger(node) && node >= 0 && node < size,
    );
    demand(onBoard, "stockClient", "a frame has a piece or a mark off the board.");
    demand(
      pieces.every(({ kind }) => kind in game.info.kinds),
      "stockClient",
      "a frame has a kind with no look.",
    );
    for (const { label, command } of widgets.flatMap((widget) =>
      widget.type === "cards" ? widget.cards : [],
    )) {
      const hasActor = [...pieces, ...offBoard].some(({ id }) => id === command?.actor);
      demand(
        !command || (game.commands.has(command.type) && hasActor),
        "stockClient",
        `the card "${label}" has an unknown command or actor.`,
      );
    }
  }
}
