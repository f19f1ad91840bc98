import { isInView } from "../definition/field.ts";
import type { Kind } from "../definition/kind.ts";
import { BLANK_ENTITY, type EntityData } from "../world/entity-data.ts";

/**
 * What a side, or a brain of that side, may know of an entity that it perceives. `sense` and `awareness` are a brain's
 * own. Every property is named, so that a new one does not compile until someone decides who may know it.
 */
export function redact(
  kind: Kind,
  entity: EntityData,
  side: string | null,
  sense: string | null = null,
  awareness = 0,
): EntityData {
  const own = side !== null && entity.side === side;
  const ifOwn = own ? entity : BLANK_ENTITY;
  return {
    id: entity.id,
    kind: entity.kind,
    at: entity.at,
    facing: entity.facing,
    altitude: entity.altitude,
    stance: entity.stance,
    effects: entity.effects,
    side: entity.side,
    // Each seat is known to have one.
    seat: kind.per ? entity.seat : ifOwn.seat,
    controller: ifOwn.controller,
    holder: entity.holder,
    points: ifOwn.points,
    emote: entity.emote,
    vantage: ifOwn.vantage,
    route: BLANK_ENTITY.route,
    fields: shownFields(kind, entity.fields, own),
    lostAt: BLANK_ENTITY.lostAt,
    intent: BLANK_ENTITY.intent,
    sense,
    awareness,
  };
}

/** The very same object, if none is hidden. */
function shownFields(kind: Kind, fields: EntityData["fields"], own: boolean): EntityData["fields"] {
  const isShown = (name: string): boolean => {
    const field = kind.fields.get(name);
    return field !== undefined && isInView(field, own);
  };
  for (const name in fields) {
    if (!isShown(name)) return Object.fromEntries(Object.entries(fields).filter(([each]) => isShown(each)));
  }
  return fields;
}
