/** A side's view and draft in the shapes that clients are sent. Nothing here is given the world. */
import type { EntityFrame, Frame, PanelItem, PlanEntry } from "../../../shared/protocol/frame.ts";
import type { Mark } from "../../../shared/protocol/marks.ts";
import type { Draft } from "./draft.ts";
import type { Entity } from "./entity.ts";
import { coverage } from "./perception.ts";
import type { Planner } from "./planner.ts";
import type { EntityData } from "./scene.ts";
import type { Stage } from "./stage.ts";
import type { View } from "./view.ts";

export type Picture = Pick<Frame, "tick" | "entities" | "ghosts" | "entries" | "sight" | "log" | "panel">;

interface Knowledge {
  readonly name: string;
  readonly view: View;
  readonly viewStage: Stage;
  readonly planner: Planner;
}

/** The part that only a change of view can change, kept for as long as the view's tick stands. */
const settled = new WeakMap<View, Omit<Picture, "ghosts" | "entries" | "panel">>();

export function pictureOf(side: Knowledge, showsPlans: boolean): Picture {
  const { view, viewStage, planner } = side;
  let known = settled.get(view);
  if (known?.tick !== view.tick) {
    const entities = framesOf(viewStage, view.scene.all(), (entity, data) => marksOf(side, entity, data));
    known = { tick: view.tick, entities, sight: view.sight, log: view.log };
    settled.set(view, known);
  }
  const panel = panelOf(viewStage);
  if (!showsPlans) return { ...known, panel, ghosts: [], entries: [] };
  const { draft } = planner;
  const changed = draft.stage.scene.all().filter((entity) => entity !== view.scene.get(entity.id));
  return {
    ...known,
    panel,
    ghosts: framesOf(draft.stage, changed, () => []),
    entries: entriesOf(draft, planner),
  };
}

function framesOf(
  stage: Stage,
  entities: readonly EntityData[],
  marks: (entity: Entity, data: EntityData) => readonly Mark[],
): EntityFrame[] {
  return entities.flatMap((data) => {
    const entity = stage.entity(data.id);
    if (!entity) return [];
    const { id, kind, at, facing, side, seat, holder, points, emote } = data;
    const shown = Object.entries(data.fields).filter(
      ([name]) => entity.kind.fields.get(name)?.visibility !== "secret",
    );
    const state = { at, facing, side, seat, holder, points, emote, remembered: entity.remembered };
    return [
      {
        id,
        kind,
        name: entity.name,
        ...state,
        fields: Object.fromEntries(shown),
        marks: marks(entity, data),
      },
    ];
  });
}

/** An enemy's cone is worked out on the view: on the world, its outline would show doors that the side cannot see. */
function marksOf(
  { name, viewStage: { world } }: Knowledge,
  entity: Entity,
  { intent }: EntityData,
): readonly Mark[] {
  if (entity.remembered || entity.side === name || entity.kind.senses.length === 0) return intent;
  const nodes = [...coverage(entity, world)].filter((node) => world.terrain.ground(node) === "floor");
  return [{ type: "cone", tone: "danger", nodes: nodes.sort((a, b) => a - b) }, ...intent];
}

function entriesOf(draft: Draft, planner: Planner): PlanEntry[] {
  const begun = new Set(planner.work.map(({ id }) => id));
  const gamblers = new Set<string>();
  return draft.results.flatMap(({ entry: { id, seat, command, script }, result }) => {
    const conditional = gamblers.has(command.actor);
    if (result.ok && result.odds < 1) gamblers.add(command.actor);
    if (begun.has(id)) return [];
    const { cost, odds, marks } = result.ok ? result : { cost: 0, odds: 1, marks: [] };
    const blocked = result.ok ? null : result.message;
    return [{ id, seat, command, cost, odds, marks, blocked, conditional, sent: script !== null }];
  });
}

function panelOf({ rules, world }: Stage): readonly PanelItem[] {
  try {
    return rules.game.hooks.panel?.(world) ?? [];
  } catch (error) {
    rules.onFault(error);
    return [];
  }
}
