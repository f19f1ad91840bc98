import { sameJson } from "../../../../shared/json.ts";
import type { NodeSet } from "../../../../shared/space/index.ts";
import type { GroundMap } from "../../../../shared/space/terrain/ground-map.ts";
import type { Percept } from "../definition/brain.ts";
import type { Selector } from "../definition/selector.ts";
import { NOWHERE } from "../definition/sense.ts";
import type { Coverage } from "../perception/coverage.ts";
import { groundRevealedBy, learnt } from "../perception/exploring.ts";
import { losses, nextForgetting, seenToGo } from "../perception/forgetting.ts";
import { isSameList, LookDependencies } from "../perception/look-dependencies.ts";
import { redact } from "../perception/redact.ts";
import { type Detection, Look } from "../perception/senses.ts";
import type { TickEvents } from "../perception/tick-events.ts";
import { applyUpdate } from "../perception/view.ts";
import { isActing } from "../turns/acting.ts";
import { roundPoints } from "../turns/budget.ts";
import { type AnnouncedEvent, addresseeOf, earshotOf, isReveal } from "../world/announcement.ts";
import type { Entity } from "../world/entity.ts";
import { amended, type EntityData, isAlike } from "../world/entity-data.ts";
import { EntityStore, type EntityStoreData } from "../world/entity-store.ts";
import { dataOfGround, type GroundData, wholeGround } from "../world/ground.ts";
import { ImaginedState } from "../world/imagined-state.ts";
import { offBoardKnownTo, privateTo } from "../world/off-board.ts";
import type { WorldState } from "../world/world-state.ts";

export interface MemoryData extends EntityStoreData {
  /** The changes to the level that it has seen. */
  readonly ground?: GroundData;
  /** The actors that its triggers have hold of. */
  readonly triggered: readonly (readonly [sense: string, id: string])[];
}

export const BLANK_MEMORY: MemoryData = { entities: [], masked: [], triggered: [] };

/** How much awareness is lost for each tick that an entity goes unperceived. */
const FADE = 1 / 24;

const NO_VARIABLES = Object.freeze({});

/** What is kept of a look, to tell whether another is needed. */
interface LastLook {
  readonly dependencies: LookDependencies;
  readonly covered: Coverage;
  readonly offBoard: readonly EntityData[];
  /** The actors that it then had in sight. */
  readonly tracked: readonly Entity[];
  /** Until then, the same look would change nothing: nothing is being noticed, and nothing is forgotten. */
  readonly settledUntil: number;
}

/** Notes that a brain has read the time, or something that changes with it. */
class MemoryState extends ImaginedState {
  hasReadTime = false;

  override readTime(): number {
    this.hasReadTime = true;
    return super.readTime();
  }
}

/** What one actor knows: for each entity, how it was, where, when, by which sense, and how surely. */
export class Memory {
  readonly state: MemoryState;
  readonly #real: WorldState;
  readonly #body: Entity;
  #triggered: MemoryData["triggered"];
  #revision = 0;
  #last: LastLook | undefined;

  /** `briefing` is what every brain knows from the start. */
  constructor(
    real: WorldState,
    body: Entity,
    briefing: EntityStore,
    { entities, masked, ground, triggered }: MemoryData,
  ) {
    this.state = new MemoryState(real.rules, new EntityStore(entities, briefing, masked), real.clock, {
      layout: real.layout,
      variables: NO_VARIABLES,
    });
    this.#real = real;
    this.#setGround(wholeGround(real.rules, ground));
    this.#body = body;
    this.#triggered = triggered;
  }

  /** Rises with each thing that it learns or forgets. Fading does not count. */
  get revision(): number {
    return this.#revision;
  }

  recall<E extends Entity>(selector: Selector<E>): E[] {
    const recalled: E[] = [];
    for (const { id } of this.state.store.own) {
      const entity = id === this.#body.id ? undefined : this.state.handles.get(id);
      if (entity && !entity.isOffBoard && selector.has(entity)) recalled.push(entity);
    }
    return recalled;
  }

