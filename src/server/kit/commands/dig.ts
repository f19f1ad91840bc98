import { ok, refuse } from "../../../../shared/protocol/reply.ts";
import { flatDistance } from "../../../../shared/space/heuristics.ts";
import { reachable } from "../../../../shared/space/index.ts";
import type { Cell } from "../../../../shared/space/terrain/cells.ts";
import { cellsTouching } from "../../../../shared/space/vicinity.ts";
import { type CommandDefinition, defineCommand } from "../../engine/definition/command.ts";
import { type Situation, type Target, target } from "../../engine/definition/target.ts";
import type { World } from "../../engine/world/world.ts";
import { obstaclesFor, paceOf, styleOf } from "../stride.ts";
import { takingStand } from "../walking-up.ts";

interface DigOptions {
  readonly label?: string;
  readonly help?: string;
  /** 2 by default. */
  readonly cost?: number;
  /** Silent by default. */
  readonly noiseRange?: number;
  /** Which walls give way. All do by default. */
  readonly through?: (wall: Cell) => boolean;
}

/** The nodes that share an edge with one, whatever their ground. */
function beside({ terrain: { graph } }: World, node: number): number[] {
  const away = (other: number): number => flatDistance(graph.position(node), graph.position(other));
  return cellsTouching(graph, node).filter((other) => other !== node && away(other) < 1.1);
}

/** Walks up to a wall and makes plain floor of it. The game's ground must not be fixed. */
export function dig(options: DigOptions = {}): CommandDefinition<{ wall: Target<number> }> {
  const {
    label = "Dig",
    help = "Walk up to a wall and open it.",
    cost = 2,
    noiseRange = 0,
    through,
  } = options;
  const givesWay = (cell: Cell): boolean => cell.ground === "wall" && (through?.(cell) ?? true);
  const wallsInReach = (situation: Situation): Set<number> => {
    const { world, actor, budget } = situation;
    if (actor.isOffBoard) return new Set();
    const limits = { blocked: obstaclesFor(situation), maxNodes: actor.kind.searchNodes };
    const stands = reachable(world.graphOf(actor), actor.at, budget * paceOf(actor, styleOf(actor)), limits);
    const nearby = [...stands.keys()].flatMap((node) => beside(world, node));
    return new Set(nearby.filter((node) => givesWay(world.groundAt(node))));
  };
  const deed = defineCommand({
    label,
    help,
    cost,
    input: { wall: target.cell(wallsInReach) },
    check({ world }, { wall }) {
      const cell = world.groundAt(wall);
      if (cell.ground !== "wall") return refuse("no-wall", "There is no wall there.");
      return givesWay(cell) ? ok : refuse("too-hard", "That wall will not give way.");
    },
    execute({ world }, { wall }) {
      world.setGround(wall, { ground: "floor", surface: null });
      if (noiseRange > 0)
        world.noise({ at: wall, range: noiseRange, type: "dig", text: "You hear a wall give way." });
    },
  });
  return takingStand(deed, ({ world }, { wall }) => ({
    aim: { at: wall, name: "That wall" },
    nodes: beside(world, wall).filter((node) => world.terrain.ground(node) === "floor"),
    faces: true,
  }));
}
