import { LRUMap } from "mnemonist";
import type { Frame } from "../../../shared/protocol/frame.ts";
import { LIMITS } from "../../../shared/protocol/limits.ts";
import { ok, type Reply, refuse } from "../../../shared/protocol/reply.ts";
import type { Intent } from "../../../shared/protocol/requests.ts";
import type { Game } from "../engine/game.ts";
import { Match, type MatchContext, type MatchData, type MatchFrame } from "../engine/match.ts";
import type { FaultHandler } from "../engine/rules.ts";
import { seatSides } from "../engine/setup.ts";
import type { JournalEntry, MatchRecord, StoredMatch } from "../store/journal.ts";

interface Player {
  readonly name: string;
  readonly ticketHash: string;
  /** Recent replies by intent id, so that a resent intent is answered and not applied. */
  readonly receipts: LRUMap<string, Reply>;
}

interface Deadline {
  readonly turn: string;
  readonly at: number;
}

interface Snapshot {
  readonly players: readonly { name: string; ticketHash: string; receipts: [string, Reply][] }[];
  readonly deadline: Deadline | null;
  readonly match: MatchData | null;
}

export const NOT_STARTED = refuse("not-started", "The match has not started yet.");

/** A match with its lobby, players and deadline: what journal entries add up to. It does no I/O. */
export class HostedMatch {
  readonly record: MatchRecord;
  readonly game: Game;
  readonly #context: MatchContext;
  readonly #sides: readonly string[];
  readonly #players: Player[];
  #deadline: Deadline | null;
  #match: Match | undefined;

  constructor({ record, snapshot, entries }: StoredMatch, game: Game, onFault: FaultHandler) {
    const saved: Snapshot = snapshot ? JSON.parse(snapshot) : { players: [], deadline: null, match: null };
    this.record = record;
    this.game = game;
    this.#context = { game, level: record.level, onFault };
    this.#sides = seatSides(game, record.level).slice(0, record.capacity);
    this.#players = saved.players.map((player) => ({ ...player, receipts: receiptsOf(player.receipts) }));
    this.#deadline = saved.deadline;
    this.#match = saved.match ? new Match(this.#context, saved.match) : undefined;
    this.#catchUp();
    for (const entry of entries) {
      this.apply(entry);
      this.#catchUp();
    }
  }

  /** Undefined in the lobby. */
  get match(): Match | undefined {
    return this.#match;
  }

  get sides(): ReadonlySet<string> {
    return new Set(this.#sides);
  }

  /** Changes with each turn of each side. */
  get turnKey(): string {
    return this.#match ? `${this.#match.turns.turn} ${this.#match.turns.current}` : "lobby";
  }

  get planning(): boolean {
    return this.#match?.outcome === null && this.#match.turns.planning;
  }

  /** When the present turn's time is up, if that has been set. */
  get deadline(): number | null {
    return this.#match?.outcome === null && this.#deadline?.turn === this.turnKey ? this.#deadline.at : null;
  }

  sideOf(seat: number): string {
    const side = this.#sides[seat];
    if (side === undefined) throw new RangeError(`The match has no seat ${seat}.`);
    return side;
  }

  seatOf(ticketHash: string): number | undefined {
    const seat = this.#players.findIndex((player) => player.ticketHash === ticketHash);
    return seat < 0 ? undefined : seat;
  }

  receipt(seat: number, intentId: string): Reply | undefined {
    return this.#players[seat]?.receipts.peek(intentId);
  }

  /** An entry that is refused has changed nothing, and is not to be stored. */
  apply(entry: JournalEntry): Reply {
    switch (entry.type) {
      case "join":
        return this.#join(entry.name, entry.ticketHash);
      case "intent": {
        const reply = this.#answer(entry.seat, entry.intent);
        this.#players[entry.seat]?.receipts.set(entry.intent.id, reply);
        return reply;
      }
      case "deadline":
        this.#deadline = { turn: this.turnKey, at: entry.at };
        return ok;
      case "timeUp":
        this.#match?.timeUp();
        return ok;
      case "tick":
        this.#match?.tick();
        return ok;
    }
  }

  frame(side: string, isConnected: (seat: number) => boolean): Frame {
    const frame = this.#match?.frame(side) ?? this.#lobbyFrame();
    const seats = frame.seats.map((seat) => ({
      ...seat,
      name: this.#players[seat.id]?.name ?? "",
      connected: isConnected(seat.id),
    }));
    return { ...frame, seats, deadline: this.deadline, capacity: this.record.capacity };
  }

  snapshot(): string {
    const players = this.#players.map((player) => ({ ...player, receipts: [...player.receipts].reverse() }));
    return JSON.stringify({
      players,
      deadline: this.#deadline,
      match: this.#match?.toJSON() ?? null,
    } satisfies Snapshot);
  }

  /** A turn that was being played out is finished at once. */
  #catchUp(): void {
    while (!this.game.turns.realTime && this.#match?.running) this.#match.tick();
  }

  #join(name: string, ticketHash: string): Reply {
    if (this.#players.length >= this.record.capacity)
      return refuse("full", "Every seat in that match is taken.");
    if (this.#match) return refuse("started", "That match has started already.");
    this.#players.push({ name, ticketHash, receipts: receiptsOf([]) });
    return ok;
  }

  #answer(seat: number, { turn, action }: Intent): Reply {
    if (!this.#match) return action.type === "start" ? this.#start(seat) : NOT_STARTED;
    const current = this.#match.turns.seats[seat]?.turn;
    if (turn === current || this.#match.outcome) return this.#match.apply(seat, action);
    return refuse("wrong-turn", `That was meant for turn ${turn}, but this is turn ${current}.`);
  }

  #start(seat: number): Reply {
    if (seat !== 0) return refuse("not-host", "Only the host can start the match.");
    this.#match = Match.start(this.#context, this.record.seed, this.#players.length);
    return ok;
  }

  #lobbyFrame(): MatchFrame {
    const idle = { turn: 1, planning: false, ended: false, canRedo: false };
    const seats = this.#players.map((_, id) => ({ id, side: this.sideOf(id), ...idle }));
    const nothing = { entities: [], ghosts: [], entries: [], sight: [], log: [], panel: [] };
    return { phase: "lobby", tick: 0, seats, outcome: null, ...nothing };
  }
}

function receiptsOf(oldestFirst: readonly [string, Reply][]): LRUMap<string, Reply> {
  const receipts = new LRUMap<string, Reply>(2 * LIMITS.intentsInFlight);
  for (const [id, reply] of oldestFirst) receipts.set(id, reply);
  return receipts;
}
