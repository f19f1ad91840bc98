/**
 * A side's frame as a Colyseus schema tree. It is the same for every game: what has a fixed shape is a field,
 * and what a game is free to shape is JSON text. Each side has a tree and an encoder of its own.
 *
 * A field that is unset costs nothing, so an entity is its difference from `NOBODY`, a ghost its difference from its
 * entity, and a plan's entry leaves out what is usual. Fractions are decimal text, which is exact and mostly shorter.
 */
import { type SchemaType, schema, t } from "@colyseus/schema";
import type { Tone } from "./marks.ts";

/** Stands for null in a number field, as "" does in a text. */
export const NONE = -1;

export const SeatState = schema(
  {
    name: t.string(),
    side: t.string(),
    connected: t.boolean(),
    turn: t.uint32(),
    planning: t.boolean(),
    ended: t.boolean(),
    canRedo: t.boolean(),
    canUndoEdit: t.boolean().optional(),
  },
  "Seat",
);

export const EntityState = schema(
  {
    kind: t.string().optional(),
    name: t.string().optional(),
    at: t.number().optional(),
    facing: t.number().optional(),
    side: t.string().optional(),
    seat: t.int16().optional(),
    holder: t.string().optional(),
    points: t.string().optional(),
    emote: t.string().optional(),
    remembered: t.boolean().optional(),
    fields: t.string().optional(),
    marks: t.string().optional(),
  },
  "Entity",
);

export const EntryState = schema(
  {
    seat: t.number(),
    type: t.string(),
    actor: t.string(),
    /** The rest of the command, as a JSON object. */
    input: t.string().optional(),
    cost: t.string(),
    odds: t.string().optional(),
    /** This and the next three are its marks, from `packMarks`. */
    path: t.string().optional(),
    marks: t.string().optional(),
    seen: t.string().optional(),
    heard: t.string().optional(),
    blocked: t.string().optional(),
    conditional: t.boolean().optional(),
    sent: t.boolean().optional(),
  },
  "Entry",
);

/** A notice, as JSON text under its id. */
export type NoticeRow = [
  turn: number,
  type: string,
  text: string,
  tone: Tone,
  about: string | null,
  at: number | null,
];

/** The parts of `FrameExtras`. Each is JSON text, if it is there. */
export const EXTRAS = [
  "widgets",
  "offBoard",
  "variables",
  "gamePhase",
  "order",
  "prompt",
  "matchTurn",
] as const;

export const SideState = schema(
  {
    phase: t.string(),
    tick: t.uint32(),
    deadline: t.float64(),
    capacity: t.uint16(),
    seats: t.map(SeatState),
    entities: t.map(EntityState),
    ghosts: t.map(EntityState),
    entries: t.map(EntryState),
    /** Runs of nodes, as `[first, length]`. */
    sight: t.string(),
    log: t.map("string"),
    cues: t.map("string"),
    panel: t.string(),
    outcome: t.string(),
    room: t.string(),
    talk: t.map("string"),
    underWay: t.string().optional(),
    widgets: t.string().optional(),
    offBoard: t.string().optional(),
    variables: t.string().optional(),
    gamePhase: t.string().optional(),
    order: t.string().optional(),
    prompt: t.string().optional(),
    matchTurn: t.string().optional(),
    floor: t.string().optional(),
    /** Each patch under its id. */
    ground: t.map("string").optional(),
    plannedGround: t.string().optional(),
  },
  "Side",
);

export type SideState = SchemaType<typeof SideState>;
export type EntityState = SchemaType<typeof EntityState>;
export type EntryState = SchemaType<typeof EntryState>;
