import { OFF_BOARD, type Outcome } from "../../../shared/protocol/frame.ts";
import { BrainController } from "./brains/brain-controller.ts";
import type { BrainData } from "./brains/brain-runner.ts";
import { forecast } from "./brains/forecast.ts";
import type { Decision } from "./definition/brain.ts";
import { events } from "./definition/handler.ts";
import { checkedScore } from "./definition/leaderboard.ts";
import type { Layout } from "./definition/level.ts";
import type { Variables } from "./definition/variable.ts";
import { withCheckedSummary } from "./definition/widget-checks.ts";
import type { Forecaster } from "./perception/intents.ts";
import { redact } from "./perception/redact.ts";
import { Side, type SideData } from "./perception/side.ts";
import { TickEvents } from "./perception/tick-events.ts";
import { PUBLIC } from "./perception/view.ts";
import { type DrawData, MatchDice } from "./resolving/match-dice.ts";
import { PlayerController } from "./resolving/player-controller.ts";
import type { Probe } from "./resolving/probe.ts";
import { RealState } from "./resolving/real-state.ts";
import { expireEffects, refreshPoints, runActors } from "./resolving/tick.ts";
import type { RulesRevision } from "./revision.ts";
import { type Acting, NOBODY_ACTS } from "./turns/acting.ts";
import type { Turns } from "./turns/turns.ts";
import type { ChangeSet } from "./world/change-set.ts";
import type { EntityData } from "./world/entity-data.ts";
import { EntityStore } from "./world/entity-store.ts";
import { dataOfGround, type GroundData, wholeGround } from "./world/ground.ts";
import type { Rules } from "./world/rules.ts";
import type { World } from "./world/world.ts";

export interface SimulationData {
  readonly seed: string;
  readonly entities: readonly EntityData[];
  readonly ground?: GroundData;
  /** The match's variables. */
  readonly notes: Variables;
  /** The entities that every brain knows from the start, as they were then. */
  readonly briefing: readonly EntityData[];
  readonly minds: readonly BrainData[];
  readonly sides: readonly SideData[];
  readonly outcome: Outcome | null;
  readonly draws: DrawData;
}

interface SimulationOptions {
  readonly rules: Rules;
  readonly layout: Layout;
  readonly revision: RulesRevision;
  /** It reads the clock from them, and who is planning. */
  readonly turns: Pick<Turns, "data" | "isPlanning">;
  readonly onDecision: ((decision: Decision) => void) | undefined;
  readonly probe: Probe | undefined;
}

/** The world with all who act in it and perceive it. It is told whose turn it is, and knows nothing of why. */
export class Simulation {
  readonly state: RealState;
  /** The sides that have seats, and the public. */
  readonly sides: readonly Side[];
  readonly #players: ReadonlyMap<string | null, PlayerController>;
  readonly #brains: BrainController;
  readonly #seed: string;
  readonly #dice: MatchDice;
  readonly #options: SimulationOptions;
  /** What has been done since the last `perceive`. Undefined if nothing calls for another. */
  #unperceived: ChangeSet[] | undefined;
  #outcome: Outcome | null;

  constructor(options: SimulationOptions, data: SimulationData) {
    const { rules, layout, revision, turns, onDecision, probe } = options;
    const { seed, entities, ground, notes: variables, briefing, minds, sides, outcome, draws } = data;
    const dice = new MatchDice(seed, revision, turns.data, draws);
    const store = new EntityStore(entities).setGround(wholeGround(rules, ground));
    const real = new RealState(rules, store, turns.data, {
      dice,
      revision,
      layout,
      variables,
      probe,
    });
    this.state = real;
    this.sides = sides.map((each) => new Side(real, each, probe));
    this.#players = new Map(this.sides.map((side) => [side.name, controllerFor(side)]));
    this.#brains = new BrainController({ real, briefing: new EntityStore(briefing), onDecision }, minds);
    this.#seed = seed;
    this.#dice = dice;
    this.#options = options;
    this.#outcome = outcome;
  }

  get outcome(): Outcome | null {
    return this.#outcome;
  }

