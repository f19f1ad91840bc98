/** What one flood proves about all of an actor's walks, so that none has to be searched for and stepped through. */
import { bestSeeker, reachable } from "../../../shared/space/index.ts";
import type { DraftSituation } from "../engine/definition/shortcut.ts";
import type { Entity } from "../engine/world/entity.ts";
import { obstaclesFor, paceOf, styleOf } from "./stride.ts";

/** Points are rounded after each stride, by less than this. */
const ROUNDING_PER_STRIDE = 5.1e-7;
/** The flood goes so many points beyond the budget, to cover that rounding. */
const MARGIN = 0.01;
/** The stock seeker expands a node at most once for each direction. */
const EXPANSIONS_PER_NODE = 8;

/** What a walk changes about no entity, besides fields that hold plain values. */
const UNCHANGED: ReadonlySet<string> = new Set([
  "id",
  "kind",
  "side",
  "stance",
  "emote",
  "remembered",
  "suffers",
]);

/** True if a walk to the node is certain to be accepted, false if to be refused, and otherwise undefined. */
type WalkTest = (node: number) => boolean | undefined;

const tests = new WeakMap<DraftSituation, WalkTest>();

/** For a walk in the actor's usual style, to any node but his own. */
export function canWalkTo(situation: DraftSituation, node: number): boolean | undefined {
  const test = tests.get(situation) ?? walkTestFor(situation);
  tests.set(situation, test);
  return test(node);
}

function walkTestFor(situation: DraftSituation): WalkTest {
  const { world, actor, budget, seeker, affords } = situation;
  const pace = paceOf(actor, styleOf(actor));
  if (seeker !== bestSeeker || !(budget >= 0 && pace > 0)) return () => undefined;
  const range = (budget + MARGIN) * pace;
  const maxNodes = Math.min(actor.kind.searchNodes / EXPANSIONS_PER_NODE, MARGIN / ROUNDING_PER_STRIDE);
  const graph = world.graphOf(actor);
  const costs = reachable(graph, actor.at, range, {
    blocked: obstaclesFor(situation),
    maxNodes,
  });
  // A jump search ignores obstacles at first, so on a grid it may expand any node within the range.
  const cells = range / Math.min(1, graph.weight(actor.at));
  if (Math.max(costs.size, (2 * cells + 1) ** 2) > maxNodes) return () => undefined;

  const rounding = costs.size * ROUNDING_PER_STRIDE;
  const isPlain = walksPlainly(situation);
  // In real time a walk can be of any length.
  const beyond = affords(budget + MARGIN) ? undefined : false;
  return (node) => {
    const cost = costs.get(node);
    if (cost === undefined) return beyond;
    return isPlain && affords(cost / pace + rounding) ? true : undefined;
  };
}

/** Whether the actor pays for nothing but distance, and nothing that is clear now can stop him on the way. */
function walksPlainly({ world, actor }: DraftSituation): boolean {
  const { turnDegrees = 180 } = styleOf(actor);
  return (
    turnDegrees >= 180 &&
    actor.altitude <= 0 &&
    actor.canAct &&
    outlastsWalk(actor.kind.canAct, actor) &&
    world.all().every((other) => other === actor || outlastsWalk(other.kind.blocks, other))
  );
}

/** Whether a trait reads nothing that a walk can change, as it would through `points` or a field that holds an entity. */
function outlastsWalk(trait: (entity: Entity) => boolean, entity: Entity): boolean {
  let outlasts = true;
  const watched = new Proxy(entity, {
    get(_, name: string): unknown {
      outlasts &&= UNCHANGED.has(name) || entity.kind.fields.get(name)?.refers === false;
      const value: unknown = Reflect.get(entity, name);
      return typeof value === "function" ? value.bind(entity) : value;
    },
  });
  try {
    trait(watched);
    return outlasts;
  } catch {
    return false;
  }
}
