import type { Cue, Notice } from "../../../shared/protocol/frame.ts";
import { type AliasData, Aliases } from "./aliases.ts";
import type { Entity } from "./entity.ts";
import { earshotOf, type GameEvent } from "./event.ts";
import type { Gesture, Happenings } from "./happenings.ts";
import { noiseMark } from "./marking.ts";
import { gains, type Look, Lookout, losses, redact } from "./perception.ts";
import { Planner, type PlannerData } from "./planner.ts";
import { compareIds, type EntityData, type Pose } from "./scene.ts";
import { Stage } from "./stage.ts";
import { nextId, View, type ViewData, type ViewEvent } from "./view.ts";

export interface SideData {
  readonly name: string;
  readonly view: ViewData | undefined;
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
  readonly #lookout: Lookout;
  /** An entity that has not changed is the same record again, which makes it quick to tell that it has not. */
  readonly #translations = new WeakMap<EntityData, EntityData>();
  #pending: ViewEvent[] = [];

  constructor(real: Stage, data: SideData) {
    this.name = data.name;
    this.view = new View(data.view);
    this.viewStage = new Stage(real.rules, this.view.scene, real.clock);
    this.aliases = new Aliases(data.aliases);
    this.planner = new Planner(real.rules, this.view.scene, real.clock, data.planner);
    this.#real = real;
    this.#lookout = new Lookout(real);
  }

  /** Tells the side of the entities that its game declares known from the start. */
  brief(): void {
    const { world, clock } = this.#real;
    for (const entity of this.#translate(world.all().filter(({ kind }) => kind.known))) {
      this.#apply({ type: "know", entity: { ...entity, lostAt: clock.time } });
    }
  }

  observe(happenings: Happenings, intentOf: (worldId: string) => readonly Pose[]): Sighting[] {
    const { world, rules, clock } = this.#real;
    const own = world.all().filter((entity) => entity.side === this.name);
    const tracked = this.#tracked();
    const looks = new Map(own.map((body) => [body, this.#lookout.look(body, { tracked })]));
    const covered = new Set<number>();
    for (const each of looks.values()) for (const node of each.covered) covered.add(node);
    const found = new Set(
      [...looks.values()].flatMap((each) => [...each.found.values()].map(({ entity }) => entity)),
    );
    const seen = this.#translate([...found]).map((entity) => {
      const intent = intentOf(this.aliases.worldId(entity.id));
      return intent.length > 0 ? { ...entity, intent } : entity;
    });
    const sightings = this.#sightings(looks, seen);
    const destroyed = happenings.removed
      .filter(({ at, side }) => covered.has(at) || side === this.name)
      .flatMap(({ id }) => this.aliases.of(id) ?? []);
    const departed = destroyed.flatMap((id) => this.viewStage.entity(id) ?? []);

    const { sight } = this.view;
    if (sight.length !== covered.size || !sight.every((node) => covered.has(node))) {
      this.#apply({ type: "sight", nodes: [...covered].sort((a, b) => a - b) });
    }
    const glimpse = { covered, seen, destroyed, time: clock.time };
    const { scene } = this.view;
    for (const learning of [...gains(scene, glimpse), ...losses(rules, scene, glimpse)])
      this.#apply(learning);
    for (const gesture of happenings.gestures)
      this.#witness(gesture, (node) => covered.has(node) || sight.includes(node));
    for (const event of happenings.reaching(this.name, own, covered)) this.#tell(event, covered, departed);
    return sightings;
  }

  notify(notice: Omit<Notice, "id" | "turn">): void {
    const stamp = { id: nextId(this.view.log), turn: this.#real.clock.turn };
    this.#apply({ type: "notice", notice: { ...stamp, ...notice } });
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

  /** The others' actors that were in sight a moment ago, as the world has them. */
  #tracked(): Entity[] {
    const inSight = this.viewStage.world.all().filter((each) => each.kind.roams && !each.remembered);
    return inSight.flatMap(
      ({ id, side }) => (side !== this.name && this.#real.entity(this.aliases.worldId(id))) || [],
    );
  }

  #translate(entities: readonly Entity[]): EntityData[] {
    const truths = entities.flatMap(({ id }) => this.#real.scene.get(id) ?? []).sort(byPlace);
    // All are met first, as one may hold or name another.
    for (const truth of truths) this.aliases.meet(truth);
    return truths.map((truth) => this.#translations.get(truth) ?? this.#translationOf(truth));
  }

  #translationOf(truth: EntityData): EntityData {
    const { aliases } = this;
    const kind = this.#real.rules.kind(truth.kind);
    const known = redact(kind, truth, this.name);
    const references = Object.keys(known.fields).filter((name) => kind.fields.get(name)?.refers);
    const renamed = references.map((name) => [name, aliases.of(String(known.fields[name])) ?? null]);
    const fields = { ...known.fields, ...Object.fromEntries(renamed) };
    const translation = {
      ...known,
      id: aliases.meet(truth),
      holder: aliases.of(truth.holder) ?? null,
      fields,
    };
    // A reference may be to an entity that the side has yet to meet.
    if (references.length === 0) this.#translations.set(truth, translation);
    return translation;
  }

  #sightings(looks: ReadonlyMap<Entity, Look>, seen: readonly EntityData[]): Sighting[] {
    const strangers = seen.filter(
      ({ id, kind, side }) =>
        this.#real.rules.kind(kind).isActor && side !== this.name && !this.view.scene.get(id),
    );
    return [...looks].flatMap(([body, { found }]) => {
      const enemy = strangers.find(({ id }) => found.has(this.aliases.worldId(id)));
      const actor = this.aliases.of(body.id);
      return enemy && actor ? [{ actor, enemy: enemy.id }] : [];
    });
  }

  /** Passes an event on, without the entity or the place unless the side perceived them. */
  #tell(event: GameEvent, covered: ReadonlySet<number>, departed: readonly Entity[]): void {
    const heard = earshotOf(event) !== undefined;
    const ring = noiseMark(event);
    if (ring) this.#cue({ by: null, event: event.type, mark: ring });
    if (heard && event.cause === this.name) return;
    const alias = this.aliases.of(event.about);
    const known = alias === undefined ? undefined : this.viewStage.entity(alias);
    const about = known && !known.remembered ? known : departed.find(({ id }) => id === alias);
    this.notify({
      type: event.type,
      text: event.text.replaceAll("{name}", about?.name ?? "Someone"),
      tone: event.tone,
      about: about?.id ?? null,
      at: event.at !== null && (heard || covered.has(event.at)) ? event.at : null,
    });
  }

  #witness({ actor, arc }: Gesture, sees: (node: number) => boolean): void {
    const by = this.aliases.of(actor);
    const inSight = by !== undefined && this.view.scene.get(by)?.lostAt === null;
    if (inSight && sees(arc.from) && sees(arc.to)) this.#cue({ by, event: null, mark: arc });
  }

  #cue(cue: Omit<Cue, "id">): void {
    this.#apply({ type: "cue", cue: { id: nextId(this.view.cues), ...cue } });
  }

  #apply(event: ViewEvent): void {
    this.view.apply(event);
    this.#pending.push(event);
    this.planner.viewChanged();
  }
}
