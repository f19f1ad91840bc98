import { sameJson } from "../../../../shared/json.ts";
import type { Entity } from "../world/entity.ts";
import type { EntityData } from "../world/entity-data.ts";
import { offBoardKnownTo } from "../world/off-board.ts";
import type { WorldState } from "../world/world-state.ts";
import { Coverage } from "./coverage.ts";
import { isSameList, LookDependencies } from "./look-dependencies.ts";
import { Look, type Past } from "./senses.ts";
import type { Translator } from "./translator.ts";
import type { View } from "./view.ts";

/** An own actor, by alias, who has just come upon an enemy that the side did not know of. */
export interface Sighting {
  readonly actor: string;
  readonly enemy: string;
}

interface Observer {
  readonly look: Look;
  readonly dependencies: LookDependencies;
}

/** What all the entities of one side perceive. Each looks again only when something that it depends on has changed. */
export class SideSenses {
  /** The side's entities, as the world has them. */
  own: readonly Entity[] = [];
  covered = new Coverage([]);
  /** By the side's ids. */
  seen: ReadonlyMap<string, EntityData> = new Map();
  readonly #real: WorldState;
  readonly #side: string;
  readonly #view: View;
  readonly #translator: Translator;
  #observers: readonly Observer[] = [];
  #offBoard: readonly EntityData[] = [];
  /** How many edits the world had seen at the last update. */
  #edits = -1;

  constructor(real: WorldState, side: string, view: View, translator: Translator) {
    this.#real = real;
    this.#side = side;
    this.#view = view;
    this.#translator = translator;
  }

  /** Whether anything may be other than it was. It tells the view which nodes are in sight. */
  update(): boolean {
    const real = this.#real;
    const changed = real.rules.isPlain ? undefined : real.store.changedSince(this.#edits);
    this.#edits = real.store.edits;
    if (changed?.length !== 0) this.own = real.handles.all.filter(({ side }) => side === this.#side);
    const before = this.#observers;
    const past = { tracked: this.#tracked() };
    const observers = this.own.map((body, index) => {
      const known = before[index];
      return known?.look.body === body && known.dependencies.holds(past)
        ? known
        : observerOf(real, body, past);
    });
    const offBoard = changed?.length === 0 ? this.#offBoard : offBoardKnownTo(real, this.#side);
    const isSame = isSameList(observers, before) && isSameList(offBoard, this.#offBoard);
    if (isSame && changed?.every(({ side }) => side !== this.#side)) return false;
    this.#observers = observers;
    this.#offBoard = offBoard;
    this.#cover(new Coverage(observers.flatMap(({ look }) => look.covered.areas)));
    const found = new Set(offBoard.map(({ id }) => id));
    for (const { look } of observers) for (const id of look.found.keys()) found.add(id);
    const seen = new Map<string, EntityData>();
    for (const entity of this.#translator.meet(real.store.records(found))) seen.set(entity.id, entity);
    this.seen = seen;
    return true;
  }

  /** Lets go of the looks, which the next update then takes again. */
  reset(): void {
    this.#observers = [];
    this.#edits = -1;
  }

  /** To be asked before the view learns of what was seen. */
  sightings(): Sighting[] {
    const { aliases } = this.#translator;
    const strangers = [...this.seen.values()].filter(
      ({ id, kind, side }) =>
        side !== this.#side && !this.#view.store.get(id) && this.#real.rules.kind(kind).isActor,
    );
    if (strangers.length === 0) return [];
    return this.#observers.flatMap(({ look: { body, found } }) => {
      const enemy = strangers.find(({ id }) => found.has(aliases.worldId(id)));
      const actor = aliases.of(body.id);
      return enemy && actor ? [{ actor, enemy: enemy.id }] : [];
    });
  }

  #cover(covered: Coverage): void {
    if (covered.isSame(this.covered) && covered.areas.length > 0) return;
    this.covered = covered;
    const nodes = covered.toSorted();
    if (!sameJson(nodes, this.#view.sight)) this.#view.apply({ type: "sight", nodes });
  }

  /** The others' actors that were in sight a moment ago, as the world has them. */
  #tracked(): Entity[] {
    const { handles, rules } = this.#real;
    const inSight = this.#view.store
      .all()
      .filter(({ kind, lostAt, side }) => lostAt === null && side !== this.#side && rules.kind(kind).roams);
    return handles.of(inSight.map(({ id }) => this.#translator.aliases.worldId(id)));
  }
}

function observerOf(real: WorldState, body: Entity, past: Past): Observer {
  const look = new Look(real, body, past);
  return { look, dependencies: new LookDependencies(real, look) };
}
