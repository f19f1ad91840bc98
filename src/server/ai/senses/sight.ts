import { bearing, crossings, euclidean, turnBetween } from "../../../../shared/space/index.ts";
import type { Sense } from "../../engine/brain.ts";
import type { Entity } from "../../engine/entity.ts";
import type { World } from "../../engine/world.ts";
import { checkSize, type SenseOptions } from "./options.ts";

interface SightOptions extends SenseOptions {
  /** In a straight line. */
  readonly range: number;
  /** How far it can follow an actor that it has in sight already. The same as `range` by default. */
  readonly loseRange?: number;
  /** The cone's whole width. All round by default. */
  readonly coneDegrees?: number;
  /** How many ticks it takes to notice an actor at the edge of its range. Nearer is quicker. 1 by default. */
  readonly noticeTicks?: number;
}

/**
 * Rays from the actor, cut by walls and by whatever is opaque. All-round sight of one range is symmetric, but for
 * cover: an actor is hidden just behind a thing that is at least as tall as its stance.
 */
export function sight(options: SightOptions): Sense {
  const { name = "sight", tags, range, loseRange = range, coneDegrees = 360, noticeTicks = 1 } = options;
  checkSize({ range, loseRange, coneDegrees, noticeTicks });

  const lit = ({ at, vantage, facing }: Entity, { terrain, opaque }: World, reach: number): number[] => {
    const from = (origin: number): number[] => {
      const nodes = terrain.sight(origin, reach, opaque);
      if (coneDegrees >= 360) return nodes;
      const offBy = (node: number): number =>
        Math.abs(turnBetween(facing, bearing(terrain.graph, origin, node)));
      return nodes.filter((node) => offBy(node) <= coneDegrees / 2);
    };
    return vantage === null ? from(at) : [...from(at), ...from(vantage)];
  };

  return {
    name,
    tags,
    covers: (body, world) => lit(body, world, range),
    retains: (body, other, world) =>
      loseRange > range &&
      lit(body, world, loseRange).includes(other.at) &&
      !isBehindCover(body, other, world),
    strength(body, other, world) {
      if (!other.kind.roams) return 1;
      if (isBehindCover(body, other, world)) return 0;
      const { graph } = world.terrain;
      const distance = euclidean(graph.position(body.at), graph.position(other.at));
      return 1 / Math.max(1, Math.ceil((noticeTicks * distance) / Math.max(range, distance)));
    },
  };
}

function isBehindCover(body: Entity, other: Entity, world: World): boolean {
  if (other.altitude > 0) return false;
  const last = crossings(world.terrain, body.vantage ?? body.at, other.at)?.at(-1);
  return (
    last !== undefined && world.at(last.node).some(({ kind }) => !kind.roams && kind.height >= other.height)
  );
}
