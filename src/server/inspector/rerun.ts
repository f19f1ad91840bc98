import type { Time, WhatIf } from "../../../shared/protocol/inspection.ts";
import type { Decision } from "../engine/definition/brain.ts";
import type { Game } from "../engine/definition/game.ts";
import type { Match } from "../engine/match.ts";
import { MatchSession, type SessionData, UNPLAYED } from "../session/match-session.ts";
import { isHeldUp } from "../session/restore.ts";
import type { JournalEntry } from "../store/entry.ts";
import { reasonOf } from "../store/errors.ts";
import type { MatchRecord } from "../store/journal.ts";
import { type Trace, TraceCollector, type TraceData } from "./trace-collector.ts";
import { tweakedGame, tweakedProgress } from "./what-if.ts";

/** What a match is run again from. */
export interface RerunSource {
  readonly game: Game;
  readonly record: MatchRecord;
  /** It grows while the match is on. */
  entries: readonly JournalEntry[];
  readonly whatIf?: WhatIf;
}

/** A rerun between two moments. Plain data. */
export interface Checkpoint {
  /** The last moment that has passed. */
  readonly moment: number;
  readonly entriesRead: number;
  readonly session: SessionData;
  readonly trace: TraceData;
  /** The turn in which a branch ran out of inputs. */
  readonly idleSince: number | null;
}

export const START: Checkpoint = {
  moment: -1,
  entriesRead: 0,
  session: UNPLAYED,
  trace: { orders: {}, lastActs: {} },
  idleSince: null,
};

/** A moment that has just passed. `match` stands at it until the rerun goes on. */
export interface RerunMoment extends Time, Trace {
  readonly match: Match;
  readonly sides: readonly string[];
  readonly faults: readonly string[];
}

/** A branch goes on for so many turns past the players' last input, so that a change at the very end shows too. */
const IDLE_TURNS = 3;

/** Plays a journal again with tracing on, a small step at a time. It writes nothing, and no room knows of it. */
export class Rerun {
  readonly #source: RerunSource;
  readonly #trace: TraceCollector;
  #session: MatchSession;
  #moment: number;
  #entriesRead: number;
  #idleSince: number | null;
  #branched = false;
  #faults: string[] = [];

  constructor(source: RerunSource, from: Checkpoint) {
    this.#source = source;
    this.#trace = new TraceCollector(from.trace);
    this.#session = this.#open(source.game, from.session);
    this.#moment = from.moment;
    this.#entriesRead = from.entriesRead;
    this.#idleSince = from.idleSince;
  }

  get session(): MatchSession {
    return this.#session;
  }

  /** Whether it has come to the end of the match, or of the inputs so far. */
  get isFinished(): boolean {
    const { match, resolving } = this.#session;
    if (match?.outcome) return true;
    if (resolving || this.#entriesRead < this.#source.entries.length) return false;
    if (!this.#source.whatIf || !match) return true;
    return this.#idleSince !== null && match.turns.turn >= this.#idleSince + IDLE_TURNS;
  }

  /** Takes one input or runs one tick, and returns the moment if that made one. */
  step(): RerunMoment | undefined {
    this.#branchIfDue();
    const session = this.#session;
    const { match: before, resolving } = session;
    const entry = resolving ? undefined : this.#nextEntry();
    const ticks = before !== undefined && (entry === undefined || entry.type === "tick");
    const { turn = 1, tick = 0, current: sides = [] } = before?.turns ?? {};
    if (ticks) this.#trace.beforeTick(before, session.roster);
    // An input that no longer fits, as in a branch, is refused and changes nothing.
    if (entry) session.apply(entry, { confirmed: true });
    else session.tick();

    const { match } = session;
    if (!match || (before && !ticks && !match.outcome)) return undefined;
    this.#moment += 1;
    const time = { moment: this.#moment, turn, tick: ticks ? tick + 1 : tick };
    const faults = this.#faults;
    this.#faults = [];
    return { ...time, ...this.#trace.flush(match, time), match, sides: ticks ? sides : [], faults };
  }

  /** Only just after a moment. */
  toJSON(): Checkpoint {
    return {
      moment: this.#moment,
      entriesRead: this.#entriesRead,
      session: this.#session.toJSON(),
      trace: this.#trace.toJSON(),
      idleSince: this.#idleSince,
    };
  }

  #nextEntry(): JournalEntry {
    const entry = this.#source.entries[this.#entriesRead];
    if (entry && isHeldUp(this.#session, entry)) return { type: "timeUp" };
    if (entry) {
      this.#entriesRead += 1;
      return entry;
    }
    const { match } = this.#session;
    this.#idleSince ??= match?.turns.turn ?? 0;
    return { type: match?.running ? "tick" : "timeUp" };
  }

  #branchIfDue(): void {
    const { game, whatIf } = this.#source;
    if (!whatIf || this.#branched || this.#moment < whatIf.from) return;
    this.#branched = true;
    const data = this.#session.toJSON();
    const match =
      data.match && this.#moment === whatIf.from
        ? tweakedProgress(game, data.match, whatIf.tweaks)
        : data.match;
    this.#session = this.#open(tweakedGame(game, whatIf.tweaks), { ...data, match });
  }

  #open(game: Game, data: SessionData): MatchSession {
    const { record } = this.#source;
    const trace = this.#trace;
    return new MatchSession(
      record,
      {
        game,
        level: record.level,
        onFault: (error) => void this.#faults.push(reasonOf(error)),
        onDecision: (decision: Decision) => trace.addDecision(decision),
        probe: { onNotice: (side, notice) => trace.addNotice(side, notice) },
      },
      data,
      { recordsReplay: false },
    );
  }
}
