import type { Notice } from "../../../shared/protocol/frame.ts";
import { sameJson } from "../../../shared/protocol/json.ts";
import type { Mark } from "../../../shared/protocol/marks.ts";
import { type AliasData, Aliases } from "./aliases.ts";
import type { Entity } from "./entity.ts";
import { earshotOf, type GameEvent } from "./event.ts";
import { coverage, entitiesOn, type Happenings, learnings, redact } from "./perception.ts";
import { Planner, type PlannerData } from "./planner.ts";
import { compareIds, type EntityData } from "./scene.ts";
import { Stage } from "./stage.ts";
import { View, type ViewData, type ViewEvent } from "./view.ts";

export interface SideData {
  readonly name: string;
  readonly view?: ViewData;
  readonly aliases: AliasData;
  readonly planner: PlannerData;
}

/** An own actor, by alias, who has just come upon an enemy that the side did not know of. */
export interface Sighting {
  readonly actor: string;
  readonly enemy: string;
}

/** By what can be seen, so that the order tells nothing of ids in the world. */
const byPlace = (a: EntityData, b: EntityData): number => a.at - b.at || compareIds(a.kind, b.kind);

/** The wall between the world and one side. All that the side ever learns passes through `observe`. */
export class Side {
  readonly name: string;
  readonly view: View;
  /** The view, for rules to read. */
  readonly viewStage: Stage;
  readonly aliases: Aliases;
  readonly planner: Planner;
  readonly #real: Stage;
  #pending: ViewEvent[] = [];

  constructor(real: Stage, data: SideData) {
    this.name = data.name;
    this.view = new View(data.view);
    this.viewStage = new Stage(real.rules, this.view.scene, real.clock);
    this.aliases = new Aliases(data.aliases);
    this.planner = new Planner(real.rules, this.view.scene, real.clock, data.planner);
    this.#real = real;
  }

  /** Tells the side of the entities that its game declares known from the start. */
  brief(): void {
    const { scene, rules, clock } = this.#real;
    const known = scene.all().filter(({ kind }) => rules.kind(kind).known);
    for (const entity of this.#translate(known))
      this.#apply({ type: "know", entity: { ...entity, lostAt: clock.time } });
  }

  observe(happenings: Happenings, intentOf: (worldId: string) => readonly Mark[]): Sighting[] {
    const { world, scene, rules, clock } = this.#real;
    const own = world.all().filter((entity) => entity.side === this.name);
    const looks = own.map((body) => ({ body, nodes: coverage(body, world) }));
    const covered = new Set(looks.flatMap(({ nodes }) => [...nodes]));
    const seen = this.#translate(entitiesOn(scene, covered)).map((entity) => ({
      ...entity,
      intent: intentOf(this.aliases.worldId(entity.id)),
    }));
    const sightings = this.#sightings(looks, seen);
    const destroyed = happenings.removed
      .filter(({ at, side }) => covered.has(at) || side === this.name)
      .flatMap(({ id }) => this.aliases.of(id) ?? []);

    const sight = [...covered].sort((a, b) => a - b);
    if (!sameJson(sight, this.view.sight)) this.#apply({ type: "sight", nodes: sight });
    const notices = happenings.reaching(this.name, own, covered);
    const wasInSight = destroyed.flatMap((id) => this.viewStage.entity(id) ?? []);
    for (const learning of learnings(rules, this.view.scene, {
      covered,
      seen,
      destroyed,
      time: clock.time,
    })) {
      this.#apply(learning);
    }
    for (const event of notices) this.#tell(event, covered, wasInSight);
    return sightings;
  }

  notify(notice: Omit<Notice, "id" | "turn">): void {
    this.#apply({
      type: "notice",
      notice: { id: this.view.nextNoticeId, turn: this.#real.clock.turn, ...notice },
    });
  }

  /** Closes a tick, and returns its events. A tick that changed nothing here is not counted. */
  flush(): ViewEvent[] {
    if (this.#pending.length > 0) this.#apply({ type: "tick" });
    const events = this.#pending;
    this.#pending = [];
    return events;
  }

  toJSON(): SideData {
    const { name, view, aliases, planner } = this;
    return { name, view: view.toJSON(), aliases: aliases.toJSON(), planner: planner.toJSON() };
  }

  #translate(entities: readonly EntityData[]): EntityData[] {
    const met = entities.toSorted(byPlace).map((entity) => ({ entity, id: this.aliases.meet(entity) }));
    return met.map(({ entity, id }) => ({
      ...redact(this.#real.rules.kind(entity.kind), entity, this.name),
      id,
      holder: this.aliases.of(entity.holder) ?? null,
    }));
  }

  #sightings(
    looks: readonly { body: Entity; nodes: Set<number> }[],
    seen: readonly EntityData[],
  ): Sighting[] {
    const strangers = seen.filter(
      ({ id, kind, side }) =>
        this.#real.rules.kind(kind).isActor && side !== this.name && !this.view.scene.get(id),
    );
    return looks.flatMap(({ body, nodes }) => {
      const enemy = strangers.find(({ at }) => nodes.has(at));
      const actor = this.aliases.of(body.id);
      return enemy && actor ? [{ actor, enemy: enemy.id }] : [];
    });
  }

  /** Passes an event on, without the entity or the place unless the side perceived them. */
  #tell(event: GameEvent, covered: ReadonlySet<number>, destroyed: readonly Entity[]): void {
    const heard = earshotOf(event) !== undefined;
    if (heard && event.cause === this.name) return;
    const alias = this.aliases.of(event.about);
    const known = alias === undefined ? undefined : this.viewStage.entity(alias);
    const about = known && !known.remembered ? known : destroyed.find(({ id }) => id === alias);
    this.notify({
      type: event.type,
      text: event.text.replaceAll("{name}", about?.name ?? "Someone"),
      tone: event.tone,
      about: about?.id ?? null,
      at: event.at !== null && (heard || covered.has(event.at)) ? event.at : null,
    });
  }

  #apply(event: ViewEvent): void {
    this.view.apply(event);
    this.#pending.push(event);
    this.planner.viewChanged();
  }
}
