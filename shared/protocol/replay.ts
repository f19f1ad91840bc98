/** A replay is what one viewpoint's frames became, tick by tick. Showing it needs no rules. */

import { differences, sameJson } from "../json.ts";
import type { GroundPatch } from "../space/terrain/ground-map.ts";
import type { PanelWidget } from "./frame.ts";
import { type Cue, type EntityFrame, type Frame, NOBODY, type Notice, type PanelItem } from "./frame.ts";
import type { FloorFrame, GroundFrame } from "./ground.ts";
import { changesIn } from "./list-changes.ts";

/** The viewpoint from which nothing is hidden. Every other is a side's name, or "" for a spectator's. */
export const REVEALED = "*";

/** The part of a frame that a replay shows. */
export type Still = Pick<Frame, "entities" | "sight" | "log" | "cues" | "panel" | "widgets"> & GroundFrame;

export const BLANK: Still = { entities: [], sight: [], log: [], cues: [], panel: [] };

type EntityChange = Partial<EntityFrame> & Pick<EntityFrame, "id">;

export interface Caption extends Notice {
  /** With all revealed, the sides that were told it, unless all were. */
  readonly sides?: readonly string[];
}

/** What one tick changed. What is missing stayed as it was. */
export interface Change {
  /** Those that are new, whole; of the others, the id and what differs. */
  readonly entities?: readonly EntityChange[];
  readonly gone?: readonly string[];
  readonly lit?: readonly number[];
  readonly dimmed?: readonly number[];
  readonly notices?: readonly Caption[];
  readonly cues?: readonly Cue[];
  readonly panel?: readonly PanelItem[];
  readonly widgets?: readonly PanelWidget[];
  readonly floor?: FloorFrame;
  /** The patches of ground that are new or changed, and the ids of those that are gone. */
  readonly ground?: readonly GroundPatch[];
  readonly unpatched?: readonly number[];
}

/** One turn from one viewpoint. */
export interface TurnReplay {
  readonly turn: number;
  /** The turns in which this viewpoint saw anything happen. */
  readonly turns: readonly number[];
  readonly opening: Still;
  readonly changes: readonly Change[];
}

const NOTICES_KEPT = 50;

/** Undefined if there is none. */
export function changeBetween(before: Still, after: Still): Change | undefined {
  if (before === after) return undefined;
  const { entities, gone } = entityChanges(before.entities, after.entities);
  const lit = without(after.sight, before.sight);
  const dimmed = without(before.sight, after.sight);
  const notices = newer(after.log, before.log);
  const cues = newer(after.cues, before.cues);
  const change: { -readonly [Part in keyof Change]: Change[Part] } = {};
  if (entities.length > 0) change.entities = entities;
  if (gone.length > 0) change.gone = gone;
  if (lit.length > 0) change.lit = lit;
  if (dimmed.length > 0) change.dimmed = dimmed;
  if (notices.length > 0) change.notices = notices;
  if (cues.length > 0) change.cues = cues;
  if (!sameJson(before.panel, after.panel)) change.panel = after.panel;
  if (!sameJson(before.widgets, after.widgets)) change.widgets = after.widgets ?? [];
  if (after.floor && after.floor !== before.floor) change.floor = after.floor;
  if (after.ground !== before.ground) Object.assign(change, groundChanges(before.ground, after.ground));
  return Object.keys(change).length > 0 ? change : undefined;
}

export function changed(still: Still, change: Change): Still {
  const { entities = [], gone = [], lit = [], dimmed = [], notices = [], panel = still.panel } = change;
  const { widgets = still.widgets, floor = still.floor } = change;
  const ground = change.ground || change.unpatched ? patched(still.ground, change) : still.ground;
  const known = new Map(still.entities.map((entity) => [entity.id, entity]));
  for (const entity of entities) known.set(entity.id, { ...NOBODY, ...known.get(entity.id), ...entity });
  for (const id of gone) known.delete(id);
  return {
    entities: [...known.values()],
    sight: [...without(still.sight, dimmed), ...lit].sort((a, b) => a - b),
    log: [...still.log, ...notices].slice(-NOTICES_KEPT),
    cues: change.cues ?? [],
    panel,
    ...(widgets && { widgets }),
    ...(floor && { floor }),
    ...(ground && { ground }),
  };
}

function groundChanges(before: Still["ground"] = [], after: Still["ground"] = []): Change {
  const { changed, gone } = changesIn(before, after);
  const ground = changed.flatMap(([patch, former]) => (sameJson(patch, former) ? [] : [patch]));
  return { ...(ground.length > 0 && { ground }), ...(gone.length > 0 && { unpatched: gone }) };
}

function patched(before: Still["ground"] = [], { ground = [], unpatched = [] }: Change): GroundPatch[] {
  const replaced = new Set([...unpatched, ...ground.map(({ id }) => id)]);
  return [...before.filter(({ id }) => !replaced.has(id)), ...ground].sort((a, b) => a.id - b.id);
}

function entityChanges(
  before: Still["entities"],
  after: Still["entities"],
): Required<Pick<Change, "entities" | "gone">> {
  const { changed, gone } = changesIn(before, after);
  const entities: EntityChange[] = [];
  for (const [entity, former] of changed) {
    const changes = differences(former, entity);
    if (changes) entities.push(Object.assign({ id: entity.id }, changes));
  }
  return { entities, gone };
}

function newer<T extends { readonly id: number }>(items: readonly T[], known: readonly T[]): T[] {
  const last = known.at(-1)?.id ?? -1;
  return items.filter(({ id }) => id > last);
}

/** Both lists are in rising order. */
function without(nodes: readonly number[], unwanted: readonly number[]): number[] {
  if (nodes === unwanted) return [];
  let next = 0;
  return nodes.filter((node) => {
    while ((unwanted[next] ?? Infinity) < node) next++;
    return unwanted[next] !== node;
  });
}
