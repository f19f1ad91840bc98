/**
 * A side's frame as a Colyseus schema tree. It is the same for every game: what has a fixed shape is a field,
 * and what a game is free to shape is JSON text. Each side has a tree and an encoder of its own.
 */
import { type MapSchema, type SchemaType, schema, t } from "@colyseus/schema";
import type { Cue, EntityFrame, Frame, Notice, Phase, PlanEntry, SeatFrame, TalkLine } from "./frame.ts";
import { compareIds } from "./ids.ts";

/** Stands for null in a number field. */
const NONE = -1;

const SeatState = schema(
  {
    name: t.string(),
    side: t.string(),
    connected: t.boolean(),
    turn: t.uint32(),
    planning: t.boolean(),
    ended: t.boolean(),
    canRedo: t.boolean(),
  },
  "Seat",
);

const EntityState = schema(
  {
    kind: t.string(),
    name: t.string(),
    at: t.uint32(),
    facing: t.uint16(),
    side: t.string(),
    seat: t.int16(),
    holder: t.string(),
    points: t.float64(),
    emote: t.string(),
    remembered: t.boolean(),
    fields: t.string(),
    marks: t.string(),
  },
  "Entity",
);

export const SideState = schema(
  {
    phase: t.string(),
    tick: t.uint32(),
    deadline: t.float64(),
    capacity: t.uint16(),
    seats: t.map(SeatState),
    entities: t.map(EntityState),
    ghosts: t.map(EntityState),
    entries: t.map("string"),
    sight: t.string(),
    log: t.map("string"),
    cues: t.map("string"),
    panel: t.string(),
    outcome: t.string(),
    room: t.string(),
    talk: t.map("string"),
  },
  "Side",
);

export type SideState = SchemaType<typeof SideState>;
type EntityState = SchemaType<typeof EntityState>;

const PHASES: readonly Phase[] = ["lobby", "plan", "resolve", "over"];

/** Makes the tree mirror a frame. Only what differs is sent. */
export function writeFrame(state: SideState, frame: Frame): void {
  state.phase = frame.phase;
  state.tick = frame.tick;
  state.deadline = frame.deadline ?? NONE;
  state.capacity = frame.capacity;
  mirror(state.seats, frame.seats, ({ id, ...seat }, old = new SeatState()) => Object.assign(old, seat));
  mirror(state.entities, frame.entities, writeEntity);
  mirror(state.ghosts, frame.ghosts, writeEntity);
  mirror(state.entries, frame.entries, (entry) => JSON.stringify(entry));
  state.sight = JSON.stringify(runsOf(frame.sight));
  mirror(state.log, frame.log, (notice, old) => old ?? JSON.stringify(notice));
  mirror(state.cues, frame.cues, (cue, old) => old ?? JSON.stringify(cue));
  state.panel = JSON.stringify(frame.panel);
  state.outcome = JSON.stringify(frame.outcome);
  state.room = JSON.stringify(frame.room);
  mirror(state.talk, frame.talk, (line) => JSON.stringify(line));
}

export function readFrame(state: SideState): Frame {
  const seats = listOf(state.seats, (seat, id): SeatFrame => {
    const { name, side, connected, turn, planning, ended, canRedo } = seat;
    return { id: Number(id), name, side, connected, turn, planning, ended, canRedo };
  });
  return {
    phase: PHASES.find((phase) => phase === state.phase) ?? "lobby",
    tick: state.tick,
    deadline: state.deadline === NONE ? null : state.deadline,
    capacity: state.capacity,
    seats,
    entities: listOf(state.entities, readEntity),
    ghosts: listOf(state.ghosts, readEntity),
    entries: listOf(state.entries, (text): PlanEntry => JSON.parse(text)),
    sight: nodesOf(JSON.parse(state.sight)),
    log: listOf(state.log, (text): Notice => JSON.parse(text)),
    cues: listOf(state.cues, (text): Cue => JSON.parse(text)),
    panel: JSON.parse(state.panel),
    outcome: JSON.parse(state.outcome),
    room: JSON.parse(state.room),
    talk: listOf(state.talk, (text): TalkLine => JSON.parse(text)),
  };
}

function writeEntity({ id, ...entity }: EntityFrame, old: EntityState = new EntityState()): EntityState {
  return Object.assign(old, {
    ...entity,
    side: entity.side ?? "",
    seat: entity.seat ?? NONE,
    holder: entity.holder ?? "",
    emote: entity.emote ?? "",
    fields: JSON.stringify(entity.fields),
    marks: JSON.stringify(entity.marks),
  });
}

function readEntity(state: EntityState, id: string): EntityFrame {
  const { kind, name, at, facing, points, remembered } = state;
  return {
    id,
    kind,
    name,
    at,
    facing,
    side: state.side || null,
    seat: state.seat === NONE ? null : state.seat,
    holder: state.holder || null,
    points,
    emote: state.emote || null,
    remembered,
    fields: JSON.parse(state.fields),
    marks: JSON.parse(state.marks),
  };
}

function mirror<Item extends { readonly id: string | number }, Value>(
  map: MapSchema<Value>,
  items: readonly Item[],
  write: (item: Item, old: Value | undefined) => Value,
): void {
  const wanted = new Map(items.map((item) => [String(item.id), item]));
  for (const key of [...map.keys()]) {
    if (!wanted.has(key)) map.delete(key);
  }
  for (const [key, item] of wanted) {
    const old = map.get(key);
    const value = write(item, old);
    if (value !== old) map.set(key, value);
  }
}

/** In order of key, shorter first, which is the order of a frame's lists. */
function listOf<Value, Item>(map: MapSchema<Value>, read: (value: Value, key: string) => Item): Item[] {
  const sorted = [...map].sort(([a], [b]) => compareIds(a, b));
  return sorted.map(([key, value]) => read(value, key));
}

type Run = [first: number, length: number];

function runsOf(nodes: readonly number[]): Run[] {
  const runs: Run[] = [];
  for (const node of nodes) {
    const last = runs.at(-1);
    if (last && last[0] + last[1] === node) last[1] += 1;
    else runs.push([node, 1]);
  }
  return runs;
}

function nodesOf(runs: readonly Run[]): number[] {
  return runs.flatMap(([first, length]) => Array.from({ length }, (_, offset) => first + offset));
}
