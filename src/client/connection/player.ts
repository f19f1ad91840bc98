import type { Picks } from "../../../shared/protocol/choice.ts";
import type { CommandData, Preview, TalkLine } from "../../../shared/protocol/frame.ts";
import type { TurnReplay } from "../../../shared/protocol/replay.ts";
import { type Answer, RefusedError, type Reply } from "../../../shared/protocol/reply.ts";
import type { Intent, ReplayRequest } from "../../../shared/protocol/requests.ts";
import {
  type NextInput,
  type Reason,
  type Subject,
  type Usable,
  usableFrom,
} from "../../../shared/protocol/usable.ts";
import { Session } from "./session.ts";

/**
 * One seat in one match, or a spectator, who can only `replay`. Calls may overlap and keep their order. One that
 * answers with `ok` never rejects.
 */
export class Player extends Session {
  readonly #clientId = crypto.getRandomValues(new BigUint64Array(1)).join();
  #sequence = 0;
  /** In real time, what follows an `endTurn` is meant for the next turn, though the view does not show that yet. */
  #turnAhead = 0;
  /**
   * The lobby's choices that this player would have otherwise in a rematch.
   * @internal
   */
  rematchPicks: Picks = {};

  /** For the host, once those who are going to play have joined. */
  start(): Promise<Reply> {
    return this.#intend({ type: "start" });
  }

  queue(command: CommandData): Promise<Reply> {
    return this.#intend({ type: "queue", command });
  }

  /** Takes back the last command of the plan. */
  undo(): Promise<Reply> {
    return this.#intend({ type: "undo" });
  }

  /** Takes back the last change to the plan: a command that was added goes, and those that were struck out return. */
  undoEdit(): Promise<Reply> {
    return this.#intend({ type: "undoEdit" });
  }

  redo(): Promise<Reply> {
    return this.#intend({ type: "redo" });
  }

  /** Strikes out one of this seat's commands, by its id in `view.entries`. */
  remove(entry: number): Promise<Reply> {
    return this.#intend({ type: "remove", entry });
  }

  /** Strikes out all of one actor's commands. */
  clear(actor: string): Promise<Reply> {
    return this.#intend({ type: "clear", actor });
  }

  /** Has the queue carried out without ending the turn, in games that allow it. */
  commit(): Promise<Reply> {
    return this.#intend({ type: "commit" });
  }

  async endTurn(): Promise<Reply> {
    const pending = this.#intend({ type: "endTurn" });
    if (this.game.realTime) this.#turnAhead = this.#turn + 1;
    const reply = await pending;
    if (!reply.ok) this.#turnAhead = 0;
    return reply;
  }

  /** Takes back the end of the turn, while some other seat is still planning. */
  reopenTurn(): Promise<Reply> {
    return this.#intend({ type: "reopenTurn" });
  }

  /** Answers a prompt, by default the one in the view. An answer is final, and one that comes too late is refused. */
  answer(value: string, prompt = this.view.prompt?.id ?? 1): Promise<Reply> {
    return this.#intend({ type: "answer", prompt, value });
  }

  /**
   * What can be given for the first input that a command lacks. One input at a time, it reaches commands that have too
   * many mixes of inputs for `options`. It rejects as that does.
   */
  async candidates(command: CommandData): Promise<NextInput> {
    const answer = await this.ask<NextInput>("candidates", { command });
    if (!answer.ok) throw new RefusedError(answer.code, answer.message, answer.retryAfterSeconds);
    const { input, values, choices, cut } = answer;
    return { input, values, choices, cut };
  }

  /**
   * Commands that `queue` would accept now, of one type or of all. If the question itself is refused, it rejects
   * with a `RefusedError`: an empty list would say that the actor can do nothing.
   */
  async options(actor: string, type?: string): Promise<CommandData[]> {
    return (await this.offers(actor, type)).commands;
  }

  /** The same, and whether a limit has cut the list short. Asking for one type at a time then gives more. */
  async offers(actor: string, type?: string): Promise<{ commands: CommandData[]; cut: boolean }> {
    const answer = await this.ask<{ commands: CommandData[]; cut?: true }>("options", { actor, type });
    if (!answer.ok) throw new RefusedError(answer.code, answer.message, answer.retryAfterSeconds);
    return { commands: answer.commands, cut: answer.cut ?? false };
  }

