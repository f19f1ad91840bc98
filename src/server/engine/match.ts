/**
 * A match is a pure state machine: seats' actions and ticks go in, and each side's frame comes out. It has
 * no clock, socket or store, and `toJSON` holds all of it at any tick.
 */

import { sha256 } from "@noble/hashes/sha2.js";
import { bytesToHex, utf8ToBytes } from "@noble/hashes/utils.js";
import { type Coroutine, finish } from "../../../shared/coroutine.ts";
import type { LobbyPicks } from "../../../shared/protocol/choice.ts";
import type { CommandData, Outcome, Preview } from "../../../shared/protocol/frame.ts";
import { type Answer, ok, type Reply, refuse } from "../../../shared/protocol/reply.ts";
import type { Action } from "../../../shared/protocol/requests.ts";
import { NO_SEAT } from "../../../shared/protocol/socket.ts";
import type { NextInput, Reason, Subject } from "../../../shared/protocol/usable.ts";
import { type Ledger, type Lore, ledgerOf } from "./definition/knowledge.ts";
import type { Level } from "./definition/level.ts";
import { readVariable } from "./definition/variable.ts";
import { Departures } from "./departures.ts";
import type { Picture } from "./frames/pictures.ts";
import type { MatchData } from "./match-data.ts";
import type { MatchFrame, MatchFrames } from "./match-frames.ts";
import { type MatchContext, type MatchParts, partsOf } from "./match-parts.ts";
import type { Side } from "./perception/side.ts";
import { PUBLIC } from "./perception/view.ts";
import type { Offers } from "./planning/options.ts";
import type { Planner } from "./planning/planner.ts";
import { NOTHING_USABLE, type UsableAnswer } from "./planning/usable.ts";
import { resign } from "./resignation.ts";
import type { OpenPrompt, Prompts } from "./resolving/prompts.ts";
import type { SeatProfile } from "./seat-profile.ts";
import { openingPosition, sidesFor } from "./setup.ts";
import type { Simulation } from "./simulation.ts";
import { RESOLVING, type TurnPolicy } from "./turns/turn-policy.ts";
import { copyOfTurns, type TurnData, type Turns } from "./turns/turns.ts";
import { dataOfGround } from "./world/ground.ts";
import { Rules } from "./world/rules.ts";
import type { World } from "./world/world.ts";

export type { MatchContext, MatchFrame };

export type Facts = Pick<MatchData, "entities" | "ground" | "notes">;

/** A match in which no seat could plan for so many turns is ended, since the server plays such turns in one go. */
const MAX_TURNS_WITHOUT_PLAYERS = 200;

const OVER = refuse("over", "The match is over.");
const ASKING = refuse("prompt-open", "A question must be answered first.");

export class Match {
  readonly #context: MatchContext;
  /** These are made anew for each floor. */
  #parts: MatchParts;
  readonly #departures: Departures;

  /** `players` is their number, or each one's side. `lore` has the keys that each learnt in earlier matches. */
  static start(
    context: MatchContext,
    seed: string,
    players: number | readonly string[],
    lore: readonly Lore[] = [],
    picks: Partial<LobbyPicks> = {},
    profiles: readonly SeatProfile[] = [],
  ): Match {
    const { game, level, onFault } = context;
    const seating = sidesFor(game, level, players).map((side, seat) => ({
      side,
      lore: lore[seat] ?? [],
      profile: profiles[seat],
    }));
    const { data, reveals } = openingPosition(new Rules(game, level, onFault), level, seed, seating, picks);
    const match = new Match(context, data);
    const simulation = match.#simulation;
    simulation.beginFloor();
    for (const event of reveals) simulation.change(() => simulation.state.transactions.announce(event));
    match.#turns.begin(data.turns.phase);
    match.#flushViews();
    simulation.compact();
    return match;
  }

  constructor(context: MatchContext, data: MatchData) {
    this.#context = context;
    this.#parts = partsOf(context, data);
    this.#departures = new Departures(context, data);
    // A match that is loaded has its prompt open again. One that is yet to begin has none.
    if (data.turns.planning || data.turns.running) this.#prompts.settle();
    if (data.isUnperceived) this.intervene(() => undefined);
  }

