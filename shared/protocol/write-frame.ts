import { MapSchema, type SchemaType } from "@colyseus/schema";
import { sameJson } from "../json.ts";
import { packMarks } from "./entry-marks.ts";
import { type EntityFrame, type Frame, NOBODY, type PlanEntry, type SeatFrame } from "./frame.ts";
import { changesIn, type Item } from "./list-changes.ts";
import {
  EntityState,
  EntryState,
  EXTRAS,
  NONE,
  type NoticeRow,
  SeatState,
  type SideState,
} from "./schema.ts";

/** Makes the tree mirror a frame. `before` is the frame that it mirrors now, unless it is empty. */
export function writeFrame(state: SideState, frame: Frame, before?: Frame): void {
  const baseOf = (ghost: EntityFrame): EntityFrame =>
    frame.entities.find(({ id }) => id === ghost.id) ?? NOBODY;
  state.phase = frame.phase;
  state.tick = frame.tick;
  state.deadline = frame.deadline ?? NONE;
  state.capacity = frame.capacity;
  mirror(state.seats, frame.seats, before?.seats, writeSeat);
  mirror(state.entities, frame.entities, before?.entities, (entity, old) => writeEntity(entity, NOBODY, old));
  // A ghost is written as its difference from its entity, and so again when that may have changed.
  const ghostsBefore = before?.ghosts.map((ghost) =>
    frame.entities === before.entities ? ghost : { ...ghost },
  );
  mirror(state.ghosts, frame.ghosts, ghostsBefore, (ghost, old) => writeEntity(ghost, baseOf(ghost), old));
  mirror(state.entries, frame.entries, before?.entries, writeEntry);
  if (frame.underWay !== before?.underWay) state.underWay = textUnless(frame.underWay, undefined);
  if (!sameJson(frame.sight, before?.sight)) state.sight = JSON.stringify(runsOf(frame.sight));
  mirror(state.log, frame.log, before?.log, ({ turn, type, text, tone, about, at }) =>
    JSON.stringify([turn, type, text, tone, about, at] satisfies NoticeRow),
  );
  mirror(state.cues, frame.cues, before?.cues, (cue) => JSON.stringify(cue));
  mirror(state.talk, frame.talk, before?.talk, (line) => JSON.stringify(line));
  if (!sameJson(frame.panel, before?.panel)) state.panel = JSON.stringify(frame.panel);
  if (!sameJson(frame.outcome, before?.outcome)) state.outcome = JSON.stringify(frame.outcome);
  if (!sameJson(frame.room, before?.room)) state.room = JSON.stringify(frame.room);
  for (const part of EXTRAS)
    if (frame[part] !== before?.[part]) state[part] = textUnless(frame[part], undefined);
  writeGround(state, frame, before);
}

function writeGround(state: SideState, { floor, ground, plannedGround }: Frame, before?: Frame): void {
  if (floor !== before?.floor) state.floor = textUnless(floor, undefined);
  if (plannedGround !== before?.plannedGround) state.plannedGround = textUnless(plannedGround, undefined);
  if (!ground) return;
  state.ground ??= new MapSchema();
  mirror(state.ground, ground, before?.ground, (patch) => JSON.stringify(patch));
}

function mirror<T extends Item, Value>(
  map: MapSchema<Value>,
  items: readonly T[],
  before: readonly T[] | undefined,
  write: (item: T, old: Value | undefined, former: T | undefined) => Value,
): void {
  const { changed, gone } = changesIn(before ?? [], items);
  for (const id of gone) map.delete(String(id));
  for (const [item, former] of changed) {
    const key = String(item.id);
    const old = map.get(key);
    const value = write(item, old, former);
    if (value !== old) map.set(key, value);
  }
}

function writeSeat(
  seat: SeatFrame,
  state = new SeatState(),
  former?: SeatFrame,
): SchemaType<typeof SeatState> {
  if (sameJson(seat, former)) return state;
  const { id, ...fields } = seat;
  return Object.assign(state, fields);
}

function writeEntity(
  entity: EntityFrame,
  base: EntityFrame,
  state: EntityState = new EntityState(),
): EntityState {
  const { kind, name, at, facing, side, seat, holder, points, emote, remembered, fields, marks } = entity;
  state.kind = kind === base.kind ? undefined : kind;
  state.name = name === base.name ? undefined : name;
  state.at = at === base.at ? undefined : at;
  state.facing = facing === base.facing ? undefined : facing;
  state.side = side === base.side ? undefined : (side ?? "");
  state.seat = seat === base.seat ? undefined : (seat ?? NONE);
  state.holder = holder === base.holder ? undefined : (holder ?? "");
  state.points = points === base.points ? undefined : String(points);
  state.emote = emote === base.emote ? undefined : (emote ?? "");
  state.remembered = remembered === base.remembered ? undefined : remembered;
  state.fields = textUnless(fields, base.fields);
  state.marks = textUnless(marks, base.marks);
  return state;
}

function writeEntry(entry: PlanEntry, state: EntryState = new EntryState()): EntryState {
  const { type, actor, ...input } = entry.command;
  state.seat = entry.seat;
  state.type = type;
  state.actor = actor;
  state.input = textUnless(input, {});
  state.cost = String(entry.cost);
  state.odds = entry.odds === 1 ? undefined : String(entry.odds);
  const { path, marks, seen, heard } = packMarks(entry.marks);
  state.path = path;
  state.marks = marks;
  state.seen = seen;
  state.heard = heard;
  state.blocked = entry.blocked ?? undefined;
  state.conditional = entry.conditional || undefined;
  state.sent = entry.sent || undefined;
  return state;
}

function textUnless(value: unknown, usual: unknown): string | undefined {
  return sameJson(value, usual) ? undefined : JSON.stringify(value);
}

function runsOf(nodes: readonly number[]): [first: number, length: number][] {
  const runs: [number, number][] = [];
  for (const node of nodes) {
    const last = runs.at(-1);
    if (last && last[0] + last[1] === node) last[1] += 1;
    else runs.push([node, 1]);
  }
  return runs;
}
