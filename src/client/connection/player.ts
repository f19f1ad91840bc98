import type { CommandData, Preview } from "../../../shared/protocol/frame.ts";
import type { GameInfo } from "../../../shared/protocol/game-info.ts";
import {
  type Answer,
  type Refusal,
  RefusedError,
  type Reply,
  refuse,
} from "../../../shared/protocol/reply.ts";
import type { Action, Admission, Intent } from "../../../shared/protocol/requests.ts";
import { CLOSE } from "../../../shared/protocol/socket.ts";
import type { TerrainData } from "../../../shared/space/index.ts";
import { call } from "./api.ts";
import { type Link, openLink } from "./link.ts";
import { Outbox } from "./outbox.ts";
import { type View, viewOf } from "./view.ts";

const ENDINGS = {
  replaced: refuse("replaced", "This seat was opened somewhere else."),
  gone: refuse("gone", "The match is no longer on the server."),
  closed: refuse("closed", "This connection was closed."),
} as const;

export type Status = "connected" | "reconnecting" | keyof typeof ENDINGS;

const DRAIN_MS = 2000;
const FIRST_RETRY_MS = 100;
const LONGEST_RETRY_MS = 3000;

/**
 * One seat in one match. Calls may overlap, keep their order and never reject. After a lost connection it
 * comes back by itself and sends again what was unanswered, which the server applies once.
 */
export class Player {
  readonly matchId: string;
  readonly seat: number;
  /** Opens this seat from anywhere. Keep it secret. */
  readonly ticket: string;
  /** Gives someone else a seat. */
  readonly invite: string;
  readonly game: GameInfo;
  readonly terrain: TerrainData;
  readonly #url: string;
  readonly #outbox = new Outbox();
  readonly #listeners = new Set<() => void>();
  readonly #clientId = crypto.getRandomValues(new BigUint64Array(1)).join();
  #epoch: number;
  #link: Link;
  #view: View;
  #status: Status = "connected";
  #problem: string | undefined;
  #sequence = 0;
  /** In real time, what follows an `endTurn` is meant for the next turn, though the view does not show that yet. */
  #turnAhead = 0;
  #retry: ReturnType<typeof setTimeout> | undefined;

  constructor(url: string, admission: Admission, link: Link) {
    this.matchId = admission.matchId;
    this.seat = admission.seat;
    this.ticket = admission.ticket;
    this.invite = admission.invite;
    this.game = admission.game;
    this.terrain = admission.terrain;
    this.#url = url;
    this.#epoch = admission.epoch;
    this.#link = link;
    this.#view = viewOf(link.frame, this.seat);
    this.#adopt(link);
  }

  get view(): View {
    return this.#view;
  }

  /** What the server said of a match that is gone because it cannot be loaded. */
  get problem(): string | undefined {
    return this.#problem;
  }

  get status(): Status {
    return this.#status;
  }

  /** Calls back after each change of view or status. Returns the way to stop that. */
  subscribe(listener: () => void): () => void {
    this.#listeners.add(listener);
    return () => void this.#listeners.delete(listener);
  }

  /** The first view, the present one included, that passes a test. It rejects if the seat is lost or closed first. */
  until(test: (view: View) => boolean): Promise<View> {
    return new Promise((resolve, reject) => {
      const check = (): void => {
        const ending = this.#ending;
        if (test(this.#view)) resolve(this.#view);
        else if (ending) reject(new RefusedError(ending.code, ending.message));
        else return;
        this.#listeners.delete(check);
      };
      this.#listeners.add(check);
      check();
    });
  }

  /** For the host, once those who are going to play have joined. */
  start(): Promise<Reply> {
    return this.#intend({ type: "start" });
  }

  queue(command: CommandData): Promise<Reply> {
    return this.#intend({ type: "queue", command });
  }

  undo(): Promise<Reply> {
    return this.#intend({ type: "undo" });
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

  /** Commands that `queue` would accept now, of one type or of all. */
  async options(actor: string, type?: string): Promise<CommandData[]> {
    const answer = await this.#outbox.post<{ commands: CommandData[] }>("options", { actor, type });
    return answer.ok ? answer.commands : [];
  }

  /** What a command would cost and do if it were queued now. */
  preview(command: CommandData): Promise<Answer<Preview>> {
    return this.#outbox.post("preview", { command });
  }

  /** Disconnects, and keeps the seat. Calls that were made before get a moment for their answers. */
  async close(): Promise<void> {
    if (this.#status === "connected") await this.#outbox.drained(DRAIN_MS);
    if (!this.#ending) this.#setStatus("closed");
    await this.#link.leave();
  }

  get #turn(): number {
    return Math.max(this.#view.turn, this.#turnAhead);
  }

  get #ending(): Refusal | undefined {
    return this.#status === "connected" || this.#status === "reconnecting"
      ? undefined
      : ENDINGS[this.#status];
  }

  #intend(action: Action): Promise<Reply> {
    const intent: Intent = { id: `${this.#clientId}:${++this.#sequence}`, turn: this.#turn, action };
    return this.#outbox.post("intent", intent);
  }

  #adopt(link: Link): void {
    this.#link = link;
    this.#view = viewOf(link.frame, this.seat);
    this.#outbox.use(link);
    this.#setStatus("connected");
    link.listen({
      onFrame: (frame) => {
        this.#view = viewOf(frame, this.seat);
        this.#notify();
      },
      onClose: (code) => this.#onClose(code),
    });
  }

  #onClose(code: number): void {
    if (this.#ending) return;
    this.#outbox.use(undefined);
    if (code === CLOSE.replaced) this.#setStatus("replaced");
    else if (code === CLOSE.stopped) this.#setStatus("gone");
    else {
      this.#retryAfter(FIRST_RETRY_MS);
      this.#setStatus("reconnecting");
    }
  }

  #retryAfter(delayMs: number): void {
    this.#retry = setTimeout(async () => {
      try {
        const admission = await call<Admission>(this.#url, "resume", {
          ticket: this.ticket,
          epoch: this.#epoch,
        });
        this.#epoch = admission.epoch;
        const link = this.#ending ? undefined : await openLink(this.#url, admission);
        if (this.#ending) await link?.leave();
        else if (link) this.#adopt(link);
      } catch (error) {
        if (this.#ending) return;
        const code = error instanceof RefusedError ? error.code : "";
        if (error instanceof RefusedError && code === "stopped") this.#problem = error.message;
        if (code === "replaced") this.#setStatus("replaced");
        else if (code === "unknown-ticket" || code === "stopped") this.#setStatus("gone");
        else this.#retryAfter(Math.min(2 * delayMs, LONGEST_RETRY_MS));
      }
    }, scattered(delayMs));
  }

  #setStatus(status: Status): void {
    this.#status = status;
    const ending = this.#ending;
    if (ending) {
      clearTimeout(this.#retry);
      this.#outbox.shut(ending);
    }
    this.#notify();
  }

  #notify(): void {
    for (const listener of [...this.#listeners]) listener();
  }
}

/** So that the clients of a restarted server do not all come back in the same instant. */
function scattered(delayMs: number): number {
  return delayMs * (0.5 + Math.random() / 2);
}