  /** The truth, for tests and tools. Nothing from it may be sent to a player. */
  get world(): World {
    return this.#simulation.state.world;
  }

  /** The same as plain data. */
  get facts(): Facts {
    const { store, transactions } = this.#simulation.state;
    return { entities: store.all(), ground: dataOfGround(store.ground), notes: transactions.variables };
  }

  /** That of the floor that the match is on. */
  get level(): Level {
    return this.#parts.laterLevel ?? this.#context.level;
  }

  /** Whether the next tick enters another floor. */
  get isLeaving(): boolean {
    return this.#departures.pending !== undefined;
  }

  get outcome(): Outcome | null {
    return this.#simulation.outcome;
  }

  /** Whether ticks are due. */
  get running(): boolean {
    return this.outcome === null && this.#turns.data.running && !this.prompt;
  }

  /** Whether they are due with nobody planning. They then need no input, and follow from what has been applied. */
  get resolving(): boolean {
    return this.running && !this.#turns.data.planning;
  }

  get turns(): Readonly<TurnData> {
    return this.#turns.data;
  }

  /** That of the phase that is on. */
  get policy(): TurnPolicy {
    return this.#turns.policy;
  }

  /** The prompt that waits for a seat's answer. Until it has one, nobody plans and no tick runs. */
  get prompt(): OpenPrompt | undefined {
    return this.#prompts.open;
  }

  /** Changes with each turn. */
  get planKey(): string {
    return this.#turns.key;
  }

  /** Also changes as a prompt opens or closes: whenever the match comes to wait for something else. */
  get turnKey(): string {
    const prompts = 2 * (this.turns.answers ?? 0) + (this.prompt ? 1 : 0);
    return prompts > 0 ? `${this.planKey} ?${prompts}` : this.planKey;
  }

  /**
   * Applies a seat's action. A refusal changes nothing. An action from the journal is `confirmed`: a command in it
   * that the present rules reject is queued all the same, and shows as blocked.
   */
  apply(seat: number, action: Action, { confirmed = false } = {}): Reply {
    const isOpen = action.type === "reopenTurn" ? this.#checkOpen(seat) : this.#checkPlanning(seat);
    const verdict = action.type === "answer" && !this.outcome ? ok : isOpen;
    if (!verdict.ok) return verdict;
    const reply = this.#perform(seat, action, confirmed);
    this.#flushViews();
    return reply;
  }

