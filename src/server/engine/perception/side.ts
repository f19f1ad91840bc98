import { sameJson } from "../../../../shared/json.ts";
import { OFF_BOARD } from "../../../../shared/protocol/frame.ts";
import type { Refusal } from "../../../../shared/protocol/reply.ts";
import type { Cell } from "../../../../shared/space/terrain/cells.ts";
import type { GroundMap } from "../../../../shared/space/terrain/ground-map.ts";
import type { Command } from "../commands/command.ts";
import { Planner, type PlannerData } from "../planning/planner.ts";
import type { Probe } from "../resolving/probe.ts";
import type { RealState } from "../resolving/real-state.ts";
import { knownOrder } from "../turns/order.ts";
import { type AnnouncedEvent, REVEAL } from "../world/announcement.ts";
import type { Entity } from "../world/entity.ts";
import { amended, type Edit, edited, type IntentStep, isAlike } from "../world/entity-data.ts";
import { ImaginedState } from "../world/imagined-state.ts";
import type { AliasData, Aliases } from "./aliases.ts";
import { type ExpectedNotice, hasComeTrue, noticesIn } from "./expected-notices.ts";
import { groundRevealedBy, learnt } from "./exploring.ts";
import { losses, nextForgetting, seenToGo } from "./forgetting.ts";
import { type Forecaster, intentsFor } from "./intents.ts";
import { redact } from "./redact.ts";
import { revealedBy } from "./reveals.ts";
import { SeatTicks, type SeatTicksData } from "./seat-secrets.ts";
import { SideLog } from "./side-log.ts";
import { SideSenses, type Sighting } from "./side-senses.ts";
import type { TickEvents } from "./tick-events.ts";
import { Translator } from "./translator.ts";
import { untraceable } from "./untraceable.ts";
import { View, type ViewData } from "./view.ts";

export interface SideData {
  readonly name: string;
  readonly view: ViewData | undefined;
  readonly aliases: AliasData;
  /** What the side has been shown that a watcher will notice, and he has not yet. */
  readonly expected: readonly ExpectedNotice[];
  readonly planner: PlannerData;
  readonly seatTicks?: SeatTicksData | undefined;
}

/** The boundary between the world and one side. All that the side ever learns passes through `observe`. */
export class Side {
  readonly name: string;
  readonly view: View;
  /** The view, for rules to read. */
  readonly viewState: ImaginedState;
  readonly aliases: Aliases;
  readonly log: SideLog;
  readonly planner: Planner;
  /** In a game whose seats each get their own frames. */
  readonly seatTicks: SeatTicks | undefined;
  readonly #real: RealState;
  readonly #translator: Translator;
  #expected: SideData["expected"];
  readonly #senses: SideSenses;
  /** Until then, the view can change only by what its senses find. */
  #settledUntil = 0;

  constructor(real: RealState, data: SideData, probe?: Probe) {
    this.name = data.name;
    this.view = new View(real.rules, data.view);
    this.viewState = new ImaginedState(real.rules, this.view.store, real.clock);
    this.#translator = new Translator(real, data.name, data.aliases);
    this.aliases = this.#translator.aliases;
    this.log = new SideLog(this.name, this.view, this.viewState, this.aliases, probe);
    this.planner = new Planner(real.rules, this.view, real.clock, data.planner);
    const seats = data.planner.stacks.map(([seat]) => seat);
    this.seatTicks = real.rules.game.hasSeatFrames
      ? new SeatTicks(this.view, this.viewState, seats, data.seatTicks)
      : undefined;
    this.#real = real;
    this.#senses = new SideSenses(real, this.name, this.view, this.#translator);
    this.#expected = data.expected;
  }

