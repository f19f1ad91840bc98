import type { Coroutine } from "../../../../shared/coroutine.ts";
import { sameJson } from "../../../../shared/json.ts";
import type { CommandData, OrderFrame } from "../../../../shared/protocol/frame.ts";
import { LIMITS } from "../../../../shared/protocol/limits.ts";
import { type Answer, ok, type Refusal, type Reply, refuse } from "../../../../shared/protocol/reply.ts";
import type { NextInput, Reason, Subject } from "../../../../shared/protocol/usable.ts";
import type { Execution } from "../commands/command.ts";
import { KEEP_STATE_IN_THE_WORLD } from "../definition/command-checks.ts";
import type { EntityStore } from "../world/entity-store.ts";
import type { Rules } from "../world/rules.ts";
import type { Clock } from "../world/world-state.ts";
import { CommandQueue, type CommandQueueData } from "./command-queue.ts";
import { Draft, type Drafted } from "./draft.ts";
import { type Offers, offersOn } from "./options.ts";
import type { Entry, UndoStack } from "./undo-stack.ts";
import { NOTHING_USABLE, nextInputOn, type UsableAnswer, usableOn } from "./usable.ts";
import { reasonOn } from "./why-not.ts";

export interface PlannerData extends CommandQueueData {
  readonly nextId: number;
}

/** A side's view. */
interface Known {
  readonly store: EntityStore;
  readonly order: OrderFrame | undefined;
}

const NOTHING_TO_UNDO = refuse("nothing-to-undo", "There is nothing to undo.");
const PLAN_TOO_LONG = refuse("plan-too-long", `A plan holds at most ${LIMITS.planLength} commands.`);

/**
 * The plans of one side's seats. It is handed that side's view and nothing else, so no refusal, option,
 * path or odds can depend on what the side does not know.
 */
export class Planner {
  readonly commands: CommandQueue;
  readonly #rules: Rules;
  readonly #view: EntityStore;
  readonly #known: Known;
  readonly #clock: Clock;
  #nextId: number;
  #draft: Draft | undefined;
  /** A draft is valid until the view is edited or, as rules can read it, the clock moves on. */
  #draftedAt = { edits: 0, turn: 0, time: 0 };

  constructor(rules: Rules, view: Known, clock: Clock, data: PlannerData) {
    this.#rules = rules;
    this.#view = view.store;
    this.#known = view;
    this.#clock = clock;
    this.#nextId = data.nextId;
    this.commands = new CommandQueue(data);
  }

  /** The view with all that is under way or queued executed on it. */
  get draft(): Draft {
    const { turn, time } = this.#clock;
    const { edits } = this.#view;
    const last = this.#draftedAt;
    if (edits !== last.edits || turn !== last.turn || time !== last.time) {
      this.#draft = undefined;
      this.#draftedAt = { edits, turn, time };
    }
    this.#draft ??= new Draft(this.#rules, this.#view, this.#clock);
    const { running, entries } = this.commands;
    this.#draft.show(running.length > 0 ? [...running, ...entries] : entries);
    return this.#draft;
  }

  canUndoEdit(seat: number): boolean {
    return this.commands.stackOf(seat).canUndoEdit;
  }

  canRedo(seat: number): boolean {
    return this.commands.stackOf(seat).canRedo;
  }

