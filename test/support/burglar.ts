import type { CommandData, View } from "takeback/client";
import { bestSeeker, euclidean, reachable, type Terrain } from "takeback/space";

/** A seat, whether over a socket or headless. It offers only what a player has. */
export interface Hands {
  view(): Pick<View, "entities" | "ghosts" | "entries">;
  actors(): readonly string[];
  options(actor: string, type: string): Promise<CommandData[]> | CommandData[];
  queue(command: CommandData): Promise<{ ok: boolean }> | { ok: boolean };
}

/**
 * Plans one turn of Heist: it heads for the loot and then the exit. With care, it also peeks before it opens a door,
 * keeps out of what guards show that they will look at, stuns or outruns those who are after it, and frees captives.
 */
export async function planHeist(terrain: Terrain, hands: Hands, careful = true) {
  for (const actor of hands.actors()) {
    for (let order = 0; order < 6; order++) {
      const command = await nextCommand(terrain, hands, actor, careful);
      if (!command || !(await hands.queue(command)).ok || command.type === "peek") break;
    }
  }
}

async function nextCommand({ graph }: Terrain, hands: Hands, actor: string, careful: boolean) {
  const { entities, ghosts } = hands.view();
  const drafted = entities.map((entity) => ghosts.find(({ id }) => id === entity.id) ?? entity);
  const find = (id) => drafted.find((entity) => entity.id === id);
  const [me, loot, exit] = [actor, "loot-1", "exit-1"].map(find);
  const distance = (a: number, b: number) => euclidean(graph.position(a), graph.position(b));
  const threats = drafted.filter(({ side, fields }) => careful && side === "guards" && !fields.stunned);
  const nodesOf = ({ marks }) => marks.flatMap((mark) => mark.nodes ?? []);
  const watched = new Set(threats.flatMap((threat) => nodesOf(entities.find(({ id }) => id === threat.id))));
  const hunters = threats.filter(({ kind, emote }) => kind === "guard" && emote === "!");

  const isUponMe = (threat) => threat.kind === "guard" && (threat.emote || nodesOf(threat).includes(me.at));
  const stun = careful && (await hands.options(actor, "stun")).find(({ victim }) => isUponMe(find(victim)));
  const [rescue] = careful ? await hands.options(actor, "free") : [];
  const [theft] = loot.holder ? [] : await hands.options(actor, "take");
  if (stun || rescue || theft) return stun || rescue || theft;

  if (Boolean(me.fields.run) !== hunters.length > 0)
    return { type: "stance", actor, stance: me.fields.run ? "ground" : "run" };

  const goal = loot.holder ? exit.at : loot.at;
  const nodesWith = (test) => new Set(drafted.filter(test).map(({ at }) => at));
  const crates = nodesWith(({ kind }) => kind === "crate");
  const blocked = nodesWith(({ kind, fields }) => kind === "crate" || (kind === "door" && !fields.open));
  const ahead = bestSeeker.seek(graph, me.at, goal, { blocked: crates }).nodes[1];
  const door = drafted.find(({ kind, at }) => kind === "door" && at === ahead && blocked.has(at));
  if (door) {
    const peek = (await hands.options(actor, "peek")).find((option) => option.door === door.id);
    if (peek && careful && hunters.length === 0) return peek;
    const overheard = threats.some(
      ({ at, kind, remembered }) => kind === "guard" && !remembered && distance(at, door.at) <= 3,
    );
    if (hunters.length > 0 || !(overheard || watched.has(door.at)))
      return { type: "open", actor, door: door.id };
  }

  const stepsLeft = reachable(graph, goal, 200, { blocked: crates });
  const worth = (to: number) => {
    const exposed = bestSeeker
      .seek(graph, me.at, to, { blocked })
      .nodes.filter((node) => watched.has(node)).length;
    const risk = hunters.length > 0 ? 0 : exposed * 2 + (watched.has(to) ? 6 : 0);
    const nearHunter = hunters.reduce((sum, { at }) => sum + Math.max(0, 8 - distance(at, to)) * 2, 0);
    return -(stepsLeft.get(to) ?? 999) - risk - nearHunter;
  };
  const moves = (await hands.options(actor, "move")).map((move) => ({ move, worth: worth(Number(move.to)) }));
  const [best] = moves.sort((a, b) => b.worth - a.worth);
  return best && best.worth > worth(me.at) ? best.move : undefined;
}
