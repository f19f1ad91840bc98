import { type Json, sameJson } from "../../../../shared/json.ts";
import { type EntityFrame, NOBODY, OFF_BOARD } from "../../../../shared/protocol/frame.ts";
import type { Mark } from "../../../../shared/protocol/marks.ts";
import type { Entity } from "../world/entity.ts";
import { BLANK_ENTITY, type EntityData, isStock } from "../world/entity-data.ts";
import type { WorldState } from "../world/world-state.ts";
import { watchMarks } from "./watch-marks.ts";

const NO_MARKS: readonly Mark[] = [];

/**
 * A state's entities on the board as clients are sent them, kept up from its list of changes. A frame that has not changed stays the
 * very same object, and so does the list, which is how replays and schemas tell what has.
 */
export class EntityFrames {
  readonly #state: WorldState;
  readonly #isWatcher: (data: EntityData) => boolean;
  /** One for each entity of the store, in its order. */
  #list: readonly EntityFrame[] = [];
  #onBoard = this.#list;
  #edits = -1;

  /** Watchers are drawn with what they watch. */
  constructor(state: WorldState, isWatcher: (data: EntityData) => boolean) {
    this.#state = state;
    this.#isWatcher = isWatcher;
  }

  /** An actor's frame is made again in any case, as its cone, and whether it can act, depend on more than its record. */
  update(): readonly EntityFrame[] {
    const state = this.#state;
    const { store, handles, rules } = state;
    const changed = rules.isPlain ? undefined : store.changedSince(this.#edits);
    this.#edits = store.edits;
    const records = store.all();
    const marks = watchMarks(
      state,
      records.filter((record) => record.at !== OFF_BOARD && this.#isWatcher(record)),
    );
    const before = this.#list;
    const former = changed ? undefined : new Map(before.map((frame) => [frame.id, frame]));
    const edited = new Set(changed);
    const list = handles.all.map((entity, index) => {
      const record = records[index] ?? BLANK_ENTITY;
      const old = former ? former.get(entity.id) : before[index];
      const isKept =
        old &&
        changed &&
        !entity.kind.isActor &&
        !entity.kind.namedBySide &&
        !edited.has(record) &&
        !marks.has(record.id);
      return isKept ? old : frameOf(entity, record, marks.get(record.id), old);
    });
    if (list.length !== before.length || list.some((frame, index) => frame !== before[index])) {
      this.#list = list;
      this.#onBoard = rules.game.hasOffBoard ? list.filter(({ at }) => at !== OFF_BOARD) : list;
    }
    return this.#onBoard;
  }
}

/** It shares with `former` all that is equal, and is `former` if all is. */
export function frameOf(
  entity: Entity,
  data: EntityData,
  ownMarks: readonly Mark[] = NO_MARKS,
  former?: EntityFrame,
): EntityFrame {
  const { id, kind, at, facing, side, holder, emote } = data;
  // On the board, a client takes whatever has its seat for an actor.
  const seat = entity.kind.player || at === OFF_BOARD ? data.seat : null;
  const { name, remembered } = entity;
  const points = entity.canAct ? data.points : 0;
  const fields = shared(fieldsOf(entity, data), former?.fields ?? NOBODY.fields);
  const marks = shared(ownMarks, former?.marks);
  const frame = { id, kind, name, at, facing, side, seat, holder, points, emote, remembered, fields, marks };
  return former && isSameFrame(frame, former) ? former : frame;
}

function isSameFrame(a: EntityFrame, b: EntityFrame): boolean {
  const isSamePose = a.at === b.at && a.facing === b.facing && a.points === b.points && a.emote === b.emote;
  const isSameOwner = a.side === b.side && a.seat === b.seat && a.holder === b.holder;
  const isSameLook = a.fields === b.fields && a.marks === b.marks && a.remembered === b.remembered;
  return isSamePose && isSameOwner && isSameLook && a.name === b.name && a.kind === b.kind;
}

function shared<T>(value: T, former: T | undefined): T {
  return former !== undefined && sameJson(value, former) ? former : value;
}

function fieldsOf({ kind, stance }: Entity, { fields, effects }: EntityData): Readonly<Record<string, Json>> {
  const shown: Record<string, Json> = {};
  for (const name in fields)
    if (kind.fields.get(name)?.visibility !== "secret") shown[name] = fields[name] ?? null;
  if (stance !== kind.stances.initial) shown[stance] = true;
  for (const effect in effects) shown[effect] = isStock(effect) || (effects[effect] ?? 0);
  return shown;
}
