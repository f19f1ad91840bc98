import type { Mark, Tone } from "../../../shared/protocol/marks.ts";
import { earshotOf } from "./event.ts";
import { look } from "./perception.ts";
import type { EntityData } from "./scene.ts";
import { type Recording, Stage } from "./stage.ts";

/** A sound that carries only to the next node is not worth a mark. */
const FAINTEST_MARKED = 2;

/** The way through these nodes, if it goes anywhere. */
export function pathMarks(stops: readonly number[], tone: Tone = "plan"): Mark[] {
  const nodes = stops.filter((node, index) => node >= 0 && node !== stops[index - 1]);
  return nodes.length > 1 ? [{ type: "path", tone, nodes }] : [];
}

/** The nodes on which the noises of a step can be heard. */
export function earshotOfStep({ world }: Stage, { events }: Recording): number[] {
  return events.flatMap((event) => {
    const range = earshotOf(event) ?? 0;
    return range < FAINTEST_MARKED || event.at === null ? [] : [...world.earshot(event.at, range).keys()];
  });
}

/**
 * What another side's actor watches now, and where it means to walk and look. It is all worked out on the view:
 * on the world, or on that actor's memory, the outlines would show doors that this side cannot see.
 */
export function watchMarks(view: Stage, watcher: EntityData): Mark[] {
  if (view.rules.kind(watcher.kind).senses.length === 0 && watcher.intent.length === 0) return [];
  const cone: Mark = {
    type: "cone",
    tone: "danger",
    nodes: floorWatched(view, watcher.id).sort((a, b) => a - b),
  };
  if (watcher.intent.length === 0) return [cone];

  const future = new Stage(view.rules, view.scene.clone(), view.clock);
  const watched = new Set<number>();
  for (const pose of watcher.intent) {
    // A door that it will stand in is one that it will have opened.
    for (const id of future.scene.idsAt(pose.at)) future.scene.set(id, undefined);
    future.scene.set(watcher.id, { ...watcher, ...pose, effects: {} });
    for (const node of floorWatched(future, watcher.id)) watched.add(node);
  }
  const way = pathMarks([watcher.at, ...watcher.intent.map(({ at }) => at)], "danger");
  return [cone, ...way, { type: "area", tone: "danger", nodes: [...watched].sort((a, b) => a - b) }];
}

function floorWatched(stage: Stage, id: string): number[] {
  const body = stage.entity(id);
  return body
    ? [...look(stage, body).covered].filter((node) => stage.rules.terrain.ground(node) === "floor")
    : [];
}
