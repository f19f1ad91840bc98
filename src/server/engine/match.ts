/**
 * A match is a pure state machine: seats' actions and ticks go in, and each side's frame comes out. It has
 * no clock, socket or store, and `toJSON` holds all of it at any tick.
 */
import { sha256 } from "@noble/hashes/sha2.js";
import { bytesToHex, utf8ToBytes } from "@noble/hashes/utils.js";
import type { CommandData, Outcome, Phase, Preview, SeatFrame } from "../../../shared/protocol/frame.ts";
import { type Answer, ok, type Reply, refuse } from "../../../shared/protocol/reply.ts";
import type { Action } from "../../../shared/protocol/requests.ts";
import { actOut, refreshPoints } from "./controller.ts";
import { Crew } from "./crew.ts";
import { Dice } from "./dice.ts";
import { forecast } from "./forecast.ts";
import type { Game } from "./game.ts";
import type { Level } from "./level.ts";
import { Minds } from "./minds.ts";
import { Happenings } from "./perception.ts";
import { type Picture, pictureOf } from "./picture.ts";
import type { Planner } from "./planner.ts";
import { type FaultHandler, Rules } from "./rules.ts";
import { type EntityData, Scene } from "./scene.ts";
import { openingPosition } from "./setup.ts";
import { Side, type SideData } from "./side.ts";
import { type Recording, Stage } from "./stage.ts";
import type { ThinkerData } from "./thinker.ts";
import { type TurnData, Turns } from "./turns.ts";
import type { ViewEvent } from "./view.ts";
import type { World } from "./world.ts";

export interface MatchData {
  readonly seed: string;
  readonly entities: readonly EntityData[];
  readonly minds: readonly ThinkerData[];
  readonly sides: readonly SideData[];
  readonly turns: TurnData;
  readonly outcome: Outcome | null;
}

export interface MatchContext {
  readonly game: Game;
  /** Furnished already, if it had terrain only. */
  readonly level: Level;
  readonly onFault: FaultHandler;
  /** Given the events of each tick that changed a side's view. */
  readonly onEvents?: (side: string, events: readonly ViewEvent[]) => void;
}

export interface MatchFrame extends Picture {
  readonly phase: Phase;
  readonly seats: readonly Omit<SeatFrame, "name" | "connected">[];
  readonly outcome: Outcome | null;
}

const OVER = refuse("over", "The match is over.");

export class Match {
  readonly #context: MatchContext;
  readonly #seed: string;
  readonly #real: Stage;
  readonly #minds: Minds;
  readonly #turns: Turns;
  readonly #teams: ReadonlyMap<string | null, { readonly side: Side; readonly crew: Crew }>;
  #outcome: Outcome | null;

