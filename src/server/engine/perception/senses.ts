/** From the world to what an observer knows of it. Sides and brains perceive by the same rules. */
import type { NodeSet } from "../../../../shared/space/index.ts";
import { boundOf, coverOf, NOWHERE, type Sense } from "../definition/sense.ts";
import type { Entity } from "../world/entity.ts";
import type { WorldState } from "../world/world-state.ts";
import { Coverage } from "./coverage.ts";

export interface Detection {
  readonly entity: Entity;
  readonly sense: string;
  readonly strength: number;
  /** Where it was found. A trigger may have caught it in passing. */
  readonly at: number;
}

export interface Past {
  /** The actors that the observer had hold of a moment ago. */
  readonly tracked: readonly Entity[];
  /** Who has stepped on which node since. A trigger catches even those too quick to be seen there. */
  readonly trodden?: ReadonlyMap<number, readonly string[]> | undefined;
}

const NO_PAST: Past = { tracked: [] };

/** A few entities to look for, at one moment. They need not be in the world any more. */
export class Sought {
  readonly nodes: readonly number[];
  readonly #entities: readonly Entity[];

  constructor(entities: readonly Entity[]) {
    this.nodes = entities.map(({ at }) => at);
    this.#entities = entities;
  }

  on(area: NodeSet): Entity[] {
    return this.#entities.filter((_, index) => area.has(this.nodes[index] ?? -1));
  }
}

/** What one actor's senses make of one moment. */
export class Look {
  readonly body: Entity;
  /** By id. Where several senses find an entity, the strongest counts. */
  readonly found = new Map<string, Detection>();
  /** For each trigger, the actors that it finds. */
  readonly triggered: Detection[] = [];
  /** Those whom a sense weighed up, whether it found them or not. */
  readonly considered: Entity[] = [];
  /** The nodes that each sense searched, in the order of the senses. */
  readonly searched: ReadonlySet<number>[];
  readonly past: Past;
  readonly #state: WorldState;

  /** Given `among`, it looks for those only. */
  constructor(state: WorldState, body: Entity, past: Past = NO_PAST, among?: Sought) {
    this.body = body;
    this.past = past;
    this.#state = state;
    const senses = sensesOf(body);
    this.searched = senses.map(() => NOWHERE);
    for (let index = 0, sense = senses[0]; sense; sense = senses[++index]) {
      if (!searches(sense)) continue;
      try {
        if (among && !mayCover(state, body, sense, among)) this.#search(sense, NOWHERE, []);
        else this.searched[index] = this.#searchArea(sense, among);
      } catch (error) {
        // A sense that throws finds nothing more.
        state.rules.onFault(error);
      }
    }
    if (body.isOffBoard) return;
    const { at } = body;
    for (const entity of among?.on({ has: (node) => node === at }) ?? state.world.at(at)) this.#touch(entity);
  }

  get covered(): Coverage {
    return coverageOf(this.body, this.searched);
  }

  #searchArea(sense: Sense, among: Sought | undefined): ReadonlySet<number> {
    const { handles, store, world } = this.#state;
    const nodes = coverOf(sense, this.body, world);
    this.#search(sense, nodes, among?.on(nodes) ?? handles.of(store.idsWithin(nodes)));
    return nodes;
  }

  #search(sense: Sense, nodes: ReadonlySet<number>, present: readonly Entity[]): void {
    const { handles, world } = this.#state;
    const { trodden, tracked } = this.past;
    for (const other of present) this.#consider(sense, other, other.at);
    if (sense.triggers && trodden?.size) {
      const considered = new Set(present);
      for (const node of nodes) {
        for (const other of handles.of(trodden.get(node) ?? [])) {
          if (!considered.has(other)) this.#consider(sense, other, node);
          considered.add(other);
        }
      }
    }
    for (const other of tracked) {
      if (other.isOffBoard || this.found.has(other.id) || !sense.retains?.(this.body, other, world)) continue;
      for (const each of [other, ...other.held()]) {
        this.considered.push(each);
        if (isFor(sense, each)) this.#note(sense, each, each.at, Number.EPSILON);
      }
    }
  }

  #consider(sense: Sense, other: Entity, at: number): void {
    if (other === this.body || other.isOffBoard) return;
    this.considered.push(other);
    if (!isFor(sense, other)) return;
    // What is carried is as hard to find as its carrier. That of a thing which was just removed may since have left the board.
    const carrier = other.holder?.isOffBoard === false ? other.holder : other;
    this.#note(sense, other, at, sense.strength?.(this.body, carrier, this.#state.world) ?? 1);
  }

  #note(sense: Sense, entity: Entity, at: number, strength: number): void {
    if (strength <= 0) return;
    const detection = { entity, sense: sense.name, strength, at };
    if (sense.triggers && entity.kind.roams) this.triggered.push(detection);
    if (strength > (this.found.get(entity.id)?.strength ?? 0)) this.found.set(entity.id, detection);
  }

  /** An actor feels what shares its node, but not what passes overhead. A stunned one feels itself and what it holds. */
  #touch(entity: Entity): void {
    const { body } = this;
    const carrier = entity.holder ?? entity;
    if (entity !== body) this.considered.push(entity);
    const isFelt =
      entity === body ||
      carrier === body ||
      !(body.suffers("stunned") || carrier.altitude > body.altitude + body.height);
    if (isFelt) this.found.set(entity.id, { entity, sense: "touch", strength: 1, at: body.at });
  }
}

/** By range and cone alone: false only if a look for these would find nothing. */
export function mayFind(state: WorldState, body: Entity, { tracked }: Past, among: Sought): boolean {
  if (tracked.length > 0 || among.nodes.includes(body.at)) return true;
  return sensesOf(body).some((sense) => searches(sense) && mayCover(state, body, sense, among));
}

/** A trigger also catches those who are elsewhere by now. */
function mayCover({ world, rules }: WorldState, body: Entity, sense: Sense, { nodes }: Sought): boolean {
  return rules.isPlain || sense.triggers === true || boundOf(sense)?.(body, nodes, world) !== false;
}

/** The nodes of which an actor can tell what is there. */
export function coveredBy({ world, rules }: WorldState, body: Entity): Coverage {
  const searched = sensesOf(body).map((sense) => {
    try {
      return coverOf(sense, body, world);
    } catch (error) {
      rules.onFault(error);
      return NOWHERE;
    }
  });
  return coverageOf(body, searched);
}

/** A stunned actor has none, and nor has a piece that is off the board. */
export function sensesOf(body: Entity): readonly Sense[] {
  return body.suffers("stunned") || (body.isOffBoard && !body.kind.per) ? [] : body.kind.senses;
}

/** Whether it finds entities, as hearing does not. */
export function searches({ covers, retains }: Sense): boolean {
  return covers !== undefined || retains !== undefined;
}

function coverageOf(body: Entity, searched: readonly ReadonlySet<number>[]): Coverage {
  const senses = sensesOf(body);
  const areas = searched.filter((nodes, index) => nodes.size > 0 && !senses[index]?.tags);
  return new Coverage(body.isOffBoard || areas[0]?.has(body.at) ? areas : [...areas, new Set([body.at])]);
}

function isFor({ tags }: Sense, entity: Entity): boolean {
  return !tags || tags.some((tag) => entity.aspect(tag));
}