  /** Tells the side of the entities that its game declares known from the start. */
  brief(): void {
    const { store, rules, clock } = this.#real;
    // Where doors are would tell where rooms are.
    if (rules.game.ground === "unexplored") return;
    this.#settledUntil = 0;
    for (const entity of this.#translator.meet(
      store.all().filter(({ kind, at }) => rules.kind(kind).known && at !== OFF_BOARD),
    ))
      this.view.apply({ type: "know", entity: amended(entity, { lostAt: clock.time }) });
  }

  /** `forecaster` is given while the side is to be shown what brains mean to do. */
  observe(tickEvents: TickEvents, forecaster?: Forecaster): readonly Sighting[] {
    const senses = this.#senses;
    if (this.#real.rules.game.hasOffBoard) this.#retireAliases(tickEvents);
    const hasLooked = senses.update();
    const { own, covered } = senses;
    if (hasLooked) this.#learnGround(covered.areas);
    const sightings = hasLooked ? senses.sightings() : [];
    const fallen = tickEvents.removed.filter(({ side }) => side === this.name);
    const wasInSight = (id: string): boolean => this.#known(id)?.remembered === false;
    const witnessed = seenToGo(this.#real, own, tickEvents.removed, wasInSight);
    const gone = new Set([...witnessed, ...fallen.map(({ id }) => id)]);
    const departed = [...gone].flatMap((id) => this.#known(id) ?? []);
    if (hasLooked) this.#disown();
    this.#followOrder();
    const events = tickEvents.reaching(this.name, [...own, ...fallen], covered);
    if (events.length > 0) this.#learnGround(groundRevealedBy(events));
    const isDue = hasLooked || forecaster || this.#real.clock.time >= this.#settledUntil;
    const intents = isDue ? this.#updateView(departed, forecaster) : undefined;

    this.#takeReveals(events);
    for (const arc of tickEvents.arcs) this.log.show(arc, { covered, departed });
    for (const event of events) this.log.tell(event, { covered, departed });
    for (const { id, kind } of fallen) {
      const body = departed.find((each) => each.id === this.aliases.of(id));
      const isExplained = witnessed.includes(id) || events.some(({ about }) => about === id);
      if (body && kind.isActor && !isExplained) this.log.warn("gone", body, "is gone.");
    }
    this.#tellOfNoticing();
    if (intents) this.#expected = noticesIn(intents, this.view.store);
    return sightings;
  }

  /** The side's own step has done this to things, as its plan showed. What it then perceives of them has the last word. */
  assume(edits: readonly Edit[]): void {
    if (edits.length > 0) this.#settledUntil = 0;
    for (const [id, change] of edits) {
      const known = this.view.store.get(id);
      if (known)
        this.view.apply({
          type: "know",
          entity: edited(known, { ...change, lostAt: this.#real.clock.time }),
        });
    }
  }

  /** The same for ground, as far as it is explored. */
  assumeGround(cells: readonly (readonly [node: number, cell: Cell])[]): void {
    const { ground } = this.view.store;
    if (!ground || cells.length === 0) return;
    this.#setGround(ground.with(cells.filter(([node]) => ground.isKnown(node))));
    this.#senses.reset();
  }

  /** `command` is under the world's ids. */
  meetGround(command: Command, refusal: Refusal): void {
    if (this.view.store.ground) this.#learnGround([command.groundMet(this.#real, refusal)]);
  }

  /** Hands these seats' commands to their actors. */
  handOver(seats: readonly number[]): void {
    for (const { entry, refusal } of this.planner.handOver(seats)) {
      const actor = this.viewState.handles.get(entry.command.actor);
      if (actor) this.log.warn("skipped", actor, `skips a blocked command. ${refusal.message}`);
    }
  }

  /** Closes a tick of the view, and says whether it counts. */
  flush(beganTurn: boolean): boolean {
    const counts = this.view.flush(beganTurn);
    if (counts) this.seatTicks?.count(beganTurn);
    return counts;
  }

  compact(): void {
    this.#senses.reset();
  }

  toJSON(): SideData {
    const { name, view, aliases, planner } = this;
    return {
      name,
      view: view.toJSON(),
      aliases: aliases.toJSON(),
      expected: this.#expected,
      planner: planner.toJSON(),
      seatTicks: this.seatTicks?.toJSON(),
    };
  }

  /** An entity of its own that it no longer perceives has changed sides, or has been put where even its side cannot know it. */
  #disown(): void {
    const { store, rules } = this.#real;
    for (const known of this.view.store.all()) {
      if (known.side !== this.name || known.lostAt !== null || this.#senses.seen.has(known.id)) continue;
      const side = store.get(this.aliases.worldId(known.id))?.side;
      if (side === this.name) this.view.apply({ type: "forget", id: known.id });
      else if (side !== undefined)
        this.view.apply({
          type: "know",
          entity: redact(rules.kind(known.kind), amended(known, { side }), this.name),
        });
    }
  }

  #learnGround(areas: readonly Iterable<number>[]): void {
    const [known, real] = [this.view.store.ground, this.#real.store.ground];
    if (known && real) this.#setGround(learnt(known, real, areas));
  }

  #setGround(ground: GroundMap): void {
    if (ground !== this.view.store.ground) this.view.apply({ type: "ground", ground });
  }

  #followOrder(): void {
    const { initiative } = this.#real.clock;
    const aliasOf = (id: string): string | undefined => {
      const known = this.#senses.seen.get(this.aliases.of(id) ?? "");
      return known && (known.at !== OFF_BOARD || this.#real.rules.kind(known.kind).per)
        ? known.id
        : undefined;
    };
    const order = initiative && knownOrder(initiative, aliasOf, this.view.order);
    if (!sameJson(order, this.view.order)) this.view.apply({ type: "order", order });
  }

  #takeReveals(events: readonly AnnouncedEvent[]): void {
    if (!events.some(({ type }) => type === REVEAL)) return;
    const audience = { view: this.viewState, translator: this.#translator, seen: this.#senses.seen };
    for (const entity of revealedBy(events, this.#real, audience)) {
      this.view.apply({ type: "know", entity });
      this.#settledUntil = 0;
    }
  }

  #retireAliases({ shuffled }: TickEvents): void {
    for (const id of untraceable(this.#real, this.name, this.aliases, shuffled)) {
      this.#translator.retire(id);
      this.#senses.reset();
    }
  }

  #tellOfNoticing(): void {
    const fulfilled = this.#expected.filter((each) => hasComeTrue(each, this.#real, this.#translator));
    if (fulfilled.length > 0) this.#expected = this.#expected.filter((each) => !fulfilled.includes(each));
    for (const each of fulfilled) {
      const [watcher, thing] = this.viewState.handles.of([each.watcher, each.thing]);
      if (watcher && thing) this.log.warn("noticed", watcher, `notices ${thing.name}.`);
    }
  }

  #known(worldId: string): Entity | undefined {
    return this.viewState.handles.get(this.aliases.of(worldId) ?? "");
  }

  /** Brings the view up to what the senses have found. Returns the intents, if they are shown. */
  #updateView(
    departed: readonly Entity[],
    forecaster: Forecaster | undefined,
  ): Map<string, IntentStep[]> | undefined {
    const { rules, clock } = this.#real;
    const { view } = this;
    const { covered, seen } = this.#senses;
    const destroyed = departed.map(({ id }) => id);
    for (const loss of losses(rules, view.store, { covered, seen, destroyed, time: clock.time }))
      view.apply(loss);
    const intents = forecaster && this.#intents(forecaster);
    for (const bare of seen.values()) {
      const intent = intents?.get(bare.id);
      const entity = intent ? amended(bare, { intent }) : bare;
      if (!isAlike(entity, view.store.get(entity.id))) view.apply({ type: "know", entity });
    }
    // Intents are taken off again as the turn begins to play out.
    this.#settledUntil = intents?.size ? 0 : nextForgetting(rules, view.store.all());
    return intents;
  }

  #intents(forecaster: Forecaster): Map<string, IntentStep[]> {
    const { seen } = this.#senses;
    const inSight = [...seen.values()];
    if (!inSight.some(({ kind }) => this.#real.rules.kind(kind).showsIntent)) return new Map();
    const remembered = this.view.store.all().filter(({ id }) => !seen.has(id));
    return intentsFor(
      this.name,
      [...inSight, ...remembered],
      this.view,
      this.viewState,
      this.#translator,
      forecaster,
    );
  }
}