  /** Whether any seat's actor has commands left. */
  get busy(): boolean {
    return [...this.#players.values()].some(({ busy }) => busy);
  }

  /** Lets the game's handlers prepare the floor, and then tells brains and sides of what is `known` on it. */
  beginFloor(): void {
    const { store, rules, world } = this.state;
    if (rules.game.handlers.has(events.floorBegan))
      this.change(() => world.publish(events.floorBegan, { floor: world.floor, level: world.level }));
    for (const entity of store.all()) {
      const kind = rules.kind(entity.kind);
      if (kind.known && !kind.roams && entity.at !== OFF_BOARD)
        this.#brains.environment.briefing.set(entity.id, { ...redact(kind, entity, null), lostAt: 0 });
    }
    for (const side of this.sides) if (side.name !== PUBLIC) side.brief();
    this.needsPerceiving();
  }

  /** Lets those whose turn it is take a step each. Whether any did. */
  act(acting: Acting): boolean {
    const done = runActors(this.state, acting, ({ controller, side }) =>
      controller === "brain" ? this.#brains : this.#players.get(side),
    );
    this.needsPerceiving(done);
    return done.length > 0;
  }

  /** Changes the world from outside any command, and lets the handlers answer. */
  change(work: (world: World) => void): void {
    const { state } = this;
    const changeSet = state.transactions.run(undefined, () => state.secrets.openFor(() => work(state.world)));
    this.needsPerceiving(state.answer([changeSet]));
  }

  /** Drops unfinished commands, and gives fresh points to those whose turn begins. */
  refresh(acting: Acting): void {
    for (const players of this.#players.values()) players.abandon();
    refreshPoints(this.state, acting);
  }

  /** Lifts the effects whose time is up. */
  expireEffects(): void {
    if (expireEffects(this.state)) this.needsPerceiving();
  }

  /** Says that what there is to perceive has changed, by these change sets or otherwise. */
  needsPerceiving(changeSets: readonly ChangeSet[] = []): void {
    this.#unperceived = (this.#unperceived ?? []).concat(changeSets);
  }

  /**
   * Brains, then sides, take in what has happened, if anything has. `acted` are those whose tick it was, if it
   * was one. Then the game is asked for its outcome.
   */
  perceive(acted: Acting = NOBODY_ACTS): void {
    const changeSets = this.#unperceived;
    if (!changeSets) return;
    this.#unperceived = undefined;
    const tickEvents = new TickEvents(this.state, changeSets, acted);
    const { turns, probe } = this.#options;
    const forecaster: Forecaster = (knowledge) => forecast(this.#brains, turns.data, knowledge);
    this.#brains.sense(tickEvents);
    for (const side of this.sides) {
      const sightings = side.observe(tickEvents, turns.isPlanning(side.name) ? forecaster : undefined);
      const players = this.#players.get(side.name);
      const isInterrupted = (actor: string): boolean =>
        tickEvents.interrupted.includes(side.aliases.worldId(actor));
      for (const { actor, enemy } of sightings) if (!isInterrupted(actor)) players?.sighted(actor, enemy);
      players?.review(tickEvents.interrupted);
    }
    probe?.onPerceived?.(changeSets);
    if (this.#outcome === null) this.#judge();
  }

  /** Ends the match. Everyone has yet to perceive what the handlers make of that. */
  end(given: Outcome): void {
    const outcome = withCheckedSummary(this.#withSummary(given), this.state.rules.onFault);
    this.#outcome = outcome;
    this.change((world) => world.publish(events.ended, { outcome }));
  }

  /** Lets go of what is needed only while ticks run. A match spends nearly all its time waiting for its players. */
  compact(): void {
    this.#brains.compact();
    for (const side of this.sides) side.compact();
  }

  isOut(side: string): boolean {
    const { state } = this;
    return state.secrets.openFor(() => state.rules.game.hooks.isOut?.(state.world, side)) ?? false;
  }

  /** By the game's `leaderboard`. One that throws is reported, and costs the seat only its score. */
  score(seat: number): number | undefined {
    const { secrets, rules, world } = this.state;
    const { leaderboard } = rules.game;
    try {
      return leaderboard && secrets.openFor(() => checkedScore(leaderboard, world, seat));
    } catch (error) {
      rules.onFault(error);
      return undefined;
    }
  }

  toJSON(): SimulationData {
    return {
      seed: this.#seed,
      entities: this.state.store.all(),
      ground: dataOfGround(this.state.store.ground),
      notes: this.state.transactions.variables,
      briefing: this.#brains.environment.briefing.all(),
      minds: this.#brains.toJSON(),
      sides: this.sides.map((side) => side.toJSON()),
      outcome: this.#outcome,
      draws: this.#dice.toJSON(),
    };
  }

  /** A hook that throws is reported, and costs the players only their summary. */
  #withSummary(outcome: Outcome): Outcome {
    if (outcome.summary) return outcome;
    const { secrets, rules, world } = this.state;
    try {
      const summary = secrets.openFor(() => rules.game.hooks.summary?.(world, outcome));
      return summary === undefined ? outcome : { ...outcome, summary };
    } catch (error) {
      rules.onFault(error);
      return outcome;
    }
  }

  #judge(): void {
    const { state } = this;
    const outcome = state.secrets.openFor(() => state.rules.game.hooks.outcome(state.world));
    if (!outcome) return;
    this.end(outcome);
    this.perceive();
  }
}

function controllerFor(side: Side): PlayerController {
  return new PlayerController({
    commands: side.planner.commands,
    view: side.viewState,
    aliases: side.aliases,
    onSteps({ script }, { length }) {
      for (const { edits, cells } of script.steps.slice(0, length)) {
        if (edits) side.assume(edits);
        if (cells) side.assumeGround(cells);
      }
    },
    onRefused: (command, refusal) => side.meetGround(command, refusal),
    onSetback: ({ type, actor, text }) => side.log.warn(type, actor, text),
  });
}
