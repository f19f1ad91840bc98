import { type Coroutine, finish } from "../../../shared/coroutine.ts";
import type { Seen } from "../../../shared/protocol/away.ts";
import type { Frame } from "../../../shared/protocol/frame.ts";
import { ok, type Reply, refuse } from "../../../shared/protocol/reply.ts";
import type { Action, Intent, RoomAction } from "../../../shared/protocol/requests.ts";
import { HOST_SEAT, NO_SEAT } from "../../../shared/protocol/socket.ts";
import type { SlowBot } from "../engine/definition/bot.ts";
import { withPolicy } from "../engine/definition/define-game.ts";
import type { Game } from "../engine/definition/game.ts";
import { botOf } from "../engine/definition/game-bots.ts";
import { Match, type MatchContext } from "../engine/match.ts";
import type { MatchData } from "../engine/match-data.ts";
import { PUBLIC } from "../engine/perception/view.ts";
import { revisionOf } from "../engine/revision.ts";
import { seatSides } from "../engine/setup.ts";
import { levelFor } from "../levels/game-levels.ts";
import type { JoinEntry, JournalEntry } from "../store/entry.ts";
import type { IndexedFields, MatchRecord } from "../store/journal.ts";
import { Absences } from "./absences.ts";
import { Chat, type ChatData } from "./chat.ts";
import { type DeadlineData, Deadlines } from "./deadlines.ts";
import { frameFor } from "./frames.ts";
import { checkMayKick, checkMayVacate, kickOfErased } from "./kicks.ts";
import { RosterPicks } from "./picks.ts";
import { ReplayRecorder } from "./replay-recorder.ts";
import { FULL, NOT_HOST, Roster, type RosterData } from "./roster.ts";
import { post } from "./talk.ts";

export interface SessionData {
  readonly players: RosterData;
  /** The first release stored none. */
  readonly arrivals?: number;
  readonly talk: ChatData;
  readonly chatClosed?: true | undefined;
  readonly rematch: string | null;
  readonly deadline: DeadlineData | null;
  readonly match: MatchData | null;
}

/** `confirmed` is for an entry from the journal, which the present rules might refuse. */
interface ApplyOptions {
  readonly confirmed: boolean;
}

/** With the entry's own `firstTries`, for the start that it may cause. */
type LobbyOptions = ApplyOptions & Pick<JoinEntry, "firstTries">;

type DeadlineEntry = Extract<JournalEntry, { type: "deadline" }>;

export const UNPLAYED: SessionData = { players: [], talk: [], rematch: null, deadline: null, match: null };

export const NOT_STARTED = refuse("not-started", "The match has not started yet.");
export const NOT_OVER = refuse("not-over", "That has to wait until the match is over.");
const STARTED = refuse("started", "The match has started already.");

/**
 * A match with its lobby, players, chat and deadline: the state that journal entries are applied to. It does no I/O.
 */
export class MatchSession {
  readonly record: MatchRecord;
  readonly game: Game;
  readonly roster: Roster;
  readonly chat: Chat;
  readonly recorder: ReplayRecorder;
  readonly #absences: Absences;
  readonly #context: MatchContext;
  readonly #picks: RosterPicks;
  readonly #deadlines: Deadlines;
  #rematch: string | null;
  #match: Match | undefined;

