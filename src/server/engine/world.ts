import type { Tone } from "../../../shared/protocol/marks.ts";
import type { NodeSet, Seeker, Terrain } from "../../../shared/space/index.ts";
import type { Entity } from "./entity.ts";
import type { Audience } from "./event.ts";
import { anything, type Kind, type Selector } from "./kind.ts";
import { newEntity } from "./level.ts";
import type { Stage } from "./stage.ts";

/** How much of a sound's range a closed door, or anything else opaque, takes away. */
const MUFFLING = 2;

interface Announcement {
  readonly type: string;
  /** `{name}` stands for `about`, or for "Someone" to a side that does not see it. */
  readonly text: string;
  /** Nobody, unless given. */
  readonly to?: Audience;
  readonly about?: Entity;
  /** By default, where `about` is. */
  readonly at?: number;
  readonly tone?: Tone;
}

interface Noise {
  readonly at: number;
  /** How far it carries, round corners. */
  readonly range: number;
  readonly type?: string;
  readonly text?: string;
}

/** What rules see and change. They cannot tell whether it is the real world, a draft or a memory. */
export class World {
  readonly #stage: Stage;

  constructor(stage: Stage) {
    this.#stage = stage;
  }

  get terrain(): Terrain {
    return this.#stage.rules.terrain;
  }

  /** Counts from 1. */
  get turn(): number {
    return this.#stage.clock.turn;
  }

  /** The nodes that cannot be seen through, walls aside. */
  get opaque(): NodeSet {
    return new Set(this.all().flatMap((entity) => (entity.kind.opaque(entity) ? [entity.at] : [])));
  }

  all(): Entity[];
  all<E extends Entity>(selector: Selector<E>): E[];
  all(selector: Selector = anything): Entity[] {
    return this.#select(this.#stage.scene.ids, selector);
  }

  at(node: number): Entity[];
  at<E extends Entity>(node: number, selector: Selector<E>): E[];
  at(node: number, selector: Selector = anything): Entity[] {
    return this.#select(this.#stage.scene.idsAt(node), selector);
  }

  find(id: string): Entity | undefined {
    return this.#stage.entity(id);
  }

  /** What an actor asks for paths: its kind's seeker or the level's, under the kind's cap on nodes. */
  seekerOf({ kind }: Entity): Seeker {
    const seeker = kind.seeker ?? this.#stage.rules.seeker;
    return {
      seek: (graph, from, to, options) =>
        seeker.seek(graph, from, to, { ...options, maxNodes: kind.searchNodes }),
    };
  }

  /** The nodes that a sound would reach, each with the distance it travels. */
  earshot(at: number, range: number): ReadonlyMap<number, number> {
    const mufflers = this.all().filter((entity) => entity.kind.opaque(entity) && entity.at !== at);
    return this.terrain.sound(at, range, new Map(mufflers.map((entity) => [entity.at, MUFFLING])));
  }

  give(holder: Entity, item: Entity): void {
    item.at = holder.at;
    this.#stage.update(item.id, { holder: holder.id });
  }

  drop(item: Entity): void {
    this.#stage.update(item.id, { holder: null });
  }

  spawn<E extends Entity>(kind: Kind<E>, at: number): E {
    const stage = this.#stage;
    stage.rules.checkNode(at);
    const data = newEntity(
      stage.rules.kind(kind.name),
      { kind: kind.name, at },
      stage.scene,
      stage.clock.time,
    );
    stage.write(data.id, data);
    const entity = stage.entity(data.id);
    if (entity && kind.has(entity)) return entity;
    throw new Error(`A "${kind.name}" could not be spawned.`);
  }

  /** What it held stays behind. */
  remove(entity: Entity): void {
    for (const item of entity.held()) this.drop(item);
    this.#stage.write(entity.id, undefined);
  }

  announce({ type, text, to = "nobody", about, at = about?.at, tone = "info" }: Announcement): void {
    this.#stage.emit({ type, text, tone, audience: to, about: about?.id ?? null, at: at ?? null });
  }

  /** Heard by those in range who can hear. A plan shows how far it would carry. */
  noise({ at, range, type = "noise", text = "You hear a noise." }: Noise): void {
    this.announce({ type, text, at, to: { earshot: range }, tone: "warning" });
  }

  #select(ids: readonly string[], selector: Selector): Entity[] {
    const selected: Entity[] = [];
    for (const id of ids) {
      const entity = this.#stage.entity(id);
      if (entity && selector.has(entity)) selected.push(entity);
    }
    return selected;
  }
}
