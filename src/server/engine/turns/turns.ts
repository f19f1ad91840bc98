import type { Phase } from "../../../../shared/protocol/frame.ts";
import { ok, type Reply, refuse } from "../../../../shared/protocol/reply.ts";
import type { Acting, Initiative, Slot } from "./acting.ts";
import type { TurnControl, TurnPolicy } from "./turn-policy.ts";

export interface SeatData {
  readonly side: string;
  /** Rises with each turn of this seat, and so tells a late intent. It is the match's turn unless the seat has had more. */
  turn: number;
  ended: boolean;
  resigned: boolean;
}

export interface TurnData {
  turn: number;
  tick: number;
  time: number;
  readonly sides: readonly string[];
  current: readonly string[];
  planning: boolean;
  running: boolean;
  readonly seats: readonly SeatData[];
  /** The last turn in which any seat could plan. */
  lastPlanned: number;
  /** Which of the game's phases is on. */
  phase?: string | undefined;
  initiative?: Initiative | undefined;
  /** Left out on the first. */
  floor?: number | undefined;
  /** Likewise, the turn in which that floor was entered. */
  floorBeganIn?: number | undefined;
  /** How many prompts seats have answered. */
  answers?: number | undefined;
  /** How many prompts have come up since none was last waiting. */
  promptsInRow?: number | undefined;
  /** A prompt has kept the policy from going on after the last tick. */
  isHeld?: true | undefined;
}

/** Spelt out, so that every clock has one shape, and is quick to read. */
export function copyOfTurns(turns: TurnData): TurnData {
  const { turn, tick, time, sides, current, planning, running, lastPlanned } = turns;
  const { phase, initiative, floor, floorBeganIn, answers, promptsInRow, isHeld } = turns;
  const seats = turns.seats.map(({ side, turn, ended, resigned }) => ({ side, turn, ended, resigned }));
  return {
    turn,
    tick,
    time,
    sides,
    current,
    planning,
    running,
    seats,
    lastPlanned,
    phase,
    initiative,
    floor,
    floorBeganIn,
    answers,
    promptsInRow,
    isHeld,
  };
}

/** Callbacks through which a turn policy changes the match. */
export interface TurnEffects {
  /** That of the phase that is on. */
  policy(): TurnPolicy;
  /** Drops unfinished work, and gives fresh points to those whose turn it is. */
  refresh(acting: Acting): void;
  /** Tells the game that a turn has begun: for sides, or with `only` for that actor. */
  publishTurnBegan(acting: Acting): void;
  /** The phase that is to follow now, if any. */
  nextPhase(): string | undefined;
  publishPhaseBegan(phase: string): void;
  /** The ids of those who take turns in a new round, in order. */
  orderOfInitiative(): readonly string[];
  /** Undefined for an actor that is gone, or has nobody to pick its steps. */
  slotOf(id: string): Slot | undefined;
  canAct(id: string): boolean;
  expireEffects(): void;
  isOut(side: string): boolean;
  /** Hands the queues of these seats to their actors. */
  handOver(seats: readonly number[]): void;
}

/** Whose turn it is and who has ended it. A turn policy works on this. */
export class Turns implements TurnControl {
  readonly data: TurnData;
  readonly #effects: TurnEffects;

  constructor(data: TurnData, effects: TurnEffects) {
    this.data = data;
    this.#effects = effects;
  }

  get sides(): readonly string[] {
    return this.data.sides;
  }

  get current(): readonly string[] {
    return this.data.current;
  }

  get tick(): number {
    return this.data.tick;
  }

  get seated(): boolean {
    return this.currentSeats.some((seat) => !this.sitsOut(seat));
  }

  get allEnded(): boolean {
    return this.currentSeats.every((seat) => this.seat(seat).ended || this.sitsOut(seat));
  }

  get currentSeats(): number[] {
    return this.data.seats.map((_, seat) => seat).filter((seat) => this.isCurrent(seat));
  }

  get acting(): Acting {
    return { sides: this.current, only: this.data.initiative?.active ?? undefined };
  }

  get policy(): TurnPolicy {
    return this.#effects.policy();
  }

  /** Changes with each turn in which a seat can plan, and under the other policies with each turn of each side. */
  get key(): string {
    const { turn, initiative } = this.data;
    return `${turn} ${initiative ? `#${initiative.seatTurns}` : this.current.join()}`;
  }

  /** The match's turn, where the seats' own do not tell it. */
  get matchTurn(): number | undefined {
    return this.#hasSeatTurns ? this.data.turn : undefined;
  }

  isCurrent(seat: number): boolean {
    const { current, initiative } = this.data;
    return initiative ? initiative.active?.seat === seat : current.includes(this.seat(seat).side);
  }

  seat(index: number): SeatData {
    const seat = this.data.seats[index];
    if (!seat) throw new RangeError(`The match has no seat ${index}.`);
    return seat;
  }

  /** Whether it is a side's time to plan, though its seats may have ended their turns. */
  isPlanning(side: string): boolean {
    return this.data.planning && this.current.includes(side);
  }

