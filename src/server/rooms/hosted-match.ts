import type { Frame } from "../../../shared/protocol/frame.ts";
import { ok, type Reply, refuse } from "../../../shared/protocol/reply.ts";
import type { Intent } from "../../../shared/protocol/requests.ts";
import type { Game } from "../engine/game.ts";
import { Match, type MatchContext, type MatchData, type MatchFrame } from "../engine/match.ts";
import { seatSides } from "../engine/setup.ts";
import type { JoinEntry, JournalEntry } from "../store/entry.ts";
import type { MatchRecord, Standing } from "../store/journal.ts";
import { Receipts, type ReceiptsData } from "./receipts.ts";

interface Player extends Omit<JoinEntry, "type"> {
  readonly receipts: Receipts;
  epoch: number;
}

interface Deadline {
  readonly turn: string;
  readonly at: number;
}

export interface HostedData {
  readonly players: readonly (Omit<Player, "receipts"> & { readonly receipts: ReceiptsData })[];
  readonly deadline: Deadline | null;
  readonly match: MatchData | null;
}

/** `confirmed` is for an entry from the journal, which the present rules may no longer like. */
interface Manner {
  readonly confirmed: boolean;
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

  constructor(record: MatchRecord, context: MatchContext, data: HostedData) {
    this.record = record;
    this.game = context.game;
    this.#context = context;
    this.#sides = seatSides(context.game, context.level).slice(0, record.capacity);
    this.#players = data.players.map((player) => ({ ...player, receipts: new Receipts(player.receipts) }));
    this.#deadline = data.deadline;
    this.#match = data.match ? new Match(context, data.match) : undefined;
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

  /** Whether a turn is being played out, which needs no input and so no entries. */
  get resolving(): boolean {
    return !this.game.turns.realTime && this.#match?.running === true;
  }

  get standing(): Standing {
    if (!this.#match) return { stage: "lobby", dueAt: null };
    return { stage: this.#match.outcome ? "over" : "playing", dueAt: this.resolving ? 0 : this.deadline };
  }

  /** The hash of each seat's profile key, if it came with one. */
  get profiles(): (string | undefined)[] {
    return this.#players.map(({ guest }) => guest?.profile);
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

  receiptsOf(seat: number): Receipts {
    return this.#playerIn(seat).receipts;
  }

  epochOf(seat: number): number {
    return this.#playerIn(seat).epoch;
  }

  /** An entry that is refused has changed nothing, and is not to be stored. */
  apply(entry: JournalEntry, manner: Manner = { confirmed: false }): Reply {
    switch (entry.type) {
      case "join":
        return this.#join(entry);
      case "intent": {
        const reply = this.#answer(entry.seat, entry.intent, manner);
        this.receiptsOf(entry.seat).keep(entry.intent.id, manner.confirmed ? ok : reply);
        return reply;
      }
      case "resume":
        this.#playerIn(entry.seat).epoch += 1;
        return ok;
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

  /** Finishes at once a turn that is being played out. */
  catchUp(): void {
    while (this.resolving) this.#match?.tick();
  }

  toJSON(): HostedData {
    const players = this.#players.map((player) => ({ ...player, receipts: player.receipts.toJSON() }));
    return { players, deadline: this.#deadline, match: this.#match?.toJSON() ?? null };
  }

  #playerIn(seat: number): Player {
    const player = this.#players[seat];
    if (!player) throw new RangeError(`Nobody sits in seat ${seat}.`);
    return player;
  }

  #join({ name, ticketHash, guest }: JoinEntry): Reply {
    if (this.#players.length >= this.record.capacity)
      return refuse("full", "Every seat in that match is taken.");
    if (this.#match) return refuse("started", "That match has started already.");
    this.#players.push({ name, ticketHash, guest, epoch: 0, receipts: new Receipts() });
    return ok;
  }

  #answer(seat: number, { turn, action }: Intent, manner: Manner): Reply {
    if (!this.#match) return action.type === "start" ? this.#start(seat) : NOT_STARTED;
    const current = this.#match.turns.seats[seat]?.turn;
    if (turn === current || this.#match.outcome) return this.#match.apply(seat, action, manner);
    return refuse("wrong-turn", `That was meant for turn ${turn}, but this is turn ${current}.`);
  }

  #start(seat: number): Reply {
    if (seat !== 0) return refuse("not-host", "Only the host can start the match.");
    const lore = this.#players.map(({ guest }) => guest?.lore ?? []);
    this.#match = Match.start(this.#context, this.record.seed, this.#players.length, lore);
    return ok;
  }

  #lobbyFrame(): MatchFrame {
    const idle = { turn: 1, planning: false, ended: false, canRedo: false };
    const seats = this.#players.map((_, id) => ({ id, side: this.sideOf(id), ...idle }));
    const nothing = { entities: [], ghosts: [], entries: [], sight: [], log: [], panel: [] };
    return { phase: "lobby", tick: 0, seats, outcome: null, ...nothing };
  }
}