  /** An actor always knows the state of its own body, secrets included. */
  readBody(): Entity {
    const { id } = this.#body;
    const body = this.#real.store.get(id);
    if (body) this.#learn(body);
    const felt = this.state.handles.get(id);
    if (!felt) throw new Error(`${id} has a mind but no body.`);
    return felt;
  }

  /** Takes in one tick. `memoryOf` gives the memory of an actor who is telling what it knows. */
  update(tickEvents: TickEvents, memoryOf: (id: string) => Memory | undefined): Percept[] {
    const body = this.#body;
    const { trodden } = tickEvents;
    const look = this.#isSettled(tickEvents)
      ? undefined
      : new Look(this.#real, body, { tracked: this.#tracked(), trodden });
    if (look) this.#last = this.#takeIn(look, tickEvents);
    else this.readBody();
    if (isActing(tickEvents.acted, body)) this.#fade();

    const covered = this.#last?.covered ?? NOWHERE;
    const percepts = tickEvents.reaching(body.side, [body], covered).flatMap((event) => {
      if (isReveal(event)) return this.#takeReveal(event);
      if (event.teller !== null && event.teller !== body.id) this.#listenTo(memoryOf(event.teller));
      return this.#perceptOf(event, covered);
    });
    return look ? percepts.concat(this.#crossings(look.triggered)) : percepts;
  }

  toJSON(): MemoryData {
    const { store } = this.state;
    return { ...store.toJSON(), ground: dataOfGround(store.ground), triggered: this.#triggered };
  }

  learnGround(areas: readonly Iterable<number>[]): void {
    const [known, real] = [this.state.store.ground, this.#real.store.ground];
    const ground = known && real && learnt(known, real, areas);
    if (ground === known) return;
    this.#setGround(ground);
    this.#revision += 1;
  }

  /** One who has seen every change shares the world's terrain. */
  #setGround(ground: GroundMap | undefined): void {
    const real = this.#real.store.ground;
    this.state.store.setGround(ground && sameJson(ground.patches, real?.patches) ? real : ground);
  }

  /** Whether another look would change nothing. */
  #isSettled({ removed, trodden }: TickEvents): boolean {
    const last = this.#last;
    if (!last || removed.length > 0 || this.#real.clock.time >= last.settledUntil) return false;
    return (
      isSameList(last.offBoard, this.#offBoard()) &&
      last.dependencies.holds({ tracked: last.tracked, trodden })
    );
  }

  /** What all its side knows of, which takes no sense. */
  #offBoard(): readonly EntityData[] {
    const known = offBoardKnownTo(this.#real, this.#body.side);
    return known.length === 0 ? known : known.filter((entity) => privateTo(this.#real, entity) === undefined);
  }

  #takeIn(look: Look, { removed, acted }: TickEvents): LastLook {
    const { rules, clock } = this.#real;
    const { store } = this.state;
    const { covered, found } = look;
    const offBoard = this.#offBoard();
    this.learnGround(covered.areas);
    for (const entity of this.#real.handles.of(offBoard.map(({ id }) => id)))
      found.set(entity.id, { entity, sense: "told", strength: 1, at: entity.at });
    const destroyed = seenToGo(this.#real, [this.#body], removed, (id) => store.get(id)?.lostAt === null);
    for (const loss of losses(rules, store, { covered, seen: found, destroyed, time: clock.time })) {
      applyUpdate(store, loss);
      this.#revision += 1;
    }
    let isNoticing = false;
    for (const find of found.values()) {
      const record = this.#recordOf(find, acted);
      if (record) this.#learn(record);
      if (record && record.awareness < 1 && find.entity !== this.#body) isNoticing = true;
    }
    return {
      dependencies: new LookDependencies(this.#real, look),
      covered,
      offBoard,
      tracked: this.#tracked(),
      settledUntil: isNoticing ? 0 : nextForgetting(rules, store.own),
    };
  }

  #learn(record: EntityData): void {
    const { store } = this.state;
    if (isAlike(record, store.get(record.id))) return;
    store.set(record.id, record);
    this.#revision += 1;
  }

  #own(): EntityData[] {
    const self = this.#body.id;
    return this.state.store.own.filter(({ id }) => id !== self);
  }

  #tracked(): Entity[] {
    const tracked: Entity[] = [];
    for (const { id, lostAt } of this.state.store.own) {
      const other = lostAt === null && id !== this.#body.id ? this.#real.handles.get(id) : undefined;
      if (other?.kind.roams) tracked.push(other);
    }
    return tracked;
  }

  #recordOf({ entity, sense, strength }: Detection, acted: TickEvents["acted"]): EntityData | undefined {
    const { id, kind } = entity;
    const truth = this.#real.store.get(id);
    if (!truth || id === this.#body.id) return truth;
    // A third side's ticks do not count, or awareness would tell how many it took.
    const gain = strength >= 1 || isActing(acted, entity) || isActing(acted, this.#body) ? strength : 0;
    const sum = (this.state.store.get(id)?.awareness ?? 0) + gain;
    return redact(kind, truth, this.#body.side, sense, roundPoints(sum) >= 1 ? 1 : sum);
  }

  #fade(): void {
    for (const entity of this.state.store.own) {
      if (entity.lostAt === null || entity.awareness === 0) continue;
      this.state.store.set(entity.id, amended(entity, { awareness: Math.max(0, entity.awareness - FADE) }));
    }
  }

  #listenTo(teller: Memory | undefined): void {
    const { side } = this.#body;
    if (!teller || teller.#body.side !== side) return;
    for (const entity of teller.#own()) {
      if (entity.side !== null && entity.side !== side) this.#learnSecondHand(entity, entity.awareness);
    }
  }

  /** Takes another's word for an entity, unless it knows something as fresh itself. */
  #learnSecondHand(entity: EntityData, awareness: number): void {
    const { time } = this.#real.clock;
    const lostAt = entity.lostAt ?? time;
    const known = this.state.store.get(entity.id);
    if (known?.sense && (known.lostAt ?? Infinity) >= lostAt) return;
    this.#learn(amended(entity, { lostAt, sense: "told", awareness }));
    this.#last = undefined;
  }

  /** It is no percept: the brain finds the entity in its memory. */
  #takeReveal(event: AnnouncedEvent): Percept[] {
    const { about } = event;
    this.learnGround(groundRevealedBy([event]));
    const truth = about === null || about === this.#body.id ? undefined : this.#real.store.get(about);
    if (truth) this.#learnSecondHand(redact(this.#real.rules.kind(truth.kind), truth, this.#body.side), 1);
    return [];
  }

  #perceptOf(event: AnnouncedEvent, covered: NodeSet): Percept {
    const { type, text, at, cause } = event;
    const told = addresseeOf(event) !== undefined;
    const sense = told ? "told" : earshotOf(event) === undefined ? "witnessed" : "hearing";
    const truth =
      event.about === null || event.about === this.#body.id ? undefined : this.#real.store.get(event.about);
    if (told && truth)
      this.#learnSecondHand(redact(this.#real.rules.kind(truth.kind), truth, this.#body.side), 1);
    const about = event.about === null ? undefined : this.state.handles.get(event.about);
    return {
      type,
      text,
      at: at !== null && (sense !== "witnessed" || covered.has(at)) ? at : undefined,
      about: told || !about?.remembered ? about : undefined,
      friendly: cause === this.#body.side,
      sense,
    };
  }

  #crossings(finds: readonly Detection[]): Percept[] {
    const before = this.#triggered;
    if (before.length === 0 && finds.length === 0) return [];
    const now = finds.map(({ sense, entity }) => [sense, entity.id] as const);
    this.#triggered = now;
    const crossed = (type: string, these: typeof before, those: typeof before): Percept[] =>
      these
        .filter(([sense, id]) => !those.some((other) => other[0] === sense && other[1] === id))
        .map(([sense, id]) => {
          const about = this.state.handles.get(id);
          return { type, about, at: about?.at, friendly: about?.side === this.#body.side, sense };
        });
    return [...crossed("leave", before, now), ...crossed("enter", now, before)];
  }
}
