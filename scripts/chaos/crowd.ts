import { EventEmitter, once } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import { connect, newKey, type Player, RefusedError, type Reply, type Server } from "takeback/client";
import type { Outcome } from "../../shared/protocol/frame.ts";
import type { Intent } from "../../shared/protocol/requests.ts";
import { type Random, seeded } from "../../test/support/random.ts";

/** One match as its players saw it. */
export interface Played {
  readonly id: string;
  readonly seats: readonly Seat[];
  outcome?: Outcome | null;
}

interface Seat {
  readonly profile: string;
  /** The actions that were answered with `ok`, in order. */
  readonly confirmed: Intent["action"][];
}

const TABLES = 8;
const TURNS = 6;
const STALL_MS = 60_000;

/** Pairs of real clients who play one match after another, at random and with overlapping calls. */
export class Crowd {
  readonly played: Played[] = [];
  readonly #server: Server;
  readonly #game: string;
  readonly #present = new Set<Player>();
  readonly #events = new EventEmitter();
  readonly #tables: Promise<unknown>;
  #unanswered = 0;
  #replies = 0;
  #finishing = false;

  constructor(url: string, game: string, seed: string) {
    this.#server = connect(url);
    this.#game = game;
    const tables = Array.from({ length: TABLES }, (_, table) => this.#sitAtTable(seeded(`${seed} ${table}`)));
    this.#tables = Promise.all(tables);
    this.#tables.catch((error: unknown) => this.#events.emit("error", error));
  }

  get awaitsReplies(): boolean {
    return this.#unanswered > 0;
  }

  get isResolving(): boolean {
    return [...this.#present].some(({ status, view }) => status === "connected" && view.phase === "resolve");
  }

  /** Resolves after so many further replies. */
  async replies(count: number): Promise<void> {
    const goal = this.#replies + count;
    const signal = AbortSignal.timeout(STALL_MS);
    while (this.#replies < goal) await once(this.#events, "reply", { signal });
  }

  /** Plays the present matches to their end. A table that is stuck for good fails here. */
  async finish(): Promise<void> {
    this.#finishing = true;
    const stalled = sleep(2 * STALL_MS, undefined, { ref: false }).then(() => {
      throw new Error("A match did not finish.");
    });
    await Promise.race([this.#tables, stalled]);
  }

  async #sitAtTable(random: Random): Promise<void> {
    const profiles = [newKey(), newKey()] as const;
    while (!this.#finishing) {
      const timer = random.below(3) === 0 ? { turnSeconds: 2 } : {};
      const request = { game: this.#game, name: "Ada", players: 2, profile: profiles[0], ...timer };
      const ada = await persistently(() => this.#server.create(request));
      const bo = await persistently(() =>
        this.#server.join(ada.invite, { name: "Bo", profile: profiles[1] }),
      );
      const seats: [Seat, Seat] = [
        { profile: profiles[0], confirmed: [] },
        { profile: profiles[1], confirmed: [] },
      ];
      const match: Played = { id: ada.matchId, seats };
      this.played.push(match);
      await this.#note(seats[0], { type: "start" }, ada.start());
      await Promise.all([this.#play(ada, seats[0], random), this.#play(bo, seats[1], random)]);
      match.outcome = (await ada.until(({ phase }) => phase === "over")).outcome;
      await Promise.all([ada.close(), bo.close()]);
    }
  }

  async #play(player: Player, seat: Seat, random: Random): Promise<void> {
    this.#present.add(player);
    for (let turn = 0; turn < TURNS; ) {
      const view = await player.until(({ phase, seats, ...now }) => {
        return phase === "over" || (now.turn > turn && seats[player.seat]?.planning === true);
      });
      if (view.phase === "over") break;
      turn = view.turn;
      for (let bursts = 1 + random.below(6); bursts > 0; bursts--) await this.#burst(player, seat, random);
      await this.#note(seat, { type: "endTurn" }, player.endTurn());
    }
    // So that every match has a result.
    await this.#note(seat, { type: "resign" }, player.resign());
    this.#present.delete(player);
  }

  async #burst(player: Player, seat: Seat, random: Random): Promise<void> {
    const commands = await player.options(random.pick(player.view.actors) ?? "nobody");
    const type = random.pick(commands)?.type;
    const calls = Array.from({ length: 1 + random.below(12) }, () => {
      const command = random.pick(random.below(2) ? commands : commands.filter((each) => each.type === type));
      const entry = random.pick(player.view.entries)?.id ?? 0;
      const roll = random.below(10);
      if (command && roll < 5) return this.#note(seat, { type: "queue", command }, player.queue(command));
      if (roll < 8) return this.#note(seat, { type: "undo" }, player.undo());
      if (roll < 9) return this.#note(seat, { type: "redo" }, player.redo());
      return this.#note(seat, { type: "remove", entry }, player.remove(entry));
    });
    await Promise.all(calls);
  }

  async #note(seat: Seat, action: Intent["action"], pending: Promise<Reply>): Promise<void> {
    this.#unanswered += 1;
    const reply = await pending;
    this.#unanswered -= 1;
    this.#replies += 1;
    if (reply.ok) seat.confirmed.push(action);
    this.#events.emit("reply");
  }
}

/** Takes a seat, as a person would who presses the button until the server is back. */
async function persistently(sit: () => Promise<Player>): Promise<Player> {
  for (;;) {
    try {
      return await sit();
    } catch (error) {
      if (
        !(error instanceof RefusedError && ["unreachable", "unavailable", "overloaded"].includes(error.code))
      )
        throw error;
      await sleep(100);
    }
  }
}
