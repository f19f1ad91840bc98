import type { Mark, Tone } from "../../../shared/protocol/marks.ts";
import { earshotOf, type GameEvent } from "./event.ts";
import { ascending, look } from "./perception.ts";
import type { EntityData, Pose } from "./scene.ts";
import type { Stage } from "./stage.ts";

export type Noise = Extract<Mark, { type: "noise" }>;

/** A sound that carries only to the next node is not worth a mark. */
const FAINTEST_MARKED = 2;

/** The way through these nodes, if it goes anywhere. */
export function pathMarks(stops: readonly number[], tone: Tone = "plan"): Mark[] {
  const nodes = stops.filter((node, index) => node >= 0 && node !== stops[index - 1]);
  return nodes.length > 1 ? [{ type: "path", tone, nodes }] : [];
}

/** The ring of an event that is a noise. */
export function noiseMark(event: GameEvent): Noise | undefined {
  const range = earshotOf(event) ?? 0;
  if (range < FAINTEST_MARKED || event.at === null) return undefined;
  return { type: "noise", tone: "warning", at: event.at, range, nodes: [] };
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
    nodes: ascending(floorWatched(view, watcher.id)),
  };
  if (watcher.intent.length === 0) return [cone];

  const watched = new Set<number>();
  for (const pose of watcher.intent) {
    for (const node of posing(view, watcher, pose, () => floorWatched(view, watcher.id))) watched.add(node);
  }
  const way = pathMarks([watcher.at, ...watcher.intent.map(({ at }) => at)], "danger");
  return [cone, ...way, { type: "area", tone: "danger", nodes: ascending(watched) }];
}

/** Asks a question with a watcher in a pose that it means to take, and leaves the stage as it was. */
export function posing<T>(stage: Stage, watcher: EntityData, pose: Pose, question: () => T): T {
  const supposition = stage.record(undefined, () => {
    // A door that it will stand in is one that it will have opened.
    for (const { id, kind } of stage.world.at(pose.at)) if (!kind.isActor) stage.write(id, undefined);
    stage.update(watcher.id, { ...pose, effects: {} });
  });
  try {
    return question();
  } finally {
    stage.revert(supposition);
  }
}

function floorWatched(stage: Stage, id: string): number[] {
  const body = stage.entity(id);
  return body
    ? [...look(stage, body).covered].filter((node) => stage.rules.terrain.ground(node) === "floor")
    : [];
}