  /** A side that is waiting stays in "plan" through another's commit, which it has no way to know of. */
  phaseOf(side: string): Phase {
    const knowsOfTicks = this.current.includes(side) || this.allEnded;
    return !this.data.planning && knowsOfTicks ? "resolve" : "plan";
  }

  /** Whether it is a seat's time to plan, though it may have ended its turn. */
  checkOpen(seat: number): Reply {
    if (this.sitsOut(seat)) return refuse("out", "You are out of this match.");
    if (!this.isCurrent(seat)) return refuse("not-your-turn", "It is not your turn.");
    return this.data.planning ? ok : refuse("resolving", "The turn is being played out.");
  }

  giveTurn(sides: readonly string[]): void {
    this.data.current = sides;
    this.data.tick = 0;
    this.#openSeats();
    this.#effects.refresh(this.acting);
    this.publishTurnBegan();
  }

  publishTurnBegan(): void {
    this.#effects.publishTurnBegan(this.acting);
  }

  /** Begins the match, or a phase of it. */
  begin(phase: string | undefined): void {
    Object.assign(this.data, { phase, current: [], initiative: undefined });
    if (phase !== undefined) this.#effects.publishPhaseBegan(phase);
    this.policy.begin(this);
  }

  changePhase(): boolean {
    const phase = this.#effects.nextPhase();
    if (phase === undefined) return false;
    for (const seat of this.data.seats) seat.ended = true;
    this.begin(phase);
    return true;
  }

  beginRound(): void {
    if (!this.changePhase()) this.policy.begin(this);
  }

  /** Takes the turn from whoever has it, for a new floor. One that was under way counts as played to its end. */
  cutShort(isUnplayed: boolean): void {
    // In real time, seats count their own turns.
    if (this.policy.realTime) for (const seat of this.data.seats.keys()) this.renew(seat);
    else for (const seat of this.data.seats) seat.ended = true;
    if (this.data.initiative) this.#amend({ active: null });
    this.data.current = [];
    if (!isUnplayed) {
      this.nextTurn();
      this.age(this.policy.ticksPerTurn);
    }
    this.data.floorBeganIn = this.data.turn;
  }

  beginOrder(): void {
    const fix = (): void =>
      this.#amend({ order: this.#effects.orderOfInitiative(), index: -1, active: null });
    this.data.current = [];
    // Handlers need an order to tell whose turn is ahead, and may then change it.
    fix();
    this.#effects.publishTurnBegan({ sides: this.sides });
    fix();
  }

  activateNext(): boolean {
    const { order = [], index = -1, seatTurns = 0 } = this.data.initiative ?? {};
    const id = order[index + 1];
    if (id === undefined) return false;
    const slot = this.#effects.slotOf(id);
    this.#amend({ index: index + 1 });
    if (!slot || (slot.seat !== null && this.sitsOut(slot.seat))) return true;
    const acting = { sides: [slot.side], only: slot };
    this.#effects.refresh(acting);
    this.#effects.publishTurnBegan(acting);
    const active = this.#effects.canAct(id) ? this.#effects.slotOf(id) : undefined;
    if (!active) return true;
    this.#amend({ active, seatTurns: seatTurns + (active.seat === null ? 0 : 1) });
    this.data.current = [active.side];
    this.data.tick = 0;
    this.#openSeats();
    return true;
  }

  deactivate(): void {
    this.#amend({ active: null });
    this.data.current = [];
    this.#effects.refresh(this.acting);
  }

  set({ planning, running }: { planning: boolean; running: boolean }): void {
    this.data.planning = planning;
    this.data.running = running;
  }

  handOver(seat?: number): void {
    this.#effects.handOver(seat === undefined ? this.currentSeats : [seat]);
  }

  renew(seat: number): void {
    this.seat(seat).turn += 1;
    this.seat(seat).ended = this.sitsOut(seat);
  }

  nextTurn(): void {
    this.data.turn += 1;
    this.data.tick = 0;
    this.#effects.expireEffects();
  }

  age(ticks: number): void {
    this.data.time += ticks;
    this.#effects.expireEffects();
  }

  /** Whether a seat can have more turns than the match, other than by `renew`. */
  get #hasSeatTurns(): boolean {
    return this.data.phase !== undefined || this.data.initiative !== undefined;
  }

  #openSeats(): void {
    for (const seat of this.currentSeats) {
      const { turn, ended } = this.seat(seat);
      this.seat(seat).turn = Math.max(this.data.turn, ended && this.#hasSeatTurns ? turn + 1 : turn);
      this.seat(seat).ended = this.sitsOut(seat);
    }
  }

  /** It is replaced and never changed, so that copies of the clock can share it. */
  #amend(change: Partial<Initiative>): void {
    this.data.initiative = {
      order: [],
      index: -1,
      active: null,
      seatTurns: 0,
      ...this.data.initiative,
      ...change,
    };
  }

  sitsOut(seat: number): boolean {
    const { resigned, side } = this.seat(seat);
    return resigned || this.#effects.isOut(side);
  }
}
