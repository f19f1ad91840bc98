import type { Json } from "../../../../shared/json.ts";
import { differences, sameJson } from "../../../../shared/json.ts";

/** Stunned: neither acts nor senses. Paralysed: senses, but cannot act. Pushed: was just moved against its will. */
export type Effect = "stunned" | "paralysed" | "pushed";

export function isStock(effect: string): effect is Effect {
  return effect === "stunned" || effect === "paralysed" || effect === "pushed";
}

export interface Pose {
  readonly at: number;
  readonly facing: number;
}

/** Some properties and some `fields` of an entity get new values; with null, it is removed. */
export type Edit = readonly [id: string, change: Partial<EntityData> | null];

/** A tick in which an actor means to do something that shows, with its pose afterwards. */
export interface IntentStep extends Pose {
  /** Among the coming ticks of its side, from 0. */
  readonly tick: number;
  /** What else it changes of itself and of known things, as far as that bears on senses and ways. */
  readonly edits?: readonly Edit[];
  /** What it will catch sight of in this tick, and change its course for. */
  readonly notices?: readonly string[];
  /** In the first step: the side's own actors that it perceives already. */
  readonly tracks?: readonly string[];
}

/**
 * One entity at one moment. A change makes a new record, so records can be shared and kept for undo.
 *
 * The compiler asks for a new property in the two lists below, and in `redact`. Add it to `isAlike` too.
 */
export interface EntityData {
  readonly id: string;
  readonly kind: string;
  /** Its node, or `OFF_BOARD`. */
  readonly at: number;
  readonly facing: number;
  /** How far it is off the ground. */
  readonly altitude: number;
  readonly stance: string;
  /** A stock one with the time at which it wears off, and a game's own with its last turn. */
  readonly effects: { readonly [name: string]: number | undefined };
  readonly side: string | null;
  readonly seat: number | null;
  readonly controller: "seat" | "brain" | null;
  readonly holder: string | null;
  readonly points: number;
  readonly emote: string | null;
  /** A second node that it looks from, until it moves. */
  readonly vantage: number | null;
  /** The name of its patrol route. */
  readonly route: string | null;
  readonly fields: Readonly<Record<string, Json>>;
  /** In a view or a memory: the time at which it went out of sight. */
  readonly lostAt: number | null;
  /** In a view: what it means to do in its next turn, in order. */
  readonly intent: readonly IntentStep[];
  /** In a memory: the sense that last found it. */
  readonly sense: string | null;
  /** In a memory: how far it has been noticed, from 0 to 1. */
  readonly awareness: number;
}

/** What each property is until it is set, and what it reads as to those who may not know it. */
export const BLANK_ENTITY: EntityData = {
  id: "",
  kind: "",
  at: 0,
  facing: 0,
  altitude: 0,
  stance: "",
  effects: {},
  side: null,
  seat: null,
  controller: null,
  holder: null,
  points: 0,
  emote: null,
  vantage: null,
  route: null,
  fields: {},
  lostAt: null,
  intent: [],
  sense: null,
  awareness: 0,
};

/** A record with some changes. Spelt out, the copy is eight times as fast as a spread, and every write makes one. */
export function amended(entity: EntityData, change: Partial<EntityData>): EntityData {
  const copy: EntityData = {
    id: entity.id,
    kind: entity.kind,
    at: entity.at,
    facing: entity.facing,
    altitude: entity.altitude,
    stance: entity.stance,
    effects: entity.effects,
    side: entity.side,
    seat: entity.seat,
    controller: entity.controller,
    holder: entity.holder,
    points: entity.points,
    emote: entity.emote,
    vantage: entity.vantage,
    route: entity.route,
    fields: entity.fields,
    lostAt: entity.lostAt,
    intent: entity.intent,
    sense: entity.sense,
    awareness: entity.awareness,
  };
  return Object.assign(copy, change);
}

/** Whether two records would be stored alike. Spelt out for speed, as `amended` is. */
export function isAlike(a: EntityData, b: EntityData | undefined): boolean {
  if (a === b || !b) return a === b;
  return (
    a.at === b.at &&
    a.facing === b.facing &&
    a.points === b.points &&
    a.lostAt === b.lostAt &&
    a.awareness === b.awareness &&
    a.sense === b.sense &&
    a.id === b.id &&
    a.kind === b.kind &&
    a.altitude === b.altitude &&
    a.stance === b.stance &&
    a.side === b.side &&
    a.seat === b.seat &&
    a.controller === b.controller &&
    a.holder === b.holder &&
    a.emote === b.emote &&
    a.vantage === b.vantage &&
    a.route === b.route &&
    sameJson(a.effects, b.effects) &&
    sameJson(a.fields, b.fields) &&
    sameJson(a.intent, b.intent)
  );
}

/** What an `Edit` needs to make one record of the other. Undefined if they are alike. */
export function editBetween(before: EntityData, after: EntityData): Partial<EntityData> | undefined {
  const change = differences(before, after);
  if (!change?.fields) return change;
  const fields = Object.entries(after.fields).filter(
    ([name, value]) => !sameJson(value, before.fields[name]),
  );
  return { ...change, fields: Object.fromEntries(fields) };
}

export function edited(entity: EntityData, change: Partial<EntityData>): EntityData {
  return amended(entity, { ...change, fields: { ...entity.fields, ...change.fields } });
}

/**
 * An id comes from where and when the entity appeared, not from a counter. Rolls are keyed by id, so a
 * counter would let hidden entities shift the dice of those in sight. Off the board, its owner stands for the place.
 */
export function idFor(
  kind: string,
  place: number | string,
  time: number,
  isTaken: (id: string) => boolean,
): string {
  const first = `${kind}@${place}:${time}`;
  let id = first;
  // A deck has too many cards for a "+" each.
  for (let count = 1; isTaken(id); count++) id = typeof place === "number" ? `${id}+` : `${first}+${count}`;
  return id;
}

/** On a later floor, an id holds the floor's number, so that it is none that an earlier floor had. */
export function placeOnFloor(place: number | string, floor = 1): number | string {
  return floor === 1 ? place : `${floor}/${place}`;
}
