/** A side's view and draft in the shapes that clients are sent. Only `revealed` is given the world. */
import type { EntityFrame, Frame, PanelItem, PlanEntry } from "../../../shared/protocol/frame.ts";
import type { Json } from "../../../shared/protocol/json.ts";
import type { Mark } from "../../../shared/protocol/marks.ts";
import type { Draft } from "./draft.ts";
import type { Entity } from "./entity.ts";
import { watchMarks } from "./marking.ts";
import type { Planner } from "./planner.ts";
import type { EntityData } from "./scene.ts";
import { PUBLIC } from "./setup.ts";
import type { Stage } from "./stage.ts";
import type { View } from "./view.ts";

export type Picture = Pick<
  Frame,
  "tick" | "entities" | "ghosts" | "entries" | "sight" | "log" | "cues" | "panel"
>;

interface Knowledge {
  readonly name: string;
  readonly view: View;
  readonly viewStage: Stage;
  readonly planner: Planner;
}

/** The part that only a change of view can change, kept for as long as the view's tick stands. */
const settled = new WeakMap<View, Omit<Picture, "ghosts" | "entries" | "panel">>();

export function pictureOf({ name, view, viewStage, planner }: Knowledge, showsPlans: boolean): Picture {
  let known = settled.get(view);
  if (known?.tick !== view.tick) {
    const entities = view.scene.all().flatMap((data) => {
      const isWatcher = data.side !== null && data.side !== name && data.lostAt === null;
      return frameOf(viewStage, data, isWatcher ? watchMarks(viewStage, data) : []);
    });
    known = { tick: view.tick, entities, sight: view.sight, log: view.log, cues: view.cues };
    settled.set(view, known);
  }
  const panel = name === PUBLIC ? [] : panelOf(viewStage);
  if (!showsPlans) return { ...known, panel, ghosts: [], entries: [] };
  const { draft } = planner;
  const changed = draft.stage.scene.all().filter((entity) => entity !== view.scene.get(entity.id));
  const ghosts = changed.flatMap((data) => frameOf(draft.stage, data, []));
  return { ...known, panel, ghosts, entries: entriesOf(draft, planner) };
}

/** Every entity as it really is, under its id in the world. */
export function revealed(real: Stage): Pick<Picture, "entities" | "panel"> {
  const entities = real.scene
    .all()
    .flatMap((data) => frameOf(real, data, data.controller === "brain" ? watchMarks(real, data) : []));
  return { entities, panel: [] };
}

function frameOf(stage: Stage, data: EntityData, marks: readonly Mark[]): EntityFrame[] {
  const entity = stage.entity(data.id);
  if (!entity) return [];
  const { id, kind, at, facing, side, seat, holder, emote } = data;
  const { name, remembered } = entity;
  const points = entity.canAct ? data.points : 0;
  const fields = shownFields(entity, data);
  return [{ id, kind, name, at, facing, side, seat, holder, points, emote, remembered, fields, marks }];
}

function shownFields({ kind, stance }: Entity, { fields, effects }: EntityData): Record<string, Json> {
  const shown = Object.entries(fields).filter(([name]) => kind.fields.get(name)?.visibility !== "secret");
  const flags = [...(stance === kind.stances.initial ? [] : [stance]), ...Object.keys(effects)];
  return Object.fromEntries([...shown, ...flags.map((flag) => [flag, true])]);
}

function entriesOf(draft: Draft, planner: Planner): PlanEntry[] {
  const begun = new Set(planner.work.map(({ id }) => id));
  const gamblers = new Set<string>();
  return draft.results.flatMap(({ entry: { id, seat, command, script }, result, marks }) => {
    const conditional = gamblers.has(command.actor);
    if (result.ok && result.odds < 1) gamblers.add(command.actor);
    if (begun.has(id)) return [];
    const { cost, odds } = result.ok ? result : { cost: 0, odds: 1 };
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
