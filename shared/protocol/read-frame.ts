import type { MapSchema } from "@colyseus/schema";
import type { GroundPatch } from "../space/terrain/ground-map.ts";
import { unpackMarks } from "./entry-marks.ts";
import {
  type Cue,
  type EntityFrame,
  type Frame,
  type FrameExtras,
  NOBODY,
  type Notice,
  type Phase,
  type PlanEntry,
  type SeatFrame,
  type TalkLine,
} from "./frame.ts";
import type { GroundFrame } from "./ground.ts";
import { compareIds } from "./ids.ts";
import { type EntityState, type EntryState, EXTRAS, NONE, type NoticeRow, type SideState } from "./schema.ts";

const PHASES: readonly Phase[] = ["lobby", "plan", "resolve", "over"];

/** What a side's tree stands for. A view changes only with its tick, so the frame before can spare most of the work. */
export function readFrame(state: SideState, before?: Frame): Frame {
  const seats = listOf(state.seats, (seat, id): SeatFrame => {
    const { name, side, connected, turn, planning, ended, canRedo, canUndoEdit } = seat;
    return { id: Number(id), name, side, connected, turn, planning, ended, canRedo, canUndoEdit };
  });
  const isSettled = before?.tick === state.tick && before.phase === state.phase;
  const { entities, sight, log, cues } = isSettled ? before : readView(state);
  const baseOf = (ghost: string): EntityFrame => entities.find(({ id }) => id === ghost) ?? NOBODY;
  return {
    phase: PHASES.find((phase) => phase === state.phase) ?? "lobby",
    tick: state.tick,
    deadline: state.deadline === NONE ? null : state.deadline,
    capacity: state.capacity,
    seats,
    entities,
    ghosts: listOf(state.ghosts, (ghost, id) => readEntity(ghost, id, baseOf(id))),
    entries: listOf(state.entries, readEntry),
    underWay: state.underWay === undefined ? undefined : JSON.parse(state.underWay),
    sight,
    log,
    cues,
    panel: JSON.parse(state.panel),
    outcome: JSON.parse(state.outcome),
    room: JSON.parse(state.room),
    talk: listOf(state.talk, (text): TalkLine => JSON.parse(text)),
    ...readExtras(state),
    ...readGround(state, before),
  };
}

/** What has not changed stays the very same object, so that a board need not draw it again. */
function readGround(state: SideState, before?: Frame): GroundFrame & Pick<Frame, "plannedGround"> {
  const { floor, ground, plannedGround } = state;
  const former = new Map(before?.ground?.map((patch) => [String(patch.id), patch]));
  const patches = ground && listOf(ground, (text, id) => parsed<GroundPatch>(text, former.get(id)));
  const isSame =
    patches?.length === former.size && patches.every((patch, at) => patch === before?.ground?.[at]);
  return {
    ...(floor !== undefined && { floor: parsed(floor, before?.floor) }),
    ...(patches && { ground: (isSame && before?.ground) || patches }),
    ...(plannedGround !== undefined && { plannedGround: parsed(plannedGround, before?.plannedGround) }),
  };
}

const texts = new WeakMap<object, string>();

function parsed<T extends object>(text: string, former: T | undefined): T {
  if (former && texts.get(former) === text) return former;
  const value: T = JSON.parse(text);
  texts.set(value, text);
  return value;
}

function readExtras(state: SideState): FrameExtras {
  const extras: { -readonly [Part in keyof FrameExtras]: FrameExtras[Part] } = {};
  for (const part of EXTRAS) {
    const text = state[part];
    if (text !== undefined) extras[part] = JSON.parse(text);
  }
  return extras;
}

function readView(state: SideState): Pick<Frame, "entities" | "sight" | "log" | "cues"> {
  const runs: [first: number, length: number][] = JSON.parse(state.sight);
  const sight: number[] = [];
  for (const [first, length] of runs) for (let node = first; node < first + length; node++) sight.push(node);
  return {
    entities: listOf(state.entities, (entity, id) => readEntity(entity, id, NOBODY)),
    sight,
    log: listOf(state.log, readNotice),
    cues: listOf(state.cues, (text): Cue => JSON.parse(text)),
  };
}

function readEntity(state: EntityState, id: string, base: EntityFrame): EntityFrame {
  const seat = state.seat ?? base.seat;
  return {
    id,
    kind: state.kind ?? base.kind,
    name: state.name ?? base.name,
    at: state.at ?? base.at,
    facing: state.facing ?? base.facing,
    side: (state.side ?? base.side) || null,
    seat: seat === NONE ? null : seat,
    holder: (state.holder ?? base.holder) || null,
    points: Number(state.points ?? base.points),
    emote: (state.emote ?? base.emote) || null,
    remembered: state.remembered ?? base.remembered,
    fields: state.fields ? JSON.parse(state.fields) : base.fields,
    marks: state.marks ? JSON.parse(state.marks) : base.marks,
  };
}

function readNotice(row: string, id: string): Notice {
  const [turn, type, text, tone, about, at]: NoticeRow = JSON.parse(row);
  return { id: Number(id), turn, type, text, tone, about, at };
}

function readEntry(state: EntryState, id: string): PlanEntry {
  const { seat, type, actor, input = "{}" } = state;
  return {
    id: Number(id),
    seat,
    command: { type, actor, ...JSON.parse(input) },
    cost: Number(state.cost),
    odds: Number(state.odds ?? 1),
    marks: unpackMarks(state),
    blocked: state.blocked ?? null,
    conditional: state.conditional ?? false,
    sent: state.sent ?? false,
  };
}

/** In the order of a frame's lists. */
function listOf<Value, Item>(map: MapSchema<Value>, read: (value: Value, key: string) => Item): Item[] {
  const sorted = [...map].sort(([a], [b]) => compareIds(a, b));
  return sorted.map(([key, value]) => read(value, key));
}