  /** A command that was `confirmed` once is not checked again, so under changed rules it stays, as blocked. */
  queue(seat: number, command: CommandData, confirmed = false): Reply {
    const entry = { id: this.#nextId, seat, command, script: null };
    const verdict = confirmed ? ok : this.#tryTwice(entry);
    if (!verdict.ok) return verdict;
    this.#nextId += 1;
    this.commands.stackOf(seat).push(entry);
    return ok;
  }

  undo(seat: number): Reply {
    return this.#takeBack(seat, (stack) => stack.undo()) ? ok : NOTHING_TO_UNDO;
  }

  undoEdit(seat: number): Reply {
    return this.#takeBack(seat, (stack) => stack.undoEdit()) ? ok : NOTHING_TO_UNDO;
  }

  /** Brings back the command last undone or struck out. Any that no longer passes its check is marked as blocked. */
  redo(seat: number): Reply {
    const stack = this.commands.stackOf(seat);
    if (stack.canRedo && stack.size >= LIMITS.planLength) return PLAN_TOO_LONG;
    return stack.redo() ? ok : refuse("nothing-to-redo", "There is nothing to redo.");
  }

  remove(seat: number, entry: number): Reply {
    const removed = this.#takeBack(seat, (stack) => stack.strike(({ id }) => id === entry));
    return removed ? ok : refuse("unknown-entry", "That command is not in your plan.");
  }

  clear(seat: number, actor: string): Reply {
    const removed = this.#takeBack(seat, (stack) => stack.strike(({ command }) => command.actor === actor));
    return removed ? ok : refuse("nothing-planned", "You have planned nothing for that actor.");
  }

  /** What a command would do if it were queued now. */
  check(seat: number, command: CommandData): Execution {
    const verdict = this.#checkForm(seat, command);
    return verdict.ok ? this.draft.attempt(command) : verdict;
  }

  /** The draft with one command more, as its last result. It is taken off again when `draft` is next read. */
  draftWith(
    seat: number,
    command: CommandData,
  ): Answer<{ readonly draft: Draft; readonly drafted: Drafted }> {
    const verdict = this.#checkForm(seat, command);
    if (!verdict.ok) return verdict;
    const { draft } = this;
    const drafted = draft.append({ id: this.#nextId, seat, command, script: null });
    const result = draft.ifAimedAtKnown(drafted);
    return result.ok ? { ok: true, draft, drafted } : result;
  }

  /** Commands that `queue` would accept now. */
  *offers(seat: number, actor: string, type?: string): Coroutine<Offers> {
    return this.#admit(seat, actor).ok
      ? yield* offersOn(this.draft, actor, type)
      : { commands: [], cut: false };
  }

  *usable(seat: number, actor: string, on?: string): Coroutine<UsableAnswer> {
    return this.#admit(seat, actor).ok ? yield* usableOn(this.draft, actor, on) : NOTHING_USABLE;
  }

  *nextInput(seat: number, command: CommandData): Coroutine<Answer<NextInput>> {
    const verdict = this.#checkForm(seat, command);
    return verdict.ok ? { ok: true, ...(yield* nextInputOn(this.draft, command)) } : verdict;
  }

  /** Whether a seat can give commands to an actor now. */
  commandsActor(seat: number, actor: string): boolean {
    return this.#checkActor(seat, actor).ok;
  }

  *whyNot(
    seat: number,
    actor: string,
    subject: Subject,
  ): Coroutine<Answer<{ readonly reason: Reason | null }>> {
    const verdict = this.#admit(seat, actor);
    return verdict.ok ? { ok: true, reason: yield* reasonOn(this.draft, actor, subject) } : verdict;
  }

  /** Fixes the steps of these seats' commands and hands them over. Blocked ones are dropped, and returned. */
  handOver(seats: readonly number[]): { entry: Entry; refusal: Refusal }[] {
    const blocked = [];
    for (const { entry, result } of [...this.draft.results]) {
      if (entry.script !== null || !seats.includes(entry.seat)) continue;
      const stack = this.commands.stackOf(entry.seat);
      if (result.ok) {
        stack.replace({ ...entry, script: result.script });
      } else {
        stack.discard(({ id }) => id === entry.id);
        blocked.push({ entry, refusal: result });
      }
    }
    for (const seat of seats) this.commands.stackOf(seat).forgetHistory();
    return blocked;
  }

  toJSON(): PlannerData {
    return { nextId: this.#nextId, ...this.commands.toJSON() };
  }

  /** Later commands that were handed over had their steps fixed on a draft that no longer stands, and get new ones. */
  #takeBack(seat: number, take: (stack: UndoStack) => boolean): boolean {
    const before = this.commands.entries;
    if (!take(this.commands.stackOf(seat))) return false;
    const later = this.commands.entries.filter(
      (entry, index) => entry !== before[index] && entry.script !== null,
    );
    if (later.length === 0) return true;
    for (const entry of later) this.commands.stackOf(entry.seat).replace({ ...entry, script: null });
    for (const { entry, result } of this.draft.results) {
      const old = later.find(({ id }) => id === entry.id);
      if (old) this.commands.stackOf(entry.seat).replace(result.ok ? { ...old, script: result.script } : old);
    }
    return true;
  }

  /** A command is tried and then drafted, and that it does the same both times shows that undo will hold. */
  #tryTwice(entry: Entry): Reply {
    const trial = this.check(entry.seat, entry.command);
    if (!trial.ok) return trial;
    if (sameJson(this.draft.append(entry).result, trial)) return ok;
    const { type } = entry.command;
    this.#rules.onFault(
      new Error(
        `The command "${type}" did not do the same twice, so it keeps state of its own or is left to chance. ${KEEP_STATE_IN_THE_WORLD} Roll with chance(...).`,
      ),
    );
    return refuse("fault", "That command met a fault in the game's code, and did nothing.");
  }

  #checkForm(seat: number, command: CommandData): Reply {
    const verdict = this.#admit(seat, command.actor);
    if (!verdict.ok) return verdict;
    const definition = this.#rules.game.commands.get(command.type);
    const inputs = ["type", "actor", ...Object.keys(definition?.input ?? {})];
    const spare = definition && Object.keys(command).find((key) => !inputs.includes(key));
    return spare === undefined ? ok : refuse("invalid", `${definition?.label} takes no "${spare}".`);
  }

  #admit(seat: number, actor: string): Reply {
    const verdict = this.#checkActor(seat, actor);
    return verdict.ok && this.commands.stackOf(seat).size >= LIMITS.planLength ? PLAN_TOO_LONG : verdict;
  }

  #checkActor(seat: number, actor: string): Reply {
    if (!this.#view.get(actor) && this.draft.state.store.get(actor)?.seat === seat)
      return refuse("not-your-actor", "That actor exists only in the plan so far.");
    if (this.#view.get(actor)?.seat !== seat)
      return refuse("not-your-actor", "That is not one of your actors.");
    if (this.#view.get(actor)?.controller !== "seat")
      return refuse("taken-over", "That actor is out of your hands.");
    const { order } = this.#known;
    const waits = order && order.active !== actor && !this.#rules.kind(this.#view.get(actor)?.kind ?? "").per;
    return waits ? refuse("not-its-turn", "It is another actor's turn.") : ok;
  }
}
