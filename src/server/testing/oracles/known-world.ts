import { sameJson } from "../../../../shared/json.ts";
import type { Kind } from "../../engine/definition/kind.ts";
import type { Match, MatchContext } from "../../engine/match.ts";
import type { MatchData } from "../../engine/match-data.ts";
import type { SideData } from "../../engine/perception/side.ts";
import { amended, type EntityData } from "../../engine/world/entity-data.ts";
import { sidesOf } from "../inputs.ts";

/**
 * A fork of a match from which all is gone that one side could not know: ground, entities that it does not perceive or
 * remembers wrongly, others' private fields and plans, handlers, and the decisions of brains that do not show them.
 */
export function knownWorld(
  context: MatchContext,
  match: Match,
  side: string,
): { context: MatchContext; data: MatchData } {
  const data = match.toJSON();
  const { game } = context;
  const { view, aliases, viewState } = match.side(side);
  const { rules } = viewState;
  const isKnownRight = (truth: EntityData): boolean => {
    const known = view.store.get(aliases.of(truth.id) ?? "");
    if (!known || known.lostAt === null) return known !== undefined;
    const outwardly = ({ at, facing, holder, effects }: EntityData): unknown => [at, facing, holder, effects];
    const hasSameFields = Object.entries(known.fields).every(([name, value]) =>
      sameJson(value, truth.fields[name]),
    );
    return !rules.kind(truth.kind).isActor && hasSameFields && sameJson(outwardly(known), outwardly(truth));
  };
  const right = new Set(data.entities.filter(isKnownRight).map(({ id }) => id));
  const entities = data.entities.filter(
    ({ id, kind, holder }) =>
      rules.kind(kind).per || (right.has(id) && (holder === null || right.has(holder))),
  );
  const kept = new Set(entities.map(({ id }) => id));
  const isKept = ({ id }: { readonly id: string }): boolean => kept.has(id);

  const withoutPrivate = (entity: EntityData): EntityData => {
    if (entity.side === side) return entity;
    const reset = [...rules.kind(entity.kind).fields].filter(
      ([, { visibility }]) => visibility === "own" || visibility === "seat",
    );
    const fields = {
      ...entity.fields,
      ...Object.fromEntries(reset.map(([name, { initial }]) => [name, initial])),
    };
    return amended(entity, { fields, vantage: null });
  };
  const narrowed = (each: SideData): SideData => {
    if (each.name !== side || !each.view) {
      const stacks = each.planner.stacks.map(([seat]) => [seat, { queued: [], undone: [] }] as const);
      return { ...each, planner: { ...each.planner, stacks, work: [] } };
    }
    const known = each.view.entities.filter(({ id }) => kept.has(aliases.worldId(id)));
    const fresh = known.map((entity) =>
      amended(entity, { lostAt: entity.lostAt === null ? null : data.turns.time }),
    );
    return { ...each, view: { ...each.view, entities: fresh } };
  };
  // Where seats can commit, a brain on their side gets as many ticks as they choose to take.
  const seated = sidesOf(match);
  const isForeseen = ({ name, showsIntent }: Kind): boolean =>
    showsIntent &&
    !(
      match.policy.onCommit && entities.some((each) => each.kind === name && seated.includes(each.side ?? ""))
    );
  const kinds = new Map([...game.kinds].map(([name, kind]) => [name, isForeseen(kind) ? kind : inert(kind)]));
  const level = data.level ?? context.level;
  // The unexplored is taken for floor, and the brains know the ground as the side does.
  const ground = view.store.ground && {
    level: { ...level, terrain: viewState.terrain.data },
    ground: undefined,
  };
  return {
    context: {
      ...context,
      game: { ...game, kinds, handlers: new Map(), hooks: { outcome: () => undefined } },
    },
    data: {
      ...data,
      ...ground,
      entities: entities.map(withoutPrivate),
      briefing: data.briefing.filter(isKept),
      minds: data.minds.filter(isKept).map((mind) => ({
        ...mind,
        memory: { ...mind.memory, ground: undefined, entities: mind.memory.entities.filter(isKept) },
      })),
      sides: data.sides.map(narrowed),
    },
  };
}

function inert(kind: Kind): Kind {
  const idle = (): null => null;
  return kind.brain
    ? {
        ...kind,
        showsIntent: false,
        brain: { senses: kind.brain.senses, start: idle, react: idle, act: idle },
      }
    : kind;
}
