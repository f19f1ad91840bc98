/** From the world to what an observer knows of it. Sides and brains perceive by the same rules. */
import { sameJson } from "../../../shared/protocol/json.ts";
import type { Sense } from "./brain.ts";
import type { Entity } from "./entity.ts";
import type { Kind } from "./kind.ts";
import type { Rules } from "./rules.ts";
import type { EntityData, Scene } from "./scene.ts";
import type { Stage } from "./stage.ts";
import type { Learning } from "./view.ts";

/** An actor that has been out of sight for this many turns is forgotten. */
const MEMORY_TURNS = 3;

export interface Find {
  readonly entity: Entity;
  readonly sense: string;
  readonly strength: number;
}

/** What one actor's senses make of one moment. */
export interface Look {
  /** The nodes of which it can tell what is there and what is not. */
  readonly covered: Set<number>;
  /** By id. Where several senses find an entity, the strongest counts. */
  readonly found: Map<string, Find>;
  /** For each trigger, the actors that it finds. */
  readonly triggered: Find[];
}

interface Past {
  /** The actors that the observer had hold of a moment ago. */
  readonly tracked?: readonly Entity[];
  /** Who has stepped on which node since. A trigger catches even those too quick to be seen there. */
  readonly trodden?: ReadonlyMap<number, readonly string[]>;
}

/** Looks for one observer. On most ticks of a turn all is still, and the last looks stand. */
export class Lookout {
  readonly #stage: Stage;
  readonly #looks = new Map<Entity, Look>();
  #moment = "";

  constructor(stage: Stage) {
    this.#stage = stage;
  }

  look(body: Entity, past: Past): Look {
    const { scene, clock } = this.#stage;
    const moment = `${clock.turn} ${scene.edits}`;
    if (moment !== this.#moment) this.#looks.clear();
    this.#moment = moment;
    const result = this.#looks.get(body) ?? look(this.#stage, body, past);
    // What a trigger caught in passing is gone by the next look.
    if (result.triggered.length === 0) this.#looks.set(body, result);
    return result;
  }
}

export function look(stage: Stage, body: Entity, past: Past = {}): Look {
  const result: Look = { covered: new Set([body.at]), found: new Map(), triggered: [] };
  for (const sense of body.suffers("stunned") ? [] : body.kind.senses) {
    try {
      search(stage, body, sense, past, result);
    } catch (error) {
      stage.rules.onFault(error);
    }
  }
  for (const entity of body.suffers("stunned") ? [body, ...body.held()] : stage.world.at(body.at)) {
    result.found.set(entity.id, { entity, sense: "touch", strength: 1 });
  }
  return result;
}

function search(
  stage: Stage,
  body: Entity,
  sense: Sense,
  { tracked = [], trodden }: Past,
  result: Look,
): void {
  const { world, scene } = stage;
  for (const node of sense.covers?.(body, world) ?? []) {
    if (!sense.tags) result.covered.add(node);
    const present = scene.idsAt(node);
    for (const id of sense.triggers ? new Set([...present, ...(trodden?.get(node) ?? [])]) : present) {
      const other = stage.entity(id);
      // What is carried is as hard to find as its carrier.
      if (other && other !== body)
        note(result, sense, other, sense.strength?.(body, other.holder ?? other, world) ?? 1);
    }
  }
  for (const other of tracked) {
    if (result.found.has(other.id) || !sense.retains?.(body, other, world)) continue;
    for (const each of [other, ...other.held()]) note(result, sense, each, Number.EPSILON);
  }
}

function note({ found, triggered }: Look, sense: Sense, entity: Entity, strength: number): void {
  if (strength <= 0 || sense.tags?.every((tag) => !entity.aspect(tag))) return;
  const find = { entity, sense: sense.name, strength };
  if (sense.triggers && entity.kind.roams) triggered.push(find);
  if (strength > (found.get(entity.id)?.strength ?? 0)) found.set(entity.id, find);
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
    altitude: entity.altitude,
    stance: entity.stance,
    effects: entity.effects,
    side: entity.side,
    seat: own ? entity.seat : null,
    controller: own ? entity.controller : null,
    holder: entity.holder,
    points: own ? entity.points : 0,
    emote: entity.emote,
    vantage: own ? entity.vantage : null,
    route: null,
    fields: Object.fromEntries(shown),
    lostAt: null,
    intent: [],
    sense: null,
    awareness: 0,
  };
}

/** One look at the world, in the observer's own ids. */
export interface Glimpse {
  readonly covered: ReadonlySet<number>;
  readonly seen: readonly EntityData[];
  /** Those that it saw being removed. */
  readonly destroyed: readonly string[];
  readonly time: number;
}

/** What a glimpse takes from what was known: what it shows to be gone, what it has lost, and what has faded. */
export function losses(rules: Rules, known: Scene, { covered, seen, destroyed, time }: Glimpse): Learning[] {
  const unseen = new Set([...known.ownIds, ...destroyed]);
  for (const node of covered) for (const id of known.idsAt(node)) unseen.add(id);
  for (const { id } of seen) unseen.delete(id);
  const span = MEMORY_TURNS * rules.game.turns.ticksPerTurn;

  const result: Learning[] = [];
  for (const id of unseen) {
    const entity = known.get(id);
    if (!entity) continue;
    // An actor's last place is worth keeping though it is seen to be empty; a thing's is not.
    const roams = rules.kind(entity.kind).roams || entity.holder !== null;
    const stale = roams ? time - (entity.lostAt ?? time) >= span : covered.has(entity.at);
    if (stale || destroyed.includes(id)) result.push({ type: "forget", id });
    else if (entity.lostAt === null)
      result.push({ type: "know", entity: { ...entity, lostAt: time, intent: [] } });
  }
  return result;
}

/** What a glimpse adds to what was known. */
export function gains(known: Scene, { seen }: Glimpse): Learning[] {
  return seen.flatMap((entity) => (sameJson(entity, known.get(entity.id)) ? [] : [{ type: "know", entity }]));
}