  resign(seat: number): Reply {
    if (this.outcome) return OVER;
    if (this.#turns.seat(seat).resigned) return refuse("out", "You are out of this match.");
    const wasPlanning = this.mayPlan(seat);
    resign(this.#simulation, this.#turns, seat);
    this.#simulation.perceive();
    if (wasPlanning && this.outcome === null) this.policy.onEnded(this.#turns, seat);
    this.#flushViews();
    return ok;
  }

  /** Ends the match from outside its rules. Nobody wins. */
  stop(text: string): Reply {
    if (this.outcome) return OVER;
    this.#simulation.end({ winners: [], text, stopped: true });
    this.#flushViews();
    return ok;
  }

  /** Whether a seat can queue commands now. */
  mayPlan(seat: number): boolean {
    return this.#checkPlanning(seat).ok;
  }

  /** Whether it is a seat's turn and it has not ended it, though a commit or a prompt may hold it up. */
  isOnTurn(seat: number): boolean {
    return this.#turns.isCurrent(seat) && !this.#turns.seat(seat).ended;
  }

  /** Whether a seat has resigned, or its side is out. */
  sitsOut(seat: number): boolean {
    return this.#turns.sitsOut(seat);
  }

  /** Time is up: an open prompt gets its default, or else every seat that is still planning ends its turn. */
  timeUp(): void {
    const { prompt } = this;
    if (prompt)
      return void this.apply(prompt.seat, {
        type: "answer",
        prompt: prompt.id,
        value: prompt.question.default,
      });
    const late = this.#turns.currentSeats.filter((seat) => this.mayPlan(seat));
    for (const seat of late) this.apply(seat, { type: "endTurn" });
  }

  /** Runs one tick. Whether it changed any side's view. */
  tick(): boolean {
    if (!this.running) throw new Error("No tick is due.");
    if (this.isLeaving) return this.#enterFloor();
    const turns = this.#turns;
    const simulation = this.#simulation;
    const { turn } = turns.data;
    const { acting } = turns;
    const stepped = simulation.act(acting);
    turns.data.tick += 1;
    simulation.perceive(acting);
    this.#prompts.settle();
    if (this.prompt) turns.data.isHeld = true;
    else this.#endTick(stepped || simulation.busy);
    const hasChanged = this.#flushViews(turn);
    if (!this.running) simulation.compact();
    return hasChanged;
  }

  /** Changes the world from outside the rules, as a script or a test does. */
  intervene(change: (world: World) => void): void {
    this.#simulation.change(change);
    this.#flushViews();
  }

  /** Nothing else may be done with the match until the search has ended. */
  *searchOffers(seat: number, actor: string, type?: string): Coroutine<Offers> {
    return this.mayPlan(seat)
      ? yield* this.#plannerOf(seat).offers(seat, actor, type)
      : { commands: [], cut: false };
  }

  /** Likewise. */
  *searchUsable(seat: number, actor: string, on?: string): Coroutine<UsableAnswer> {
    return this.mayPlan(seat) ? yield* this.#plannerOf(seat).usable(seat, actor, on) : NOTHING_USABLE;
  }

  /** Likewise. */
  *searchNextInput(seat: number, command: CommandData): Coroutine<Answer<NextInput>> {
    const verdict = this.#checkPlanning(seat);
    return verdict.ok ? yield* this.#plannerOf(seat).nextInput(seat, command) : verdict;
  }

  /** Likewise. */
  *searchReason(
    seat: number,
    actor: string,
    subject: Subject,
  ): Coroutine<Answer<{ readonly reason: Reason | null }>> {
    const verdict = this.#checkPlanning(seat);
    return verdict.ok ? yield* this.#plannerOf(seat).whyNot(seat, actor, subject) : verdict;
  }

  offers(seat: number, actor: string, type?: string): Offers {
    return finish(this.searchOffers(seat, actor, type));
  }

  options(seat: number, actor: string, type?: string): CommandData[] {
    return this.offers(seat, actor, type).commands;
  }

  usable(seat: number, actor: string, on?: string): UsableAnswer {
    return finish(this.searchUsable(seat, actor, on));
  }

  preview(seat: number, command: CommandData): Answer<Preview> {
    const verdict = this.#checkPlanning(seat);
    return verdict.ok ? this.#frames.of(this.#turns.seat(seat).side).preview(seat, command) : verdict;
  }

  /** Without a seat, it has nothing that one seat alone may know. */
  frame(side: string, seat = NO_SEAT): MatchFrame {
    return this.#frames.frame(this.side(side), seat);
  }

  /** What a side knows, without its plan. */
  picture(side: string): Picture {
    return this.#frames.picture(side);
  }

  /** What nobody may be shown before the match is over: every entity, with the events addressed to everyone. */
  revealedPicture(): Picture {
    return this.#frames.revealedPicture();
  }

  /** For those who only watch: the seats, and the events addressed to everyone. */
  publicFrame(): MatchFrame {
    return this.frame(PUBLIC);
  }

  /** The same with every entity in it. No player may be sent this before the match is over. */
  revealedFrame(): MatchFrame {
    return Object.assign(this.publicFrame(), this.revealedPicture());
  }

  side(name: string): Side {
    const side = this.#simulation.sides.find((each) => each.name === name);
    if (!side) throw new RangeError(`No seat is on the side "${name}".`);
    return side;
  }

  /** What a seat's player has gained in this match. It may tell of hidden things until the match is over. */
  ledger(seat: number): Ledger {
    return readVariable(this.#simulation.state.transactions.variables, ledgerOf(seat));
  }

  /** By the game's `leaderboard`, if it has one. */
  score(seat: number): number | undefined {
    return this.#simulation.score(seat);
  }

  hash(): string {
    return bytesToHex(sha256(utf8ToBytes(JSON.stringify(this))));
  }

  toJSON(): MatchData {
    const { simulation, turns, laterLevel } = this.#parts;
    return {
      ...simulation.toJSON(),
      turns: copyOfTurns(turns.data),
      level: laterLevel,
      ...this.#departures.toJSON(),
    };
  }

  get #turns(): Turns {
    return this.#parts.turns;
  }

  get #simulation(): Simulation {
    return this.#parts.simulation;
  }

  get #prompts(): Prompts {
    return this.#parts.prompts;
  }

  get #frames(): MatchFrames {
    return this.#parts.frames;
  }

