import type { GroundMap } from "../../../../shared/space/terrain/ground-map.ts";
import type { SideKnowledge } from "../perception/intents.ts";
import { amended, type EntityData } from "../world/entity-data.ts";
import { wholeGround } from "../world/ground.ts";
import type { WorldState } from "../world/world-state.ts";
import type { BrainData } from "./brain-runner.ts";

/**
 * The entities that a forecast runs among, by id: what the side knows, less its own actors, with what the brains know
 * better, and the brains' own bodies.
 */
export function forecastWorld(
  real: WorldState,
  knowledge: SideKnowledge,
  minds: readonly BrainData[],
): Map<string, EntityData> {
  const roams = ({ kind, holder }: EntityData): boolean => holder !== null || real.rules.kind(kind).roams;
  const known = new Map(knowledge.entities.map((entity) => [entity.id, entity]));
  const isCommanded = ({ id, holder }: EntityData): boolean => known.get(holder ?? id)?.controller === "seat";
  const present = knowledge.entities.filter(
    (entity) => !isCommanded(entity) && (!roams(entity) || entity.lostAt === null),
  );
  const world = new Map(present.map((entity) => [entity.id, entity]));

  /** An actor that he perceives now, unless it is a colleague: one that the side does not see must not show. */
  const isNewActor = (entity: EntityData, side: string | null): boolean =>
    entity.lostAt === null && (entity.side !== side || entity.holder !== null) && !world.has(entity.id);
  /** A thing that he has seen since the side did, unless the side knows it to be gone. */
  const isFresherThing = (entity: EntityData): boolean =>
    (known.has(entity.id) || !knowledge.hasMet(entity.id)) &&
    seenAt(entity) > Math.max(seenAt(known.get(entity.id)), seenAt(world.get(entity.id)));

  for (const { id, memory } of minds) {
    const side = real.store.get(id)?.side ?? null;
    for (const entity of memory.entities)
      if (roams(entity) ? isNewActor(entity, side) : isFresherThing(entity)) world.set(entity.id, entity);
  }
  for (const [id, entity] of world) world.set(id, asPresent(entity));
  for (const body of real.store.records(minds.map(({ id }) => id))) world.set(body.id, body);
  return world;
}

/** The level as it began, with the changes that the side knows of, and out of its sight those that the brains do. */
export function forecastGround(
  { rules }: WorldState,
  { ground, sight }: SideKnowledge,
  minds: readonly BrainData[],
): GroundMap | undefined {
  if (!ground) return undefined;
  const remembered = minds.flatMap(({ memory }) => [...(wholeGround(rules, memory.ground)?.cells() ?? [])]);
  return rules.ground.with([...ground.cells(), ...remembered.filter(([node]) => !sight.includes(node))]);
}

/** A remembered record, as that of an entity which is there and does nothing. */
export function asPresent(entity: EntityData): EntityData {
  return amended(entity, { lostAt: null, controller: null, sense: null, awareness: 0 });
}

function seenAt(entity: EntityData | undefined): number {
  return entity ? (entity.lostAt ?? Infinity) : -1;
}
