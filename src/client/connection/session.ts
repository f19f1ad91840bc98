import { sameJson } from "../../../shared/json.ts";
import type { Frame } from "../../../shared/protocol/frame.ts";
import type { GameInfo } from "../../../shared/protocol/game-info.ts";
import { type FloorFrame, groundOf } from "../../../shared/protocol/ground.ts";
import { infoInPhase } from "../../../shared/protocol/phase-info.ts";
import { type Answer, type Refusal, RefusedError, refuse } from "../../../shared/protocol/reply.ts";
import type { Admission, Setup } from "../../../shared/protocol/requests.ts";
import { CLOSE, PROTOCOL } from "../../../shared/protocol/socket.ts";
import type { TerrainData } from "../../../shared/space/index.ts";
import type { GroundMap } from "../../../shared/space/terrain/ground-map.ts";
import { type Link, openLink } from "./link.ts";
import { arrivalOf, type Mutes, unmutedTalk, withMute } from "./mutes.ts";
import { Outbox } from "./outbox.ts";
import { type View, viewOf } from "./view.ts";

const ENDINGS = {
  replaced: refuse("replaced", "This seat was opened somewhere else."),
  gone: refuse("gone", "The match is no longer on the server."),
  kicked: refuse("kicked", "You were removed from the match."),
  outdated: refuse("outdated", "This client and the server are of different versions."),
  closed: refuse("closed", "This connection was closed."),
} as const;

export type Status = "connected" | "reconnecting" | keyof typeof ENDINGS;

const DRAIN_MS = 2000;
const FIRST_RETRY_MS = 100;
const LONGEST_RETRY_MS = 2000;

/** Asks for the same seat again, given its epoch. */
export type Readmit = (epoch: number) => Promise<Admission>;

/** Throws if this client could not follow the server that admitted it. */
export function checkProtocol(admission: Admission): Admission {
  if (admission.protocol === PROTOCOL) return admission;
  throw new RefusedError(ENDINGS.outdated.code, ENDINGS.outdated.message);
}

/**
 * A connection to one match, for as long as it is open. After a lost connection it comes back by itself and sends again
 * what was unanswered, which the server applies once.
 */
export class Session {
  readonly matchId: string;
  /** Opens this seat from anywhere. Keep it secret. */
  readonly ticket: string;
  /** Gives someone else a seat. */
  readonly invite: string;
  /** This and `terrain` are the first level's, as it began. `view.floor` and `ground` have the present ones. */
  readonly level: string;
  readonly terrain: TerrainData;
  readonly setup: Setup;
  /**
   * As the seat was opened. A reconnection does not change it.
   * @internal
   */
  readonly away: Admission["away"];
  readonly #url: string;
  readonly #readmit: Readmit;
  readonly #outbox = new Outbox();
  readonly #listeners = new Set<() => void>();
  #admission: Admission;
  #game: GameInfo;
  #inPhase:
    | { readonly game: GameInfo; readonly phase: string | undefined; readonly info: GameInfo }
    | undefined;
  #clockAheadMs: number;
  #restarts = 0;
  #link: Link;
  #view: View;
  #floor: FloorFrame | undefined;
  #status: Status = "connected";
  #problem: string | undefined;
  #mutes: Mutes = new Map();
  #retry: ReturnType<typeof setTimeout> | undefined;

  /** @internal */
  constructor(
    url: string,
    admission: Admission & { readonly terrain: TerrainData },
    link: Link,
    readmit: Readmit,
  ) {
    this.matchId = admission.matchId;
    this.ticket = admission.ticket;
    this.invite = admission.invite;
    this.level = admission.setup.level;
    this.terrain = admission.terrain;
    this.setup = admission.setup;
    this.away = admission.away;
    this.#url = url;
    this.#readmit = readmit;
    this.#admission = admission;
    this.#game = admission.game;
    this.#clockAheadMs = admission.now - Date.now();
    this.#link = link;
    this.#view = this.#viewOf(link.frame);
    this.#adopt(link);
  }

  /** In the lobby, it moves up when an earlier seat is removed. */
  get seat(): number {
    return this.#view.seat;
  }

  /** By lobby choice and value, why this player cannot pick it in this lobby. Undefined if the game locks nothing. */
  get locks(): Admission["locks"] {
    return this.#admission.locks;
  }

  get view(): View {
    return this.#view;
  }

