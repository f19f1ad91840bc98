import type { Bot } from "takeback";
import { bestSeeker } from "takeback/space";

/** A Heist crew that runs straight for the loot and then the exit. */
export const reckless: Bot = ({ world, actors, options, preview }) => {
  const isTaken = world.find("loot-1")?.holder !== undefined;
  const goal = world.find(isTaken ? "exit-1" : "loot-1")?.at ?? 0;
  const blocked = world.nodesWith(({ kind }) => kind.name === "crate");
  const orders = actors.flatMap((thief) => {
    const [, to = goal] = bestSeeker.seek(world.terrain.graph, thief.at, goal, { blocked }).nodes;
    const doors = options(thief, "open").filter(({ door }) => world.find(String(door))?.at === to);
    return [...(isTaken ? [] : options(thief, "take")), ...doors, { type: "move", actor: thief.id, to }];
  });
  return orders.find((order) => preview(order).ok) ?? "endTurn";
};
