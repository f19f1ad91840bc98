/** One actor at one moment. It is read off a copy of the match's data, so that looking cannot change what comes next. */

import { type EntityFrame, OFF_BOARD } from "../../../shared/protocol/frame.ts";
import type { ActorState, Facts, MemoryEntry, NodeStatus } from "../../../shared/protocol/inspection.ts";
import { placeInWords } from "../../../shared/protocol/inspection-places.ts";
import { structureOf } from "../ai/brain-structure.ts";
import { latestLead } from "../ai/lead.ts";
import { senseInWords } from "../ai/words.ts";
import type { BrainData } from "../engine/brains/brain-runner.ts";
import type { Level } from "../engine/definition/level.ts";
import { readVariable } from "../engine/definition/variable.ts";
import type { MatchData } from "../engine/match-data.ts";
import type { Entity } from "../engine/world/entity.ts";
import type { EntityData } from "../engine/world/entity-data.ts";
import { EntityStore } from "../engine/world/entity-store.ts";
import { wholeGround } from "../engine/world/ground.ts";
import { ImaginedState } from "../engine/world/imagined-state.ts";
import type { Rules } from "../engine/world/rules.ts";
import { factsOf, formatValue, type Naming } from "./format-values.ts";
import { routeOf, sensesOf, tripIn } from "./overlays.ts";
import type { RerunMoment } from "./rerun.ts";
import { IDLE } from "./trace-collector.ts";
import { stockProgressOf, underWay } from "./trees.ts";

interface PageContext {
  readonly rules: Rules;
  readonly level: Level;
  /** Actors' names, by id. */
  readonly names: ReadonlyMap<string, string>;
}

/** The part of an actor's state that depends on who controls the actor. */
type ControllerState = Pick<ActorState, "state" | "path"> &
  Partial<ActorState> & {
    /** What it knows of others, by their ids in the world. */
    readonly known: readonly EntityData[];
  };

/** Actors come before things, and then the freshest first. */
const MEMORIES_SHOWN = 60;

const NO_BRAIN = {
  statuses: {},
  actedAt: null,
  progress: {},
  notes: [],
  blackboard: [],
  needs: [],
  lead: null,
  commands: [],
};

export function actorStateOf(
  id: string,
  current: RerunMoment,
  frames: readonly EntityFrame[],
  context: PageContext,
): ActorState | null {
  const { rules, level, names } = context;
  const data = current.match.toJSON();
  const store = new EntityStore(data.entities).setGround(wholeGround(rules, data.ground));
  const real = new ImaginedState(rules, store, data.turns, {
    layout: level,
    variables: data.notes,
  });
  const [body, truth] = [real.handles.get(id), real.store.get(id)];
  if (!body || !truth) return null;
  const naming: Naming = {
    terrain: real.terrain,
    nameOf: (id) => names.get(id) ?? real.handles.get(id)?.name,
  };
  const mind = data.minds.find((each) => each.id === id);
  const { known, ...controller } = mind
    ? brainStateOf(mind, { real, truth, data, current, naming })
    : playerStateOf(body, current, naming);
  const others = known.filter((entity) => entity.id !== id);
  return {
    ...NO_BRAIN,
    ...controller,
    body: bodyOf(truth, naming),
    memory: memoryEntriesOf(others, real, naming),
    ghosts: others.flatMap(({ id, at, facing, lostAt, kind }) => {
      const frame = frames.find((each) => each.id === id);
      const isMistaken = frame && lostAt !== null && rules.kind(kind).roams && frame.at !== at;
      return isMistaken
        ? [{ ...frame, id: `${id} remembered`, at, facing, emote: null, remembered: true, marks: [] }]
        : [];
    }),
    senses: real.secrets.openFor(() => sensesOf(body, real.world)),
    route: routeOf(truth.route, level, real.world.graphOf(body)),
  };
}

interface BrainContext {
  readonly real: ImaginedState;
  readonly truth: EntityData;
  readonly data: MatchData;
  readonly current: RerunMoment;
  readonly naming: Naming;
}

