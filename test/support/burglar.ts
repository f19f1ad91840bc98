import type { CommandData, View } from "takeback/client";
import { bestSeeker, reachable, type Terrain } from "takeback/space";

/** A seat, whether over a socket or headless. It offers only what a player has. */
export interface Hands {
  view(): Pick<View, "entities" | "ghosts">;
  actors(): readonly string[];
  options(actor: string, type: string): Promise<CommandData[]> | CommandData[];
  queue(command: CommandData): Promise<{ ok: boolean }> | { ok: boolean };
}

/**
 * Plans one turn of Heist with some care: it heads for the loot and then the exit, frees captives, and keeps out
 * of what guards show that they will look at.
 */
export async function planHeist(terrain: Terrain, hands: Hands) {
  for (const actor of hands.actors()) {
    for (let order = 0; order < 4; order++) {
      const command = await nextCommand(terrain, hands, actor);
      if (!command || !(await hands.queue(command)).ok) break;
    }
  }
}

async function nextCommand({ graph }: Terrain, hands: Hands, actor: string) {
  const { entities, ghosts } = hands.view();
  const drafted = entities.map((entity) => ghosts.find(({ id }) => id === entity.id) ?? entity);
  const [me, loot, exit] = [actor, "loot-1", "exit-1"].map((id) =>
    drafted.find((entity) => entity.id === id),
  );
  if (!me || !loot || !exit) return undefined;
  const [errand] = [
    ...(await hands.options(actor, "free")),
    ...(loot.holder ? [] : await hands.options(actor, "take")),
  ];
  if (errand) return errand;

  const guards = entities.filter(({ kind }) => kind === "guard");
  const hunted = guards.some(({ emote, remembered }) => emote === "!" && !remembered);
  const watched = new Set(
    guards.flatMap(({ marks }) => marks.flatMap((mark) => ("nodes" in mark ? mark.nodes : []))),
  );
  const distances = reachable(graph, loot.holder ? exit.at : loot.at, 200);
  const blocked = new Set(
    drafted.filter(({ kind, fields }) => kind === "door" && !fields.open).map(({ at }) => at),
  );
  const worth = (to: number) => {
    const exposure = bestSeeker
      .seek(graph, me.at, to, { blocked })
      .nodes.filter((node) => watched.has(node)).length;
    return -(distances.get(to) ?? 999) - (hunted ? 0 : exposure * 2 + (watched.has(to) ? 4 : 0));
  };

  const ahead = bestSeeker.seek(graph, me.at, loot.holder ? exit.at : loot.at).nodes[1];
  const door = drafted.find(({ kind, at }) => kind === "door" && at === ahead && blocked.has(at));
  if (door) return { type: "open", actor, door: door.id };
  const moves = await hands.options(actor, "move");
  const [best] = moves
    .map((move) => ({ move, worth: worth(Number(move.to)) }))
    .sort((a, b) => b.worth - a.worth);
  return best && best.worth > worth(me.at) ? best.move : undefined;
}
