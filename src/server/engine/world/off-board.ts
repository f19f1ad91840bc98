/** Who knows of an entity that has no node. No sense finds one: its kind says, or the kind of whatever holds it. */
import { OFF_BOARD } from "../../../../shared/protocol/frame.ts";
import type { EntityData } from "./entity-data.ts";
import type { EntityStore } from "./entity-store.ts";
import type { Rules } from "./rules.ts";

interface State {
  readonly rules: Rules;
  readonly store: EntityStore;
}

const NONE: readonly EntityData[] = [];

export function allOffBoard({ rules, store }: State): readonly EntityData[] {
  return rules.game.hasOffBoard ? store.records(store.idsAt(OFF_BOARD)) : NONE;
}

/** Those that are in a side's view, its seats' own among them. */
export function offBoardKnownTo(state: State, side: string | null): readonly EntityData[] {
  const all = allOffBoard(state);
  if (all.length === 0) return NONE;
  return all.filter((entity) => {
    const keeper = outermostHolder(state, entity);
    const visibility = state.rules.kind(keeper.kind).offBoard;
    const isOwn = side !== null && keeper.side === side;
    return (
      visibility === "public" ||
      (isOwn && (visibility === "own" || (visibility === "seat" && keeper.seat !== null)))
    );
  });
}

/** The one seat that may know of an entity, if it is kept from that seat's teammates. */
export function privateTo(state: State, entity: EntityData): number | undefined {
  if (entity.at !== OFF_BOARD) return undefined;
  const { kind, seat } = outermostHolder(state, entity);
  return state.rules.kind(kind).offBoard === "seat" ? (seat ?? undefined) : undefined;
}

/** Whether a record of its side's view is for a seat to read. A remembered one is a revealed copy, for those who lack the entity. */
export function isForSeat(state: State, record: EntityData, seat: number | undefined): boolean {
  const owner = privateTo(state, record);
  return owner === undefined || (record.lostAt === null) === (owner === seat);
}

function outermostHolder(state: State, entity: EntityData): EntityData {
  const holder = entity.holder === null ? undefined : state.store.get(entity.holder);
  return holder ? outermostHolder(state, holder) : entity;
}
