import { OFF_BOARD } from "../../../../shared/protocol/frame.ts";
import { stepCost } from "../../../../shared/space/graph.ts";
import { isBarred, linksFrom } from "../../../../shared/space/index.ts";
import { cellsTouching } from "../../../../shared/space/vicinity.ts";
import type { TakenStep } from "../commands/step-runner.ts";
import { applyIntent } from "../perception/intents.ts";
import { noticeMark } from "../perception/marks.ts";
import { coveredBy, Look, mayFind, type Past, Sought } from "../perception/senses.ts";
import { TickEvents } from "../perception/tick-events.ts";
import { type Acting, isActing } from "../turns/acting.ts";
import { type AnnouncedEvent, earshotOf } from "../world/announcement.ts";
import type { ChangeSet } from "../world/change-set.ts";
import type { Entity } from "../world/entity.ts";
import type { IntentStep } from "../world/entity-data.ts";
import type { ImaginedState } from "../world/imagined-state.ts";
import type { CommandMarks } from "./command-marks.ts";

/** The other sides' actors in a rehearsal. They do what they have shown, and whatever they would notice is marked. */
export class Watchers {
  readonly #state: ImaginedState;
  readonly #side: string;
  readonly #marksOf: (actor: Entity) => CommandMarks;
  /** A camera that is out of sight is still where it was. */
  readonly #enemies: readonly Entity[];
  /** By actor, for as long as it keeps to it. */
  readonly #intents = new Map<Entity, readonly IntentStep[]>();
  /** By actor, how many ticks it has had. */
  readonly #ticks = new Map<Entity, number>();
  /** By id, the others and the things that the plan has changed. Here and below, with the command that did it. */
  readonly #changed = new Map<string, CommandMarks>();
  /** The nodes from which it has taken something, or whose ground it has changed. */
  readonly #vacated = new Map<number, CommandMarks>();
  /** The nodes on which something that it has changed would have barred the way. */
  readonly #disrupted = new Map<number, CommandMarks>();
  /** The nodes whose ground it has changed. */
  readonly #reshaped = new Map<number, CommandMarks>();
  readonly #events = new Map<AnnouncedEvent, CommandMarks>();