function brainStateOf(
  mind: BrainData,
  { real, truth, data, current, naming }: BrainContext,
): ControllerState {
  const { id, memory, progress: own } = mind;
  const { brain } = real.rules.kind(truth.kind);
  const basis = {
    known: memory.entities,
    state: (own && brain?.describe?.(own.value)) || "thinking",
    notes: current.decisions.flatMap(({ actor, notes }) => (actor === id ? notes : [])),
  };
  const structure = structureOf(brain);
  const progress = stockProgressOf(mind);
  if (!structure || !progress) {
    return {
      ...basis,
      blackboard: factsOf({ progress: own?.value ?? null }, naming),
      path: tripIn(own?.value, truth.at),
    };
  }

  const parts = underWay(structure.outline, progress.slots);
  const kept = parts.flatMap(({ part: { path, node }, isSuspended }) => {
    const value = node?.progress?.(progress.slots) ?? null;
    return value === null ? [] : [{ path, value, isSuspended }];
  });
  const act = current.lastActs[id];
  // A task that was running in a state since left has been aborted.
  const tasks = act?.tasks.filter(
    ({ path, status }) => status !== "running" || parts.some(({ part }) => part.path === path),
  );
  const statuses: (readonly [string, NodeStatus])[] = [
    ...(tasks ?? []).map(({ path, status }) => [path, status] as const),
    ...parts.flatMap(({ part, isSuspended }) =>
      part.branch ? [[part.path, isSuspended ? "suspended" : "active"] as const] : [],
    ),
  ];
  const believed = new EntityStore(
    [...memory.entities, truth],
    new EntityStore(data.briefing),
    memory.masked,
  ).setGround(wholeGround(real.rules, memory.ground));
  const imagined = new ImaginedState(real.rules, believed, real.clock, { layout: real.layout });
  const self = imagined.handles.get(id);
  return {
    ...basis,
    statuses: Object.fromEntries(statuses),
    actedAt: act?.moment ?? null,
    progress: Object.fromEntries(kept.map(({ path, value }) => [path, formatValue(value, naming)])),
    blackboard: factsOf(progress.board, naming),
    lead: readVariable(progress.board, latestLead)?.at ?? null,
    needs: (self && imagined.secrets.openFor(() => structure.needs?.(self, imagined.world))) ?? [],
    path: tripIn(
      kept.filter(({ isSuspended }) => !isSuspended).map(({ value }) => value),
      truth.at,
    ),
  };
}

/** A seat's actor has no memory but its side's view. */
function playerStateOf(
  { id, at, side }: Entity,
  { match, orders }: RerunMoment,
  naming: Naming,
): ControllerState {
  const state = orders[id]?.label ?? IDLE;
  if (!match.turns.seats.some((seat) => seat.side === side)) return { state, known: [], path: [] };
  const { aliases, planner, view, viewState } = match.side(side ?? "");
  const commands = planner.commands.unfinished.filter(({ command }) => command.actor === aliases.of(id));
  const stops = [at, ...commands.flatMap(({ script }) => script?.steps.map((step) => step.at) ?? [])];
  return {
    state,
    commands: commands.map(({ command, script }) => {
      const { label = command.type, input = {} } = viewState.rules.game.commands.get(command.type) ?? {};
      const aims = Object.entries(input).flatMap(([name, { picks }]) => {
        const value = command[name];
        if (value === undefined) return [];
        return formatValue(
          picks === "entity" ? aliases.worldId(String(value)) : value,
          naming,
          picks === "node" ? "at" : name,
        );
      });
      const steps = script?.steps.length ?? 0;
      return [[label, ...aims].join(" "), `${steps} ${steps === 1 ? "step" : "steps"} left`];
    }),
    known: view.store.all().map((entity) => ({ ...entity, id: aliases.worldId(entity.id) })),
    path: stops.filter((node, index) => node >= 0 && node !== stops[index - 1]),
  };
}

function bodyOf({ at, facing, stance, points, effects, emote, fields }: EntityData, naming: Naming): Facts {
  const afflictions = Object.keys(effects).join(", ");
  const shown = {
    at,
    facing: `${facing}°`,
    stance,
    points,
    ...(emote && { emote }),
    ...(afflictions && { effects: afflictions }),
  };
  return [...factsOf(shown, naming), ...factsOf(fields, naming)];
}

function memoryEntriesOf(
  known: readonly EntityData[],
  { rules, clock }: ImaginedState,
  naming: Naming,
): MemoryEntry[] {
  const isActor = ({ kind }: EntityData): number => Number(rules.kind(kind).isActor);
  const ageOf = ({ lostAt }: EntityData): number => (lostAt === null ? -1 : clock.time - lostAt);
  const ranked = known.toSorted((a, b) => isActor(b) - isActor(a) || ageOf(a) - ageOf(b));
  return ranked.slice(0, MEMORIES_SHOWN).map((entity) => {
    const { id, kind, at, sense, awareness } = entity;
    const age = ageOf(entity);
    const when = age < 0 ? "now" : `${age} ${age === 1 ? "tick" : "ticks"} ago`;
    return {
      id,
      name: naming.nameOf(id) ?? rules.kind(kind).label,
      at,
      text: [
        at === OFF_BOARD ? "off the board" : `at ${placeInWords(rules.terrain, at)}`,
        sense && senseInWords(sense),
        when,
      ]
        .filter(Boolean)
        .join(", "),
      isActor: rules.kind(kind).isActor,
      inSight: age < 0,
      awareness: sense !== null && rules.kind(kind).roams ? awareness : null,
    };
  });
}