  #enterFloor(): boolean {
    const { turn } = this.turns;
    const { isTurnUnplayed = false } = this.#departures.pending ?? {};
    const next = this.#departures.leave(this.toJSON());
    if (next) this.#parts = partsOf(this.#context, next);
    this.#turns.cutShort(isTurnUnplayed);
    if (next) this.#simulation.beginFloor();
    this.#turns.beginRound();
    this.#flushViews(turn);
    this.#simulation.compact();
    return true;
  }

  #perform(seat: number, action: Action, confirmed: boolean): Reply {
    const planner = this.#plannerOf(seat);
    const { policy } = this;
    switch (action.type) {
      case "queue":
        return planner.queue(seat, action.command, confirmed);
      case "undo":
        return planner.undo(seat);
      case "undoEdit":
        return planner.undoEdit(seat);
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
      case "answer":
        return this.#prompts.answer(seat, action.prompt, action.value);
      case "start":
        return refuse("started", "The match has started already.");
    }
  }

  #checkOpen(seat: number): Reply {
    return this.outcome ? OVER : this.prompt ? ASKING : this.#turns.checkOpen(seat);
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

  /** A turn that no seat is left to end ends by itself, and so does a match that has long had no player in it. */
  #keepMoving(): void {
    const turns = this.#turns;
    const { data } = turns;
    if (data.planning && !data.running && turns.allEnded) this.policy.onEnded(turns, undefined);
    if (data.planning) data.lastPlanned = data.turn;
    if (data.turn - data.lastPlanned > MAX_TURNS_WITHOUT_PLAYERS)
      this.#simulation.end({ winners: [], text: "No player is left." });
  }

  /** Lets the policy go on after a tick. */
  #endTick(busy: boolean): void {
    const { data } = this.#turns;
    const { planning, initiative, turn } = data;
    data.isHeld = undefined;
    if (this.outcome === null && !this.#leaveIfDue(false)) {
      this.policy.onTick(this.#turns, busy);
      // The handlers of a turn that has just begun may have called for it.
      if (data.tick === 0 || data.turn !== turn) this.#leaveIfDue(data.turn !== turn);
    }
    if (data.planning !== planning || data.initiative !== initiative) this.#simulation.needsPerceiving();
  }

  #leaveIfDue(isTurnUnplayed: boolean): boolean {
    const isDue = this.#departures.ask(this.#simulation.state, isTurnUnplayed);
    if (isDue) this.#turns.set(RESOLVING);
    return isDue;
  }

  #perceive(): void {
    this.#simulation.perceive();
    this.#prompts.settle();
  }

  /** Lets everyone perceive what is left to perceive, and closes the sides' ticks. Whether any view changed. */
  #flushViews(formerTurn = this.turns.turn): boolean {
    this.#perceive();
    if (this.turns.isHeld && !this.prompt) {
      this.#endTick(true);
      this.#perceive();
    }
    if (!this.outcome && !this.prompt) this.#keepMoving();
    this.#perceive();
    let changed = false;
    for (const side of this.#simulation.sides) if (side.flush(this.turns.turn !== formerTurn)) changed = true;
    return changed;
  }
}
