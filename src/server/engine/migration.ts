import { frozen } from "../../../shared/json.ts";
import { type Field, isInView } from "./definition/field.ts";
import { allKindsOf, type Game, type StoredEntity } from "./definition/game.ts";
import type { Level } from "./definition/level.ts";
import type { Variables } from "./definition/variable.ts";
import { fieldNameOf, holdsVariables, variableNameOf } from "./definition/variable-kinds.ts";
import type { MatchData } from "./match-data.ts";
import type { PlannerData } from "./planning/planner.ts";
import type { Entry } from "./planning/undo-stack.ts";
import { NO_DRAWS } from "./resolving/match-dice.ts";
import type { EntityData } from "./world/entity-data.ts";
import { amended, isStock } from "./world/entity-data.ts";
import { missingSoles } from "./world/owners.ts";

/** The shape of `MatchData` and `Level`. Raise it with each change to them, and migrate the former one here. */
export const ENGINE_FORMAT = 2;

/** The engine's and the kit's variables, which are not a game's to migrate. */
const RESERVED = "takeback: ";

/** A match that an earlier release stored, in the present format. */
export function upgraded(data: MatchData, fromFormat: number): MatchData {
  if (fromFormat >= 2) return data;
  // Format 1 did not say when a pose is taken. These guesses stand until the side next perceives.
  const timed = (entity: EntityData): EntityData =>
    amended(entity, { intent: entity.intent.map(({ at, facing }, tick) => ({ at, facing, tick })) });
  return {
    ...data,
    draws: NO_DRAWS,
    turns: { ...data.turns, lastPlanned: data.turns.turn },
    sides: data.sides.map((side) => ({
      ...side,
      view: side.view && { ...side.view, entities: side.view.entities.map(timed) },
      expected: [],
    })),
  };
}

/**
 * A match stored by an earlier version of its game, made fit for this one. Brains keep their memories and start
 * afresh, since their progress belongs to trees that may have changed.
 */
export function migrated(game: Game, data: MatchData, fromVersion: number): MatchData {
  if (fromVersion === game.version) return data;
  /** A copy gets only the fields that its owner may know. */
  const update = (
    entities: readonly EntityData[],
    mayKnow: (entity: EntityData, field: Field) => boolean,
  ): EntityData[] =>
    entities.flatMap((entity) => {
      const next = holdsVariables(entity.kind)
        ? withVariablesMigrated(game, entity, fromVersion)
        : migrateOne(game, entity, fromVersion);
      const kind = next && (game.kinds.get(next.kind) ?? game.variableKinds.get(next.kind));
      if (!next || !kind) return [];
      const fields = [...kind.fields].flatMap(([name, field]) => {
        const value = next.fields[name];
        return mayKnow(entity, field) ? [[name, value === undefined ? field.initial : value]] : [];
      });
      const stance = kind.stances.names.includes(entity.stance) ? entity.stance : kind.stances.initial;
      // An intent's edits are to fields as they were.
      const intent = entity.intent.map(({ at, facing, tick }) => ({ at, facing, tick }));
      const effects = Object.entries(entity.effects).filter(
        ([name]) => isStock(name) || game.effects.has(name),
      );
      return [
        amended(entity, {
          kind: kind.name,
          stance,
          intent,
          effects: Object.fromEntries(effects),
          fields: Object.fromEntries(fields),
        }),
      ];
    });
  const knownTo =
    (side: string | null | undefined) =>
    (entity: EntityData, field: Field): boolean =>
      isInView(field, side !== null && entity.side === side);
  const sideOf = new Map(data.entities.map(({ id, side }) => [id, side]));
  const entities = update(data.entities, () => true);
  const added = missingSoles(allKindsOf(game), data.turns, entities);
  const { phase } = data.turns;

  return {
    ...data,
    entities: [...entities, ...added],
    ...(added.length > 0 && { isUnperceived: true }),
    turns: {
      ...data.turns,
      phase: phase !== undefined && game.phases.has(phase) ? phase : [...game.phases.keys()][0],
    },
    notes: migratedVariables(game, data.notes, fromVersion),
    briefing: update(data.briefing, knownTo(null)),
    minds: data.minds.map(({ id, memory }) => ({
      id,
      memory: { ...memory, entities: update(memory.entities, knownTo(sideOf.get(id))) },
      progress: null,
      errand: null,
    })),
    sides: data.sides.map((side) => ({
      ...side,
      planner: withBareSteps(side.planner),
      view: side.view && { ...side.view, entities: update(side.view.entities, knownTo(side.name)) },
    })),
  };
}

/** The same for a match's own copy of its level, which one that has not started yet will be set up from. */
export function migratedLevel(game: Game, level: Level, fromVersion: number): Level {
  if (fromVersion === game.version) return level;
  const placements = level.placements.flatMap((placement) => {
    const next = migrateOne(game, { kind: placement.kind, fields: placement.fields ?? {} }, fromVersion);
    return next ? [{ ...placement, kind: next.kind, fields: next.fields }] : [];
  });
  return { ...level, placements };
}

/** Edits are to fields as they were, and one that is dropped is only a belief that is not formed. */
function withBareSteps(planner: PlannerData): PlannerData {
  const bare = <E extends Entry>(entry: E): E => ({
    ...entry,
    script: entry.script && {
      ...entry.script,
      steps: entry.script.steps.map(({ step, at }) => ({ step, at })),
    },
  });
  const stacks = planner.stacks.map(
    ([seat, stack]) => [seat, { ...stack, queued: stack.queued.map(bare) }] as const,
  );
  return { ...planner, stacks, work: planner.work.map(bare) };
}

function migratedVariables({ hooks }: Game, variables: Variables, fromVersion: number): Variables {
  const entries = Object.entries(variables).flatMap(([name, value]) => {
    if (!hooks.migrateVariable || name.startsWith(RESERVED)) return [[name, value]];
    const next = hooks.migrateVariable({ name, value }, fromVersion);
    return next ? [[next.name, frozen(next.value, `The variable "${next.name}"`)]] : [];
  });
  return Object.fromEntries(entries);
}

/** To a game, the fields of such an entity are variables. */
function withVariablesMigrated(
  game: Game,
  { kind, fields }: StoredEntity,
  fromVersion: number,
): StoredEntity {
  const variables = Object.entries(fields).map(([field, value]) => [variableNameOf(field), value]);
  const next = Object.entries(migratedVariables(game, Object.fromEntries(variables), fromVersion));
  return { kind, fields: Object.fromEntries(next.map(([name, value]) => [fieldNameOf({ name }), value])) };
}

function migrateOne(
  game: Game,
  { kind, fields }: StoredEntity,
  fromVersion: number,
): StoredEntity | undefined {
  if (fromVersion > game.version) {
    throw new Error(
      `The match is of version ${fromVersion} of "${game.name}", and this is only ${game.version}.`,
    );
  }
  const next = game.hooks.migrate ? game.hooks.migrate({ kind, fields }, fromVersion) : { kind, fields };
  if (!next || game.kinds.has(next.kind)) return next;
  throw new Error(
    `The match has a "${next.kind}", which "${game.name}" no longer has. Deal with it in \`migrate\`.`,
  );
}