  /**
   * With the commands and the turn policy of the game's present phase. It is the same object until that changes, or the
   * server comes back with an edited game.
   */
  get game(): GameInfo {
    const [game, phase] = [this.#game, this.#view.gamePhase];
    if (this.#inPhase?.game !== game || this.#inPhase.phase !== phase)
      this.#inPhase = { game, phase, info: infoInPhase(game, phase) };
    return this.#inPhase.info;
  }

  /** The ground of the present floor as this side knows it, without its plan. It is the same object until that changes. */
  get ground(): GroundMap {
    return groundOf(this.#view, this);
  }

  /** How often the server has restarted under this connection. */
  get restarts(): number {
    return this.#restarts;
  }

  /** Until `view.deadline`, by the server's clock, which this device's may be far from. */
  get timeLeftMs(): number | null {
    const { deadline } = this.#view;
    return deadline === null ? null : Math.max(0, deadline - Date.now() - this.#clockAheadMs);
  }

  /** What the server said of a match that is gone because it cannot be loaded, or of a seat that is closed for want of a sign-in. */
  get problem(): string | undefined {
    return this.#problem;
  }

  get status(): Status {
    return this.#status;
  }

  /** Calls back after each change of view or status. Returns the function that unsubscribes. */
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

  /** Keeps a seat's chat and pings out of this view, or lets them in again. Nobody is told. */
  mute(seat: number, muted = true): void {
    this.mutes = withMute(this.#mutes, this.#view, seat, muted);
  }

  hasMuted(seat: number): boolean {
    return this.#mutes.has(arrivalOf(this.#view, seat));
  }

  /**
   * For a page to keep across a reload.
   * @internal
   */
  get mutes(): Mutes {
    return this.#mutes;
  }

  /** @internal */
  set mutes(mutes: Mutes) {
    this.#mutes = mutes;
    this.#view = this.#viewOf(this.#link.frame);
    this.#notify();
  }

  /** Disconnects, and keeps the seat. Calls that were made before get a moment for their answers. */
  async close(): Promise<void> {
    if (this.#status === "connected") await this.#outbox.drained(DRAIN_MS);
    if (!this.#ending) this.#setStatus("closed");
    await this.#link.leave();
  }

  /** @internal */
  protected ask<T>(type: string, payload: object): Promise<Answer<T>> {
    return this.#outbox.post(type, payload);
  }

  get #ending(): Refusal | undefined {
    return this.#status === "connected" || this.#status === "reconnecting"
      ? undefined
      : ENDINGS[this.#status];
  }

  #viewOf(frame: Frame): View {
    // Each connection sends the floor anew, and a board must not take that for another.
    if (!sameJson(frame.floor, this.#floor)) this.#floor = frame.floor;
    const floor = this.#floor && { floor: this.#floor };
    return viewOf({ ...frame, ...floor, talk: unmutedTalk(frame, this.#mutes) }, this.#admission);
  }

  #adopt(link: Link): void {
    this.#link = link;
    this.#view = this.#viewOf(link.frame);
    this.#outbox.use(link);
    this.#setStatus("connected");
    link.listen({
      onFrame: (frame) => {
        this.#view = this.#viewOf(frame);
        this.#notify();
      },
      onClose: (code) => this.#onClose(code),
    });
  }

  #onClose(code: number): void {
    if (this.#ending) return;
    this.#outbox.use(undefined);
    if (code === CLOSE.replaced) this.#setStatus("replaced");
    else if (code === CLOSE.kicked) this.#setStatus("kicked");
    else if (code === CLOSE.stopped) this.#setStatus("gone");
    else {
      this.#retryAfter(FIRST_RETRY_MS);
      this.#setStatus("reconnecting");
    }
  }

  #retryAfter(delayMs: number): void {
    this.#retry = setTimeout(async () => {
      try {
        const admission = checkProtocol(await this.#readmit(this.#admission.epoch));
        this.#readmitted(admission);
        const link = this.#ending ? undefined : await openLink(this.#url, admission);
        if (this.#ending) await link?.leave();
        else if (link) this.#adopt(link);
      } catch (error) {
        if (this.#ending) return;
        const code = error instanceof RefusedError ? error.code : "";
        const isShutOut = ["wrong-token", "sign-in-required", "banned"].includes(code);
        if (error instanceof RefusedError && (code === "stopped" || isShutOut)) this.#problem = error.message;
        if (code === "replaced" || code === "outdated") this.#setStatus(code);
        else if (isShutOut) this.#setStatus("closed");
        else if (["unknown-ticket", "unknown-invite", "stopped"].includes(code)) this.#setStatus("gone");
        else this.#retryAfter(Math.min(2 * delayMs, LONGEST_RETRY_MS));
      }
    }, withJitter(delayMs));
  }

  #readmitted(admission: Admission): void {
    if (admission.startedAt > this.#admission.now) this.#restarts += 1;
    if (!sameJson(admission.game, this.#game)) this.#game = admission.game;
    this.#clockAheadMs = admission.now - Date.now();
    this.#admission = admission;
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
function withJitter(delayMs: number): number {
  return delayMs * (0.5 + Math.random() / 2);
}
