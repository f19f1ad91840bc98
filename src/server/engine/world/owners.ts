/** Entities that belong to a side or a seat: making them, finding the one that each has, and handing one to another. */
import { OFF_BOARD } from "../../../../shared/protocol/frame.ts";
import type { Kind } from "../definition/kind.ts";
import { Entity } from "./entity.ts";
import { amended, type EntityData } from "./entity-data.ts";
import { newEntity } from "./new-entity.ts";
import { allOffBoard } from "./off-board.ts";
import type { WorldState } from "./world-state.ts";

/** A side, a seat, or an entity that stands for its own. */
export interface Owner {
  readonly side?: string | null | undefined;
  readonly seat?: number | undefined;
}

/** Writes a new entity, on a node or off the board. */
export function addEntity(state: WorldState, kind: Kind, at: number, owner: Owner = {}): Entity | undefined {
  const side = sideOf(state, owner) ?? kind.side;
  const seat = seatFor(state, kind, side, owner.seat);
  const id = state.newId(kind.name, at === OFF_BOARD ? `${side ?? ""}.${seat ?? ""}` : at);
  state.transactions.write(id, amended(newEntity(id, kind, { kind: kind.name, at }), { side, seat }));
  state.onOwned(id, owner);
  return state.handles.get(id);
}

/** Its seat or its brain takes it over, whichever the new side has. It has no points until its next turn. */
export function assign(state: WorldState, entity: Entity, owner: Owner | null): void {
  const { kind } = entity;
  if (kind.per) throw new Error(`Each ${kind.per} keeps its own "${kind.name}".`);
  const side = owner && sideOf(state, owner);
  const seat = seatFor(state, kind, side, owner?.seat);
  const controller = kind.player && (seat !== null || !kind.brain) ? "seat" : kind.brain ? "brain" : null;
  const points = side === entity.side ? entity.points : 0;
  state.transactions.update(entity.id, { side, seat, controller, points });
  state.onOwned(entity.id, owner ?? {});
}

/** Where it is not known, a stand-in that has every field's first value, and that writes do nothing to. */
export function soleOf(state: WorldState, kind: Kind, owner: Owner | undefined): Entity | undefined {
  const { name, per } = kind;
  if (!per)
    throw new Error(`There can be any number of "${name}". Give the kind a \`per\`, or use world.all.`);
  if (!owner && per !== "match")
    throw new Error(`Each ${per} has its own ${kind.label}. Say whose is meant.`);
  const side = owner ? sideOf(state, owner) : null;
  const seat = per === "seat" ? (owner instanceof Entity ? state.seatOf(owner) : owner?.seat) : undefined;
  const isMeant = (each: EntityData): boolean =>
    each.kind === name && (per === "match" || (per === "side" ? each.side === side : each.seat === seat));
  const found = state.find(allOffBoard(state).find((each) => isMeant(each) && state.find(each.id))?.id ?? "");
  if (found || state.isWhole) return found;
  return state.handles.supposing(newEntity("", kind, { kind: name, at: OFF_BOARD }));
}

/** The entities that the match, its sides and its seats are each to have one of, and that are not among these. */
export function missingSoles(
  kinds: Iterable<Kind>,
  { sides, seats }: Pick<WorldState["clock"], "sides" | "seats">,
  present: readonly EntityData[],
): EntityData[] {
  const owners = {
    match: [{ side: null, seat: null }],
    side: sides.map((side) => ({ side, seat: null })),
    seat: seats.map(({ side }, seat) => ({ side, seat })),
  };
  return [...kinds].flatMap((kind) =>
    (kind.per ? owners[kind.per] : [])
      .filter(
        ({ side, seat }) =>
          !present.some((each) => each.kind === kind.name && each.side === side && each.seat === seat),
      )
      .map((owner) =>
        amended(
          newEntity(`${kind.name}@${owner.side ?? ""}.${owner.seat ?? ""}`, kind, {
            kind: kind.name,
            at: OFF_BOARD,
          }),
          owner,
        ),
      ),
  );
}

function sideOf({ clock }: WorldState, { side, seat }: Owner): string | null {
  return side ?? clock.seats[seat ?? -1]?.side ?? null;
}

/** Only an entity for which it matters has a seat. Unless one is named, that is the first of its side. */
function seatFor(
  { clock }: WorldState,
  kind: Kind,
  side: string | null,
  named: number | undefined,
): number | null {
  if (named !== undefined && clock.seats[named]?.side !== side)
    throw new RangeError(`The side "${side}" has no seat ${named}.`);
  if (!kind.player && kind.offBoard !== "seat" && kind.seatFields.length === 0) return null;
  const seat = named ?? clock.seats.findIndex((each) => each.side === side);
  return seat >= 0 ? seat : null;
}