  constructor(record: MatchRecord, context: MatchContext, data: SessionData, { recordsReplay = true } = {}) {
    this.record = record;
    this.game = withPolicy(context.game, record.terms.policy);
    this.roster = new Roster(seatSides(this.game, context.level), data.players, data.arrivals);
    this.#context = { ...context, game: this.game, levelFor, revision: record.rulesRevision };
    this.#picks = new RosterPicks(this.game.info, this.roster);
    this.#absences = new Absences(record, this.roster);
    this.chat = new Chat(data.talk, data.chatClosed);
    this.#rematch = data.rematch;
    this.#deadlines = new Deadlines(record.turnSeconds, data.deadline);
    this.#match = data.match ? new Match(this.#context, data.match) : undefined;
    this.recorder = new ReplayRecorder(this.#match, {
      enabled: recordsReplay,
      revision: revisionOf(record.rulesRevision),
      migratedTo: this.game.version === record.gameVersion ? undefined : this.game.version,
    });
  }

  /** Undefined in the lobby. */
  get match(): Match | undefined {
    return this.#match;
  }

  /** Those who are sent frames: the sides, and the spectators if there may be any. */
  get audiences(): readonly string[] {
    const sides = this.#match ? this.roster.sidesTaken : this.roster.sidesOffered;
    return this.record.terms.spectators ? [...sides, PUBLIC] : sides;
  }

  /** Changes with each turn of each side, and with each prompt. */
  get turnKey(): string {
    return this.#match?.turnKey ?? "lobby";
  }

  /** The entry that would start the timer now. Undefined if the match waits for nothing, or for as long as it takes. */
  deadlineFrom(now: number): DeadlineEntry | undefined {
    const match = this.#match;
    const at = match ? this.#deadlines.from(match, now) : null;
    if (at === null) return undefined;
    return match?.turnKey === match?.planKey ? { type: "deadline", at } : { type: "deadline", at, now };
  }

  /** The one that the host picked. */
  get bot(): SlowBot {
    return botOf(this.game, this.#picks.current?.match);
  }

  /** When the present turn's time is up, if that has been set. */
  get deadline(): number | null {
    return this.#match ? this.#deadlines.of(this.#match) : null;
  }

  /** Whether a turn is being played out, which needs no input and so no entries. */
  get resolving(): boolean {
    return this.#match?.resolving ?? false;
  }

  get indexed(): IndexedFields {
    if (!this.#match) return { stage: "lobby", dueAt: null };
    return { stage: this.#match.outcome ? "over" : "playing", dueAt: this.hasWork ? 0 : this.deadline };
  }

  /** Whether its clock runs and its bots move with nobody connected. */
  get runsUnattended(): boolean {
    return this.#absences.runsUnattended(this.#match);
  }

  /** The entry that deals with a player who has missed too many turns or is no more, if there is one. */
  get absence(): JournalEntry | undefined {
    return kickOfErased(this) ?? this.#absences.next(this.#match);
  }

  /** The seats that a bot stands in for only until their players are connected. */
  get returnableSeats(): number[] {
    return this.roster.seatsWhere(({ stoodIn }, seat) => stoodIn && !this.#absences.hasMissedTooMany(seat));
  }

  /** The seats in which a bot is to move. */
  get awaitedBots(): number[] {
    const match = this.#match;
    return this.roster.seatsWhere(
      ({ ticketHash, stoodIn }, seat) =>
        (ticketHash === null || stoodIn) && (match?.mayPlan(seat) === true || match?.prompt?.seat === seat),
    );
  }

  /** Whether the server has something to do now, though nobody be connected. */
  get hasWork(): boolean {
    if (this.resolving || this.absence) return true;
    return this.runsUnattended && (this.deadline === null || this.awaitedBots.length > 0);
  }

  /** The invite to the rematch, for players only. */
  get rematch(): string | null {
    return this.#rematch;
  }

  get vacancies(): number {
    return this.#match ? 0 : this.record.capacity - this.roster.all.length;
  }

  /** What a seat's player has seen by looking now. Undefined in the lobby. */
  seenBy(seat: number): Seen | undefined {
    if (!this.#match) return undefined;
    const { tick, log } = this.#match.side(this.roster.at(seat).side).view;
    return { turn: this.#match.turns.turn, tick, notice: log.at(-1)?.id ?? -1 };
  }

  /** An entry that is refused is not to be stored. */
  apply(entry: JournalEntry, options: ApplyOptions = { confirmed: false }): Reply {
    if (this.followsResolve(entry)) finish(this.catchUp());
    switch (entry.type) {
      case "join":
        return this.#join(entry, options);
      case "intent": {
        const reply = this.#applyIntent(entry.seat, entry.intent, {
          ...options,
          firstTries: entry.firstTries,
        });
        this.roster.at(entry.seat).receipts.keep(entry.intent.id, options.confirmed ? ok : reply);
        if (reply.ok) this.roster.countEntry(entry.seat);
        return reply;
      }
      case "bot":
        return this.#play(entry.seat, entry.action, options);
      case "standIn":
        this.roster.at(entry.seat).stoodIn = entry.active;
        return ok;
      case "forfeit": {
        const reply = this.#recorded((match) => match.resign(entry.seat));
        if (reply.ok) this.roster.at(entry.seat).forfeited = true;
        return reply;
      }
      case "resume":
        this.roster.at(entry.seat).epoch += 1;
        this.#absences.noteOpened(entry.seat);
        if (entry.seen) this.roster.at(entry.seat).seen = entry.seen;
        this.roster.countEntry(entry.seat);
        return ok;
      case "leave":
        return this.#match ? STARTED : this.#vacate(entry.seat);
      case "kick":
        return this.#vacate(entry.seat);
      case "end":
        this.chat.isClosed ||= entry.closesChat === true;
        return entry.closesChat && this.#match?.outcome
          ? ok
          : this.#recorded((match) => match.stop(entry.text));
      case "deadline":
        if (this.#match) this.#deadlines.set(this.#match, entry.at, entry.now);
        return ok;
      case "timeUp":
        return this.#recorded((match) => {
          this.#absences.noteTimeUp(match);
          match.timeUp();
          return ok;
        });
      case "tick":
        this.tick();
        return ok;
    }
  }

  /** Whether it changed any side's view. */
  tick(): boolean {
    const match = this.#match;
    if (!match) return false;
    const { turn, tick } = match.turns;
    const shows = match.tick();
    this.recorder.record(match, { turn, tick: tick + 1 });
    return shows;
  }

  /** Finishes a turn that is being played out, with no time between its ticks. */
  *catchUp(): Coroutine<void> {
    while (this.resolving) {
      this.tick();
      yield;
    }
  }

  /** Whether the turn is played out before this entry, as the journal could not say between which two ticks it fell. */
  followsResolve(entry: JournalEntry): boolean {
    if (entry.type !== "intent")
      return entry.type === "end" || entry.type === "forfeit" || entry.type === "kick";
    const { action } = entry.intent;
    return (
      action.type === "resign" || (action.type === "kick" && checkMayKick(this, entry.seat, action.seat).ok)
    );
  }

  /** With a seat, it also has what that seat alone may know. */
  frame(audience: string, isConnected: (seat: number) => boolean, seat = NO_SEAT): Frame {
    const { roster, match, deadline } = this;
    const { capacity } = this.record;
    const talk = this.chat.heardBy(audience);
    const rematch = this.#rematch !== null;
    const room = { rematch, picks: this.#picks.current, chatClosed: this.chat.isClosed };
    return frameFor(audience, seat, { roster, match, isConnected, deadline, capacity, talk, room });
  }

  toJSON(): SessionData {
    return {
      players: this.roster.toJSON(),
      arrivals: this.roster.arrivals,
      talk: this.chat.toJSON(),
      chatClosed: this.chat.isClosed || undefined,
      rematch: this.#rematch,
      deadline: this.#deadlines.toJSON(),
      match: this.#match?.toJSON() ?? null,
    };
  }

  #join(entry: JoinEntry, options: ApplyOptions): Reply {
    const { capacity, terms } = this.record;
    if (this.roster.all.length >= capacity) return FULL;
    if (this.#match) return refuse("started", "That match has started already.");
    const verdict = this.#picks.check(this.roster.all.length, entry.picks, entry, options);
    const reply = verdict.ok ? this.roster.add(entry, entry.side) : verdict;
    if (!reply.ok) return reply;
    const bots = this.roster.all.length === 1 ? terms.bots : 0;
    for (let count = 0; count < bots; count++) this.roster.add();
    return this.#startIfDue(entry);
  }

  #addBot({ side, picks }: Extract<RoomAction, { type: "addBot" }>, options: LobbyOptions): Reply {
    const seat = this.roster.all.length;
    const verdict =
      this.vacancies > 0 ? this.#picks.check(seat, picks, this.roster.at(HOST_SEAT), options) : FULL;
    const reply = verdict.ok ? this.roster.add(undefined, side) : verdict;
    if (!reply.ok) return reply;
    this.roster.at(seat).picks = picks;
    return this.#startIfDue(options);
  }

  #startIfDue(cause: Pick<JoinEntry, "firstTries">): Reply {
    return this.record.terms.startsWhenFull && this.vacancies === 0 ? this.#start(cause) : ok;
  }

  #applyIntent(seat: number, { turn, action }: Intent, options: LobbyOptions): Reply {
    switch (action.type) {
      case "say":
      case "ping":
        return post(this, seat, action, options.confirmed);
      case "side":
        return this.#match ? STARTED : this.roster.move(seat, action.side);
      case "start":
        if (this.#match) return STARTED;
        return seat === HOST_SEAT ? this.#start(options) : NOT_HOST;
      case "addBot":
        if (this.#match) return STARTED;
        return seat === HOST_SEAT ? this.#addBot(action, options) : NOT_HOST;
      case "pick":
        return this.#match ? STARTED : this.#picks.set(seat, action, options);
      // The prompt's id says what it is meant for.
      case "answer":
        return this.#playInPerson(seat, action, options);
      case "kick":
        return this.#vacate(action.seat, checkMayKick(this, seat, action.seat));
      case "resign":
        return this.#recorded((match) => match.resign(seat));
      case "rematch":
        if (!this.#match?.outcome) return NOT_OVER;
        if (this.#rematch === null || this.#rematch === action.replaces) this.#rematch = action.invite;
        return ok;
      default: {
        const current = this.#match?.turns.seats[seat]?.turn ?? turn;
        if (turn === current || this.#match?.outcome) return this.#playInPerson(seat, action, options);
        return refuse("wrong-turn", `That was meant for turn ${turn}, but this is turn ${current}.`);
      }
    }
  }

  #playInPerson(seat: number, action: Action, options: ApplyOptions): Reply {
    const planKey = this.#match?.planKey ?? "";
    const seen = this.seenBy(seat);
    const reply = this.#play(seat, action, options);
    if (!reply.ok) return reply;
    this.#absences.noteAction(seat, planKey);
    this.roster.at(seat).seen = seen;
    return reply;
  }

  #play(seat: number, action: Action, options: ApplyOptions): Reply {
    const apply = (match: Match): Reply => match.apply(seat, action, options);
    if (action.type === "endTurn" || action.type === "commit" || action.type === "answer")
      return this.#recorded(apply);
    return this.#match ? apply(this.#match) : NOT_STARTED;
  }

  /** Runs work that may change a view, and records it for replays. Planning cannot, so it skips the recorder. */
  #recorded(work: (match: Match) => Reply): Reply {
    if (!this.#match) return NOT_STARTED;
    const { turn, tick } = this.#match.turns;
    const reply = work(this.#match);
    if (reply.ok) this.recorder.record(this.#match, { turn, tick });
    return reply;
  }

  #start({ firstTries = [] }: Pick<JoinEntry, "firstTries">): Reply {
    this.roster.fillTo(this.game.info.minPlayers);
    const sides = this.roster.all.map(({ side }) => side);
    const lore = this.roster.all.map(({ guest }) => guest?.lore ?? []);
    const { seed, day } = this.record;
    const profiles = this.roster.all.map(({ guest }, seat) => ({
      progress: guest?.progress,
      account: guest?.account,
      daily: day === undefined ? undefined : { day, counts: firstTries.includes(seat) },
    }));
    this.#match = Match.start(this.#context, seed, sides, lore, this.#picks.current, profiles);
    this.recorder.record(this.#match);
    for (const seat of this.roster.seatsWhere(({ ticketHash }) => ticketHash !== null))
      this.roster.at(seat).seen = this.seenBy(seat);
    return ok;
  }

  /** In the lobby the seat is freed, and later a bot takes it. */
  #vacate(seat: number, verdict = checkMayVacate(this, seat)): Reply {
    if (!verdict.ok) return verdict;
    if (this.#match) this.roster.giveToBot(seat);
    else {
      this.roster.remove(seat);
      this.chat.removeSeat(seat);
    }
    return ok;
  }
}
