import { crossings, type NodeSet } from "../../../../shared/space/index.ts";
import type { Selector } from "../../engine/definition/selector.ts";
import { localSense, type Sense } from "../../engine/definition/sense.ts";
import type { Entity } from "../../engine/world/entity.ts";
import { VisibilityCache } from "../../engine/world/visibility-cache.ts";
import type { World } from "../../engine/world/world.ts";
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
  /** Those whom it does not find, such as someone in disguise. The test may read only the entity itself. */
  readonly overlooks?: Selector;
}

const MARGIN = 0.01;

/**
 * Rays from the actor, cut by walls and by whatever is opaque. All-round sight of one range is symmetric, but for
 * cover: an actor is hidden just behind a thing that is at least as tall as its stance.
 */
export function sight(options: SightOptions): Sense {
  const { name = "sight", tags, range, loseRange = range, coneDegrees = 360, noticeTicks = 1 } = options;
  checkSize({ range, loseRange, coneDegrees, noticeTicks });
  const isOverlooked = (other: Entity): boolean => options.overlooks?.has(other) === true;

  // Half a degree of slack, as facings are whole degrees.
  const leastCosine = Math.cos((Math.min(180, coneDegrees / 2 + 0.5) * Math.PI) / 180);

  const isAllRound = coneDegrees >= 360;

  function litFrom(
    origin: number,
    facing: number,
    { terrain }: World,
    reach: number,
    opaque: NodeSet,
  ): number[] {
    const nodes = terrain.sight(origin, reach, opaque);
    if (isAllRound) return nodes;
    const eye = terrain.graph.position(origin);
    const [aheadX, aheadY] = [Math.cos((facing * Math.PI) / 180), Math.sin((facing * Math.PI) / 180)];
    return nodes.filter((node) => {
      const { x, y } = terrain.graph.position(node);
      const [dx, dy] = [x - eye.x, y - eye.y];
      return dx * aheadX + dy * aheadY >= leastCosine * Math.sqrt(dx * dx + dy * dy);
    });
  }

  function seeing(reach: number): (body: Entity, world: World) => ReadonlySet<number> {
    const cache = new VisibilityCache<number, ReadonlySet<number>>();
    const from = (origin: number, facing: number, world: World): ReadonlySet<number> =>
      cache.of(
        world,
        origin * 360 + (isAllRound ? 0 : facing),
        (opaque) => new Set(litFrom(origin, facing, world, reach, opaque)),
      );
    return ({ at, vantage, facing }, world) => {
      const nodes = from(at, facing, world);
      return vantage === null ? nodes : new Set([...nodes, ...from(vantage, facing, world)]);
    };
  }

  /** With a margin, so that rounding never rules out what the rays would find. */
  function mayLight(body: Entity, nodes: readonly number[], { terrain }: World, reach: number): boolean {
    if (body.vantage !== null) return true;
    const eye = terrain.graph.position(body.at);
    for (const node of nodes) {
      const { x, y } = terrain.graph.position(node);
      const dx = x - eye.x;
      const dy = y - eye.y;
      if (dx * dx + dy * dy > reach * reach + MARGIN) continue;
      const distance = Math.sqrt(dx * dx + dy * dy);
      const radians = (body.facing * Math.PI) / 180;
      const ahead = isAllRound ? Infinity : dx * Math.cos(radians) + dy * Math.sin(radians);
      if (ahead >= leastCosine * distance - MARGIN) return true;
    }
    return false;
  }

  const followed = seeing(loseRange);
  const sense: Sense = {
    name,
    tags,
    covers: seeing(range),
    retains: (body, other, world) =>
      loseRange > range &&
      !isOverlooked(other) &&
      mayLight(body, [other.at], world, loseRange) &&
      followed(body, world).has(other.at) &&
      !isBehindCover(body, other, world),
    strength(body, other, world) {
      if (isOverlooked(other)) return 0;
      if (!other.kind.roams) return 1;
      if (isBehindCover(body, other, world)) return 0;
      if (noticeTicks <= 1 && range > 0) return 1;
      const distance = body.distanceTo(other);
      return 1 / Math.max(1, Math.ceil((noticeTicks * distance) / Math.max(range, distance)));
    },
  };
  return localSense(sense, (body, nodes, world) => mayLight(body, nodes, world, range));
}

/** The last node that a line from one node to another crosses, if it crosses any. */
const approaches = new VisibilityCache<number, ReadonlySet<number>>();

function isBehindCover(body: Entity, other: Entity, world: World): boolean {
  if (other.altitude > 0 || other.height > world.tallestThing) return false;
  const [from, to] = [body.vantage ?? body.at, other.at];
  const [last] = approaches.of(world, from * world.terrain.graph.size + to, () => {
    const line = crossings(world.terrain, from, to) ?? [];
    return new Set(line.slice(-1).map(({ node }) => node));
  });
  return last !== undefined && world.at(last).some(({ kind }) => !kind.roams && kind.height >= other.height);
}