  /**
   * The types of command that have an option and where the actor can walk, or the types that can be aimed `on` one
   * entity. It costs the server far less than `options`, and rejects as that does.
   */
  async usable(actor: string, on?: string): Promise<Usable> {
    const answer = await this.ask<Usable & { cut?: true }>("usable", { actor, on });
    if (!answer.ok) throw new RefusedError(answer.code, answer.message, answer.retryAfterSeconds);
    if (!answer.cut) return { types: answer.types, nodes: answer.nodes };
    const { commands } = this.game;
    const options = await Promise.all(commands.map(({ type }) => this.options(actor, type)));
    return usableFrom(commands, options.flat(), on);
  }

  /**
   * Why an actor has no use for a `type` of command, or can do nothing to the entity that it is asked `on`. The reason
   * is null if there is no target to try, or no command for such an entity.
   */
  whyNot(actor: string, subject: Subject): Promise<Answer<{ readonly reason: Reason | null }>> {
    return this.ask("whyNot", { actor, subject });
  }

  /** What a command would cost and do if it were queued now. */
  preview(command: CommandData): Promise<Answer<Preview>> {
    return this.ask("preview", { command });
  }

  /** In the lobby, one of `view.room.sides`. */
  chooseSide(side: string): Promise<Reply> {
    return this.#intend({ type: "side", side });
  }

  /** In the lobby, values for some of `game.lobby`. Only the host can pick for the match, or for a bot's `seat`. */
  pick(picks: Picks, seat?: number): Promise<Reply> {
    return this.#intend({ type: "pick", picks, ...(seat !== undefined && { seat }) });
  }

  /** For the host, in the lobby. */
  addBot(side?: string, picks?: Picks): Promise<Reply> {
    return this.#intend({ type: "addBot", side, ...(picks && { picks }) });
  }

  /** For the host. In the lobby it frees the seat; later, a bot takes it. */
  kick(seat: number): Promise<Reply> {
    return this.#intend({ type: "kick", seat });
  }

  resign(): Promise<Reply> {
    return this.#intend({ type: "resign" });
  }

  /**
   * Names the match in which to play again. The first offer stands, until one `replaces` it.
   * @internal
   */
  offerRematch(invite: string, replaces: string | null): Promise<Reply> {
    return this.#intend({ type: "rematch", invite, ...(replaces !== null && { replaces }) });
  }

  /**
   * The invite of the offer that stands, if there is one.
   * @internal
   */
  async rematchInvite(): Promise<string | null> {
    const answer = await this.ask<{ invite: string }>("rematch", {});
    return answer.ok ? answer.invite : null;
  }

  /** By default to the side, and in the lobby to all. */
  say(text: string, to: TalkLine["to"] = this.view.phase === "lobby" ? "all" : "side"): Promise<Reply> {
    return this.#intend({ type: "say", to, text });
  }

  ping(at: number, to: TalkLine["to"] = "side"): Promise<Reply> {
    return this.#intend({ type: "ping", to, at });
  }

  /** Tells the operator of a line of `view.talk`, by its id, or of a seat's name. A spectator can too. */
  report(about: { readonly line: number } | { readonly seat: number }, reason?: string): Promise<Reply> {
    const subject =
      "line" in about ? about : { arrival: this.view.room.arrivals?.[about.seat] ?? Number.MAX_SAFE_INTEGER };
    return this.ask("report", { ...subject, ...(reason?.trim() && { reason }) });
  }

  /** How fast this player would have turns play out. The slowest who is connected decides. It lasts as long as the socket. */
  setSpeed(speed: 1 | 2 | 4): Promise<Reply> {
    return this.ask("speed", { speed });
  }

  /**
   * Has a real-time match wait, or go on. It is honoured only while this is the match's one human player, and lasts as
   * long as the socket. Commands can be queued and sent off meanwhile.
   */
  setPaused(paused: boolean): Promise<Reply> {
    return this.ask("pause", { paused });
  }

  /** With this key, a spectator sees all that this side does, its plans and its talk included. */
  sideKey(): Promise<Answer<{ readonly sideKey: string }>> {
    return this.ask("sideKey", {});
  }

  /** A turn as it was seen: by default the latest, by this side. Other viewpoints open when the match is over. */
  replay(request: ReplayRequest = {}): Promise<Answer<TurnReplay>> {
    return this.ask("replay", request);
  }

  get #turn(): number {
    return Math.max(this.view.turn, this.#turnAhead);
  }

  #intend(action: Intent["action"]): Promise<Reply> {
    const intent: Intent = { id: `${this.#clientId}:${++this.#sequence}`, turn: this.#turn, action };
    return this.ask("intent", intent);
  }
}
