/**
 * What other sides' actors watch now, and where they mean to walk and look. It is all worked out on the view: on the
 * world, or on an actor's memory, the outlines would show doors that this side cannot see.
 */
import type { Mark } from "../../../../shared/protocol/marks.ts";
import { NOWHERE } from "../definition/sense.ts";
import { ascending } from "../perception/coverage.ts";
import { applyIntent } from "../perception/intents.ts";
import { noticeMark, pathMarks } from "../perception/marks.ts";
import { coveredBy } from "../perception/senses.ts";
import { expireEffects } from "../resolving/tick.ts";
import type { Entity } from "../world/entity.ts";
import type { EntityData } from "../world/entity-data.ts";
import { ImaginedState } from "../world/imagined-state.ts";
import type { WorldState } from "../world/world-state.ts";

type Cone = Extract<Mark, { type: "cone" }>;

/** A sense gives the same set for the same pose, so its cone is made once too. */
const cones = new WeakMap<ReadonlySet<number>, Cone>();

/** By id. */
export function watchMarks(view: WorldState, watchers: readonly EntityData[]): Map<string, Mark[]> {
  const watched = areasOf(
    view,
    watchers.filter(({ intent }) => intent.length > 0),
  );
  const marksOf = ({ id, at, intent }: EntityData): Mark[] => {
    const body = view.handles.get(id);
    if (!body || (body.kind.senses.length === 0 && intent.length === 0)) return [];
    if (intent.length === 0) return body.suffers("stunned") ? [] : [coneOf(view, body)];
    const nodes = ascending(watched.get(id) ?? NOWHERE);
    const noticed = view.handles.of(intent.flatMap(({ notices = [] }) => notices));
    return [
      ...(body.suffers("stunned") ? [] : [coneOf(view, body)]),
      ...pathMarks([at, ...intent.map((step) => step.at)], "danger"),
      ...(nodes.length > 0 ? [{ type: "area", tone: "danger", nodes } as const] : []),
      ...noticed.map((thing) => noticeMark(body, thing.at, "will")),
    ];
  };
  const marks = new Map<string, Mark[]>();
  for (const watcher of watchers) marks.set(watcher.id, marksOf(watcher));
  return marks;
}

/** All that each will look over. Their intents are played together, as one may open a door that another sees through. */
function areasOf(
  { rules, store, clock }: WorldState,
  watchers: readonly EntityData[],
): Map<string, Set<number>> {
  const areas = new Map(watchers.map(({ id }) => [id, new Set<number>()]));
  if (watchers.length === 0) return areas;
  const later = { ...clock };
  const state = new ImaginedState(rules, store.clone(), later);
  const addCones = (): void => {
    for (const body of state.handles.of(areas.keys())) {
      if (!body.suffers("stunned"))
        for (const node of coneOf(state, body).nodes) areas.get(body.id)?.add(node);
    }
  };
  const ticks = new Set(watchers.flatMap(({ intent }) => intent.map(({ tick }) => tick)));
  for (const tick of ascending(ticks)) {
    for (const { id, intent } of watchers) {
      const [body, step] = [state.handles.get(id), intent.find((each) => each.tick === tick)];
      if (body && step) applyIntent(state, body, step);
    }
    addCones();
  }
  // One who wakes as the turn ends looks about before the side can move again.
  later.time += state.policy.ticksPerTurn;
  if (expireEffects(state)) addCones();
  return areas;
}

function coneOf(state: WorldState, body: Entity): Cone {
  const covered = coveredBy(state, body);
  const only = covered.areas.length === 1 ? covered.areas[0] : undefined;
  const known = only && cones.get(only);
  if (known) return known;
  const nodes = covered.toSorted().filter((node) => state.terrain.ground(node) === "floor");
  const cone: Cone = { type: "cone", tone: "danger", nodes };
  if (only) cones.set(only, cone);
  return cone;
}