  static start(context: MatchContext, seed: string, players: number): Match {
    const { game, level, onFault } = context;
    const match = new Match(context, openingPosition(new Rules(game, level, onFault), level, seed, players));
    for (const { side } of match.#teams.values()) side.brief();
    game.turns.begin(match.#turns);
    match.#sense([]);
    match.#flush();
    return match;
  }

  constructor(context: MatchContext, data: MatchData) {
    const { game, level, onFault } = context;
    this.#context = context;
    this.#seed = data.seed;
    this.#outcome = data.outcome;
    this.#turns = new Turns(structuredClone(data.turns), {
      beginTurn: (sides) => this.#beginTurn(sides),
      send: (seats) => this.#send(seats),
    });
    const rules = new Rules(game, level, onFault);
    this.#real = new Stage(rules, new Scene(data.entities), this.#turns.data, new Dice(data.seed));
    this.#minds = new Minds(this.#real, level.routes, data.minds);
    const sides = data.sides.map((side) => new Side(this.#real, side));
    this.#teams = new Map(sides.map((side) => [side.name, { side, crew: new Crew(this.#real, side) }]));
  }

  /** The truth, for tests and tools. Nothing from it may be sent to a player. */
  get world(): World {
    return this.#real.world;
  }

  get outcome(): Outcome | null {
    return this.#outcome;
  }

  /** Whether ticks are due. */
  get running(): boolean {
    return this.#outcome === null && this.#turns.data.running;
  }

  get turns(): Readonly<TurnData> {
    return this.#turns.data;
  }

  /** Applies a seat's action. A refusal changes nothing. */
  apply(seat: number, action: Action): Reply {
    const verdict = action.type === "reopenTurn" ? this.#checkOpen(seat) : this.#checkPlanning(seat);
    if (!verdict.ok) return verdict;
    const reply = this.#perform(seat, action);
    this.#flush();
    return reply;
  }

  /** Time is up: every seat that is still planning ends its turn. */
  timeUp(): void {
    const late = this.#turns.currentSeats.filter((seat) => this.#checkPlanning(seat).ok);
    for (const seat of late) this.apply(seat, { type: "endTurn" });
  }

  /** Runs one tick. Whether it changed any side's view. */
  tick(): boolean {
    if (!this.running) throw new Error("No tick is due.");
    const turns = this.#turns;
    const recordings = actOut(this.#real, turns.current, ({ kind, side }) =>
      kind.player ? this.#teams.get(side)?.crew : this.#minds,
    );
    turns.data.tick += 1;
    this.#sense(recordings);
    if (this.#outcome === null) {
      const before = this.#stance();
      const busy = recordings.length > 0 || [...this.#teams.values()].some(({ crew }) => crew.busy);
      this.#context.game.turns.onTick(turns, busy);
      if (this.#stance() !== before) this.#observe(new Happenings(this.#real, []));
    }
    return this.#flush();
  }

  /** Changes the world from outside the rules, as a script or a test does. */
  intervene(change: (world: World) => void): void {
    const real = this.#real;
    this.#sense([real.record(null, () => real.withSecrets(() => change(real.world)))]);
    this.#flush();
  }

  options(seat: number, actor: string, type?: string): CommandData[] {
    return this.#checkPlanning(seat).ok ? this.#plannerOf(seat).options(seat, actor, type) : [];
  }

  preview(seat: number, command: CommandData): Answer<Preview> {
    const verdict = this.#checkPlanning(seat);
    return verdict.ok ? this.#plannerOf(seat).preview(seat, command) : verdict;
  }

  frame(name: string): MatchFrame {
    const side = this.side(name);
    const phase = this.#outcome ? "over" : this.#turns.phaseOf(name);
    const seats = this.turns.seats.map((seat, id) => ({
      id,
      ...seat,
      planning: this.#outcome === null && this.#turns.current.includes(seat.side) && phase === "plan",
      canRedo: seat.side === name && side.planner.canRedo(id),
    }));
    return { ...pictureOf(side, phase === "plan"), phase, seats, outcome: this.#outcome };
  }

  side(name: string): Side {
    const team = this.#teams.get(name);
    if (!team) throw new RangeError(`No seat is on the side "${name}".`);
    return team.side;
  }

  /** What an actor's brain says that it is doing. */
  doing(id: string): string | undefined {
    return this.#minds.of(id)?.doing;
  }

  hash(): string {
    return bytesToHex(sha256(utf8ToBytes(JSON.stringify(this))));
  }

  toJSON(): MatchData {
    return {
      seed: this.#seed,
      entities: this.#real.scene.all(),
      minds: this.#minds.toJSON(),
      sides: [...this.#teams.values()].map(({ side }) => side.toJSON()),
      turns: structuredClone(this.#turns.data),
      outcome: this.#outcome,
    };
  }

  #perform(seat: number, action: Action): Reply {
    const planner = this.#plannerOf(seat);
    const policy = this.#context.game.turns;
    switch (action.type) {
      case "queue":
        return planner.queue(seat, action.command);
      case "undo":
        return planner.undo(seat);
      case "redo":
        return planner.redo(seat);
      case "remove":
        return planner.remove(seat, action.entry);
      case "clear":
        return planner.clear(seat, action.actor);
      case "commit":
        if (!policy.onCommit)
          return refuse("no-commit", "In this game, commands are carried out when the turn ends.");
        policy.onCommit(this.#turns, seat);
        return ok;
      case "endTurn":
        this.#turns.seat(seat).ended = true;
        policy.onEnded(this.#turns, seat);
        return ok;
      case "reopenTurn":
        if (!this.#turns.seat(seat).ended) return refuse("not-ended", "You have not ended your turn.");
        this.#turns.seat(seat).ended = false;
        return ok;
      case "start":
        return refuse("started", "The match has started already.");
    }
  }

  #checkOpen(seat: number): Reply {
    return this.#outcome ? OVER : this.#turns.checkOpen(seat);
  }

  #checkPlanning(seat: number): Reply {
    const verdict = this.#checkOpen(seat);
    return verdict.ok && this.#turns.seat(seat).ended
      ? refuse("turn-ended", "You have ended your turn.")
      : verdict;
  }

  #plannerOf(seat: number): Planner {
    return this.side(this.#turns.seat(seat).side).planner;
  }

  #beginTurn(sides: readonly string[]): void {
    for (const { crew } of this.#teams.values()) crew.abandon();
    refreshPoints(this.#real, sides);
  }

  #send(seats: readonly number[]): void {
    for (const { side, crew } of this.#teams.values()) {
      crew.send(seats.filter((seat) => this.#turns.seat(seat).side === side.name));
    }
  }

  /** Changes whenever the policy moves the match on. */
  #stance(): string {
    const { turn, current, planning } = this.turns;
    return `${turn} ${current} ${planning}`;
  }

  #sense(recordings: readonly Recording[]): void {
    const happenings = new Happenings(this.#real, recordings);
    this.#minds.sense(happenings);
    this.#observe(happenings);
  }

  #observe(happenings: Happenings): void {
    const real = this.#real;
    for (const { side, crew } of this.#teams.values()) {
      const planning = this.#turns.phaseOf(side.name) === "plan" && this.#turns.current.includes(side.name);
      const sightings = side.observe(happenings, (id) => {
        const thinker = planning && real.entity(id)?.kind.showsIntent ? this.#minds.of(id) : undefined;
        return thinker ? forecast(real, thinker.toJSON()) : [];
      });
      crew.review(sightings);
    }
    this.#outcome ??= real.withSecrets(() => real.rules.game.hooks.outcome(real.world)) ?? null;
  }

  #flush(): boolean {
    let changed = false;
    for (const { side } of this.#teams.values()) {
      const events = side.flush();
      if (events.length === 0) continue;
      changed = true;
      this.#context.onEvents?.(side.name, events);
    }
    return changed;
  }
}
