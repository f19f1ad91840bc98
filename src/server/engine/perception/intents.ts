/** What a side is shown of a brain's next turn. `brains/forecast.ts` works it out; this keeps the part that shows. */

import { sameJson } from "../../../../shared/json.ts";
import { OFF_BOARD, type OrderFrame } from "../../../../shared/protocol/frame.ts";
import type { GroundMap } from "../../../../shared/space/terrain/ground-map.ts";
import type { Change, ChangeSet } from "../world/change-set.ts";
import type { Entity } from "../world/entity.ts";
import {
  amended,
  type Edit,
  type EntityData,
  editBetween,
  edited,
  type IntentStep,
} from "../world/entity-data.ts";
import type { ImaginedState } from "../world/imagined-state.ts";
import { coveredBy } from "./senses.ts";
import type { Translator } from "./translator.ts";
import type { View } from "./view.ts";

/** What one side knows, under the world's ids. */
export interface SideKnowledge {
  readonly side: string;
  readonly entities: readonly EntityData[];
  readonly ground: GroundMap | undefined;
  readonly sight: readonly number[];
  readonly order: OrderFrame | undefined;
  hasMet(id: string): boolean;
}

/** One tick of an actor's forecast, under the world's ids. */
export interface ForecastTick {
  /** The actor itself, and what else its steps changed. */
  readonly self: { readonly before: EntityData; readonly after: EntityData };
  readonly others: readonly Change[];
  readonly notices: readonly string[];
}

export interface Forecast {
  /** One for each coming tick of the actor's side. */
  readonly ticks: readonly ForecastTick[];
  /** The ids of the actors that it perceives now. */
  readonly tracks: readonly string[];
}

/** By id, for each actor in sight that shows its intent. */
export type Forecaster = (knowledge: SideKnowledge) => ReadonlyMap<string, Forecast>;

/** By alias. `known` is all that is in the side's view. */
export function intentsFor(
  side: string,
  known: readonly EntityData[],
  { order: shown, sight }: Pick<View, "order" | "sight">,
  view: ImaginedState,
  translator: Translator,
  forecaster: Forecaster,
): Map<string, IntentStep[]> {
  const { aliases } = translator;
  const entities = known.map((entity) => translator.toWorld(entity));
  const sides = new Map(entities.map(({ id, side }) => [id, side]));
  const order = shown && {
    actors: shown.actors.map((id) => aliases.worldId(id)),
    active: shown.active && aliases.worldId(shown.active),
  };
  const { ground } = view.store;
  const forecasts = forecaster({
    side,
    entities,
    ground,
    sight,
    order,
    hasMet: (id) => aliases.of(id) !== undefined,
  });

  const editsOf = ({ id, before, after }: Change): Edit[] => {
    const alias = aliases.of(id);
    if (alias === undefined || !before || !sides.has(id)) return [];
    const change = after ? physicalEdit(view, translator.toSide(before), translator.toSide(after)) : null;
    return change === undefined ? [] : [[alias, change]];
  };
  const stepsOf = (id: string, { ticks, tracks }: Forecast): IntentStep[] =>
    onKnownFloor(ticks, ground).flatMap(({ self, others, notices }, tick) => {
      const { at, facing } = self.after;
      // What it would do to the side's own depends on the plan, and the others who show their intent show their own.
      const things = others.filter((change) => sides.get(change.id) !== side && !forecasts.has(change.id));
      const edits = [
        { id, before: amended(self.before, { at, facing }), after: self.after },
        ...things,
      ].flatMap(editsOf);
      const own = tick === 0 ? tracks.filter((each) => sides.get(each) === side) : [];
      const hasMoved = at !== self.before.at || facing !== self.before.facing;
      if (tick > 0 && !hasMoved && edits.length === 0 && notices.length === 0) return [];
      return {
        tick,
        at,
        facing,
        ...(edits.length > 0 && { edits }),
        ...(notices.length > 0 && { notices: notices.flatMap((each) => aliases.of(each) ?? []) }),
        ...(own.length > 0 && { tracks: own.flatMap((each) => aliases.of(each) ?? []) }),
      };
    });
  return new Map([...forecasts].map(([id, forecast]) => [aliases.of(id) ?? "", stepsOf(id, forecast)]));
}

/** The rest of an actor's way would tell the side of ground that it has not seen. */
function onKnownFloor(
  ticks: readonly ForecastTick[],
  ground: GroundMap | undefined,
): readonly ForecastTick[] {
  const leaves = ({ self: { before, after } }: ForecastTick): boolean =>
    after.at !== before.at &&
    after.at !== OFF_BOARD &&
    !(ground?.isKnown(after.at) && ground.cellAt(after.at).ground === "floor");
  const end = ground ? ticks.findIndex(leaves) : -1;
  return end < 0 ? ticks : ticks.slice(0, end);
}

/**
 * A changed field is kept only if it bears on what the entity bars, hides or senses. Any other would show in a ghost,
 * and its value may come from what the brain alone knows.
 */
function physicalEdit(
  view: ImaginedState,
  before: EntityData,
  after: EntityData,
): Partial<EntityData> | undefined {
  const { fields = {}, ...others } = editBetween(before, after) ?? {};
  const effectOf = (record: EntityData): unknown => {
    const entity = view.handles.supposing(record);
    return [entity.blocks, entity.kind.opaque?.(entity), coveredBy(view, entity).toSorted()];
  };
  const physical = Object.entries(fields).filter(
    ([name]) =>
      !sameJson(
        effectOf(after),
        effectOf(edited(after, { fields: { [name]: before.fields[name] ?? null } })),
      ),
  );
  if (physical.length > 0) return { ...others, fields: Object.fromEntries(physical) };
  return Object.keys(others).length > 0 ? others : undefined;
}

/** Makes a step of an actor's intent come true, on a copy of the view. */
export function applyIntent(
  state: ImaginedState,
  actor: Entity,
  { at, facing, edits = [] }: IntentStep,
): ChangeSet {
  const { transactions, store, world } = state;
  return transactions.run(actor, () => {
    for (const [id, change] of edits) {
      const record = store.get(id);
      if (record) transactions.write(id, change ? edited(record, change) : undefined);
    }
    if (!store.get(actor.id)) return;
    if (at !== actor.at) {
      // It knows better than the side does that the way is clear, as when it has itself left a door open.
      for (const { id, kind, blocks } of world.at(at))
        if (blocks && !kind.isActor) transactions.write(id, undefined);
      actor.at = at;
    }
    if (facing !== actor.facing) actor.facing = facing;
  });
}
