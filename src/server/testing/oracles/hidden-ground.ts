/** The ways in which the ground of the second of two worlds is made to differ, where a side cannot know of it. */
import { type Cell, withCells } from "../../../../shared/space/terrain/cells.ts";
import type { Match, MatchContext } from "../../engine/match.ts";
import type { MatchData } from "../../engine/match-data.ts";
import type { Random } from "../random.ts";

interface Scope {
  readonly match: Match;
  readonly side: string;
  readonly random: Random;
}

const MOST_CELLS = 6;

/** Walls are dug and built out of sight, as a command would. */
export function reshape(scope: Scope): string | undefined {
  const { sight } = scope.match.side(scope.side).view;
  const nodes = someFree(scope, (node) => !sight.includes(node));
  if (nodes.length === 0) return undefined;
  scope.match.intervene((world) => {
    for (const node of nodes) world.setGround(node, opposite(world.groundAt(node)));
  });
  return `the ground of nodes ${nodes.join(", ")} is changed`;
}

/** The match as if its level had had other walls from the start, where the side has not explored. */
export function withOtherWalls(
  context: MatchContext,
  data: MatchData,
  scope: Scope,
): { readonly context: MatchContext; readonly data: MatchData; readonly change: string } | undefined {
  const { viewState } = scope.match.side(scope.side);
  const level = data.level ?? context.level;
  const nodes = someFree(scope, (node) => !viewState.world.isExplored(node));
  if (nodes.length === 0 || level.terrain.shape === "waypoints") return undefined;
  const cells = nodes.map((node) => [node, opposite(viewState.rules.ground.cellAt(node))] as const);
  const other = { ...level, terrain: withCells(level.terrain, cells) };
  const change = `the level has other ground on nodes ${nodes.join(", ")}`;
  return data.level
    ? { context, data: { ...data, level: other }, change }
    : { context: { ...context, level: other }, data, change };
}

function opposite({ ground }: Cell): Cell {
  return { ground: ground === "floor" ? "wall" : "floor" };
}

/** As often as not those nearest to the side, which are the likeliest to show. */
function someFree({ match, side, random }: Scope, isHidden: (node: number) => boolean): number[] {
  const { world } = match;
  const all = Array.from({ length: world.terrain.graph.size }, (_, node) => node);
  const free = random.shuffled(all.filter((node) => isHidden(node) && world.at(node).length === 0));
  const actor = random.pick(world.all().filter((each) => each.side === side));
  if (actor && random.happens(0.5)) free.sort((a, b) => actor.distanceTo(a) - actor.distanceTo(b));
  return free.slice(0, 1 + random.below(MOST_CELLS));
}
