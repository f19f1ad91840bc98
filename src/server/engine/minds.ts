import type { Controller } from "./controller.ts";
import type { Entity } from "./entity.ts";
import type { Furniture } from "./level.ts";
import { type Happenings, redact } from "./perception.ts";
import { compareIds } from "./scene.ts";
import type { Recording, Stage } from "./stage.ts";
import { Thinker, type ThinkerData } from "./thinker.ts";

/** Controls every actor that has a brain. */
export class Minds implements Controller {
  readonly #real: Stage;
  readonly #routes: Furniture["routes"];
  readonly #thinkers = new Map<string, Thinker>();

  constructor(real: Stage, routes: Furniture["routes"], thinkers: readonly ThinkerData[]) {
    this.#real = real;
    this.#routes = routes;
    for (const data of thinkers) this.#add(data);
  }

  of(id: string): Thinker | undefined {
    return this.#thinkers.get(id);
  }

  act(actor: Entity): Recording[] {
    return this.#thinkers.get(actor.id)?.act() ?? [];
  }

  /** Each brain takes in the tick and reacts. An actor that has just appeared gets its mind here. */
  sense(happenings: Happenings): void {
    for (const { id } of happenings.removed) this.#thinkers.delete(id);
    for (const body of this.#real.world.all()) {
      if (body.kind.brain && !this.#thinkers.has(body.id)) this.#add(this.#newborn(body));
      this.#thinkers.get(body.id)?.sense(happenings);
    }
  }

  toJSON(): ThinkerData[] {
    return [...this.#thinkers.values()]
      .map((thinker) => thinker.toJSON())
      .sort((a, b) => compareIds(a.id, b.id));
  }

  #add(data: ThinkerData): void {
    const body = this.#real.entity(data.id);
    const brain = body?.kind.brain;
    if (body && brain) this.#thinkers.set(data.id, new Thinker(this.#real, body, brain, data));
  }

  #newborn({ id, side }: Entity): ThinkerData {
    const { scene, rules, clock } = this.#real;
    const known = scene.all().filter(({ kind }) => rules.kind(kind).known);
    const memory = known.map((entity) => ({
      ...redact(rules.kind(entity.kind), entity, side),
      lostAt: clock.time,
    }));
    const route = scene.get(id)?.route;
    return { id, route: (route && this.#routes[route]) || [], memory, progress: null, errand: null };
  }
}
