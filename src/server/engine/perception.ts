/** From the world to what an observer knows of it. Sides and brains perceive by the same rules. */
import { sameJson } from "../../../shared/protocol/json.ts";
import type { NodeSet } from "../../../shared/space/index.ts";
import type { Entity } from "./entity.ts";
import { earshotOf, type GameEvent } from "./event.ts";
import type { Kind } from "./kind.ts";
import type { Rules } from "./rules.ts";
import type { EntityData, Scene } from "./scene.ts";
import type { Recording, Stage } from "./stage.ts";
import type { Learning } from "./view.ts";
import type { World } from "./world.ts";

/** An actor that has been out of sight for this many turns is forgotten. */
const MEMORY_TURNS = 3;

/** What happened in one tick. */
export class Happenings {
  readonly events: readonly GameEvent[];
  /** The entities that were removed, as they last were. */
  readonly removed: readonly EntityData[];
  readonly #world: World;
  readonly #sounds = new Map<GameEvent, ReadonlyMap<number, number>>();

  constructor({ world, scene }: Stage, recordings: readonly Recording[]) {
    this.#world = world;
    this.events = recordings.flatMap(({ events }) => events);
    const changes = recordings.flatMap((recording) => recording.changes);
    const removed = changes.flatMap(({ id, before }) => (before && !scene.get(id) ? [before] : []));
    this.removed = [...new Map(removed.map((entity) => [entity.id, entity])).values()];
  }

  /** The events that reach a side's observers, given the nodes that they cover. */
  reaching(side: string | null, observers: readonly Entity[], covered: NodeSet): GameEvent[] {
    return this.events.filter((event) => {
      const { audience, at } = event;
      if (audience === "witnesses") return at !== null && covered.has(at);
      if (typeof audience === "string") return audience === "everyone";
      return "side" in audience ? audience.side === side : observers.some((body) => this.#hears(body, event));
    });
  }

  #hears(body: Entity, event: GameEvent): boolean {
    const range = earshotOf(event);
    if (range === undefined || event.at === null) return false;
    const sound = this.#sounds.get(event) ?? this.#world.earshot(event.at, range);
    this.#sounds.set(event, sound);
    const distance = sound.get(body.at);
    return distance !== undefined && body.kind.senses.some((sense) => sense.hears?.(range - distance));
  }
}

/** The nodes that an actor perceives, its own included. */
export function coverage(body: Entity, world: World): Set<number> {
  const nodes = new Set([body.at]);
  for (const sense of body.kind.senses) {
    for (const node of sense.covers?.(body, world) ?? []) nodes.add(node);
  }
  return nodes;
}

export function entitiesOn(scene: Scene, nodes: Iterable<number>): EntityData[] {
  const found: EntityData[] = [];
  for (const node of nodes) {
    for (const id of scene.idsAt(node)) {
      const entity = scene.get(id);
      if (entity) found.push(entity);
    }
  }
  return found;
}

/** What a side may know of an entity. Every property is named, so that a new one needs a decision here. */
export function redact(kind: Kind, entity: EntityData, side: string | null): EntityData {
  const own = side !== null && entity.side === side;
  const shown = Object.entries(entity.fields).filter(([name]) => {
    const visibility = kind.fields.get(name)?.visibility;
    return visibility === "public" || (own && visibility === "own");
  });
  return {
    id: entity.id,
    kind: entity.kind,
    at: entity.at,
    facing: entity.facing,
    side: entity.side,
    seat: own ? entity.seat : null,
    holder: entity.holder,
    points: own ? entity.points : 0,
    emote: entity.emote,
    vantage: own ? entity.vantage : null,
    route: null,
    fields: Object.fromEntries(shown),
    lostAt: null,
    intent: [],
  };
}

/** One look at the world, in the observer's own ids. */
export interface Glimpse {
  readonly covered: NodeSet;
  readonly seen: readonly EntityData[];
  /** Those that it saw being removed. */
  readonly destroyed: readonly string[];
  readonly time: number;
}

/** What a glimpse adds to, and takes from, what was known. */
export function learnings(
  rules: Rules,
  known: Scene,
  { covered, seen, destroyed, time }: Glimpse,
): Learning[] {
  const news = seen.filter((entity) => !sameEntity(entity, known.get(entity.id)));
  const result = news.map((entity): Learning => ({ type: "know", entity }));
  const seenIds = new Set(seen.map(({ id }) => id));
  const span = MEMORY_TURNS * rules.game.turns.ticksPerTurn;

  for (const id of known.ids) {
    const entity = known.get(id);
    if (!entity || seenIds.has(id)) continue;
    // An actor's last place is worth keeping though it is seen to be empty; a thing's is not.
    const stale = rules.kind(entity.kind).isActor
      ? time - (entity.lostAt ?? time) >= span
      : covered.has(entity.at);
    if (stale || destroyed.includes(id)) result.push({ type: "forget", id });
    else if (entity.lostAt === null)
      result.push({ type: "know", entity: { ...entity, lostAt: time, intent: [] } });
  }
  return result;
}

function sameEntity(a: EntityData, b: EntityData | undefined): boolean {
  return a === b || (a.at === b?.at && a.lostAt === b.lostAt && a.points === b.points && sameJson(a, b));
}
