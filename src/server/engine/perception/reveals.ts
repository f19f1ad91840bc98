import { OFF_BOARD } from "../../../../shared/protocol/frame.ts";
import { type AnnouncedEvent, REVEAL } from "../world/announcement.ts";
import { amended, type EntityData } from "../world/entity-data.ts";
import { allOffBoard, privateTo } from "../world/off-board.ts";
import type { WorldState } from "../world/world-state.ts";
import { redact } from "./redact.ts";
import type { Translator } from "./translator.ts";

interface Audience {
  readonly view: WorldState;
  readonly translator: Translator;
  /** What the side perceives, by its own ids. */
  readonly seen: ReadonlyMap<string, EntityData>;
}

/**
 * The records that a side is to remember of what these events reveal. One of an entity off the board is a copy under an id
 * of its own, so that it tells nothing of where the entity goes next, though that be a teammate's hand.
 */
export function revealedBy(
  events: readonly AnnouncedEvent[],
  real: WorldState,
  { view, translator, seen }: Audience,
): EntityData[] {
  const { aliases } = translator;
  const ids = new Set(events.flatMap(({ type, about }) => (type === REVEAL ? (about ?? []) : [])));
  const truths = real.store
    .records(ids)
    .filter((truth) => !seen.has(aliases.of(truth.id) ?? "") || privateTo(real, truth) !== undefined);
  // With no seat or controller, as an own entity that is a secret to its side must not come back as one to command.
  const outwardly = (record: EntityData): EntityData =>
    amended(redact(real.rules.kind(record.kind), record, null), { lostAt: real.clock.time });
  const copyOf = (truth: EntityData): EntityData => {
    const former = allOffBoard(view).find(
      ({ id, lostAt }) => lostAt !== null && aliases.worldId(id) === truth.id,
    );
    const id = former?.id ?? aliases.addRetired(truth);
    const copy = amended(outwardly(translator.toSide(truth)), { id });
    // The seat that has the entity itself is not shown the copy too.
    return seen.has(aliases.of(truth.id) ?? "") ? amended(copy, { seat: truth.seat }) : copy;
  };
  return [
    ...translator.meet(truths.filter(({ at }) => at !== OFF_BOARD)).map(outwardly),
    ...translator.inOrder(truths.filter(({ at }) => at === OFF_BOARD)).map(copyOf),
  ];
}