  /** `marksOf` gives where to mark what befalls one of the side's actors just now. */
  constructor(state: ImaginedState, side: string, marksOf: (actor: Entity) => CommandMarks) {
    this.#state = state;
    this.#side = side;
    this.#marksOf = marksOf;
    this.#enemies = state.handles.actors.filter(
      (other) => other.side !== side && !other.isOffBoard && !(other.remembered && other.kind.roams),
    );
    for (const { id, intent } of state.store.all()) {
      const actor = intent.length > 0 ? state.handles.get(id) : undefined;
      if (actor) this.#intents.set(actor, intent);
    }
  }

  get areAbsent(): boolean {
    return this.#enemies.length === 0 && this.#intents.size === 0;
  }

  /** To be called for each step of the plan. */
  noteStep({ changeSets }: TakenStep, marks: CommandMarks): void {
    for (const { changes, events, cells = [] } of changeSets) {
      for (const [node] of cells) {
        this.#vacated.set(node, marks);
        this.#reshaped.set(node, marks);
      }
      for (const event of events) this.#events.set(event, marks);
      for (const { id, before, after } of changes) {
        const entity = this.#state.handles.get(id);
        if (entity) this.#intents.delete(entity);
        if (entity && this.#isOwnActor(entity)) continue;
        this.#changed.set(id, marks);
        if (!before || before.at === OFF_BOARD) continue;
        if (this.#state.handles.supposing(before).blocks)
          for (const { at } of [before, ...before.intent]) this.#disrupted.set(at, marks);
        if (before.holder === null && (before.at !== after?.at || after.holder !== null))
          this.#vacated.set(before.at, marks);
      }
    }
  }

  /** Those who have the tick take the steps that they have shown. */
  step(acted: Acting): ChangeSet[] {
    const done: ChangeSet[] = [];
    for (const [actor, intent] of this.#intents) {
      if (!isActing(acted, actor)) continue;
      const tick = this.#ticks.get(actor) ?? 0;
      this.#ticks.set(actor, tick + 1);
      const step = intent.find((each) => each.tick === tick);
      if (!step || !this.#state.store.get(actor.id)) continue;
      if (this.#isCutOff(actor, step)) {
        this.#intents.delete(actor);
        continue;
      }
      const obstacle = this.#obstacleTo(actor, step);
      if (!obstacle) {
        done.push(applyIntent(this.#state, actor, step));
        continue;
      }
      this.#intents.delete(actor);
      this.#warn(actor, obstacle);
    }
    for (const actor of this.#intents.keys()) this.#checkNeighbours(actor);
    return done;
  }

  /** Marks what each perceives of the side's actors and, if it has a brain to mind them, of their doings. */
  perceive(changeSets: readonly ChangeSet[]): void {
    if (this.#enemies.length === 0) return;
    const state = this.#state;
    const tickEvents = new TickEvents(state, changeSets);
    const actors = state.handles.actors.filter(({ side, isOffBoard }) => side === this.#side && !isOffBoard);
    const things = state.handles
      .of(this.#changed.keys())
      .filter(({ holder, isOffBoard }) => !holder && !isOffBoard);
    const own = new Sought(actors);
    const ownAndChanged = things.length > 0 ? new Sought([...actors, ...things]) : own;
    const hasEvents = changeSets.some(({ events }) => events.length > 0);
    for (const watcher of this.#enemies) {
      const record = state.store.get(watcher.id);
      if (!record) continue;
      const tracks = record.intent[0]?.tracks;
      const past = { trodden: tickEvents.trodden, tracked: tracks ? state.handles.of(tracks) : [] };
      this.#lookFor(watcher, past, watcher.kind.brain ? ownAndChanged : own);
      if (hasEvents || this.#vacated.size > 0) this.#witness(watcher, tickEvents);
    }
  }

  #lookFor(watcher: Entity, past: Past, sought: Sought): void {
    if (!mayFind(this.#state, watcher, past, sought)) return;
    for (const { entity, at } of new Look(this.#state, watcher, past, sought).found.values())
      if (entity !== watcher || !watcher.suffers("stunned")) this.#warn(watcher, entity, at);
  }

  /** Its steps were worked out with those beside it, and it may have waited for one or gone round. */
  #checkNeighbours(actor: Entity): void {
    const { graph } = this.#state.terrain;
    for (const [node, marks] of actor.kind.roams ? this.#disrupted : []) {
      if (node === actor.at || linksFrom(graph, actor.at).has(node)) this.#mayNotice(actor, node, marks);
    }
  }

  #witness(watcher: Entity, tickEvents: TickEvents): void {
    const covered = coveredBy(this.#state, watcher);
    const isMindful = watcher.kind.brain !== undefined && !watcher.suffers("stunned");
    for (const [node, marks] of isMindful ? this.#vacated : [])
      if (covered.has(node)) this.#mayNotice(watcher, node, marks);
    for (const event of tickEvents.reaching(watcher.side, [watcher], covered)) {
      if (!isMindful && earshotOf(event) === undefined) continue;
      this.#events
        .get(event)
        ?.addRisk(event.audience === "witnesses" ? "sight" : "hearing", event.at ?? watcher.at);
    }
  }

  /** Whether the plan has changed the ground that an actor is to step on, or past. It then takes another way. */
  #isCutOff(actor: Entity, { at }: IntentStep): boolean {
    if (this.#reshaped.size === 0 || at === actor.at) return false;
    const graph = this.#state.world.graphOf(actor);
    const near = stepCost(graph, actor.at, at) === Infinity ? cellsTouching(graph, actor.at) : [];
    const cause = [at, ...near].find((node) => this.#reshaped.has(node));
    const marks = this.#reshaped.get(cause ?? OFF_BOARD);
    if (marks && cause !== undefined) this.#mayNotice(actor, cause, marks);
    return marks !== undefined;
  }

  /** What of the side's would keep an actor from a step that it has shown. */
  #obstacleTo(actor: Entity, { at, edits = [] }: IntentStep): Entity | undefined {
    const { world, handles } = this.#state;
    const { graph } = world.terrain;
    const isOurs = (other: Entity): boolean =>
      other !== actor && (other.controller === "seat" || this.#changed.has(other.id));
    const handled = handles.of(edits.map(([id]) => id)).filter((thing) => thing !== actor);
    const meddler = handled.flatMap((thing) => world.at(thing.at)).find(isOurs);
    const blockers = world.nodesWith((other) => other.blocks && other !== actor);
    if (meddler || at === actor.at || !isBarred(graph, actor.at, at, blockers)) return meddler;
    // On the node itself, or else beside a diagonal step.
    const near = blockers.has(at) ? world.at(at) : handles.all.filter((other) => other.isNextTo(actor));
    return near.find((other) => other.blocks && isOurs(other));
  }

  #warn(watcher: Entity, entity: Entity, at = entity.at): void {
    const cause = this.#changed.get(entity.id);
    if (this.#isOwnActor(entity)) this.#marksOf(entity).addRisk("sight", at);
    else if (cause && !entity.holder) this.#mayNotice(watcher, at, cause);
  }

  #mayNotice(watcher: Entity, at: number, marks: CommandMarks): void {
    marks.addRisk("sight", at);
    marks.addLabel(noticeMark(watcher, at, "may"));
  }

  #isOwnActor({ kind, side }: Entity): boolean {
    return kind.isActor && side === this.#side;
  }
}
