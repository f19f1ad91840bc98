import type { Game } from "takeback";
import { finish } from "../../shared/coroutine.ts";
import { type InspectionTarget, type Moment, PAGE_LENGTH } from "../../shared/protocol/inspection.ts";
import { botAction } from "../../src/server/engine/bots/next-action.ts";
import { Dice } from "../../src/server/engine/resolving/dice.ts";
import { BOUNDS, type Caller, Inspector } from "../../src/server/inspector/inspector.ts";
import { recordFor } from "../../src/server/lobby/match-record.ts";
import { servedGameOf } from "../../src/server/lobby/served-game.ts";
import { MatchSession, UNPLAYED } from "../../src/server/session/match-session.ts";
import { snapshotOf } from "../../src/server/session/restore.ts";
import type { JournalEntry } from "../../src/server/store/entry.ts";
import { unwatchedThread } from "../support/thread.ts";

export const AUTHOR: Caller = { address: "here", role: "author" };

/** A match that Ada has started, with a journal of its own in memory. */
export function stored(game: Game, level?: string) {
  const servedGames = new Map([[game.name, servedGameOf(game)]]);
  const record = recordFor({ game: game.name, level }, servedGames, "seed");
  const session = new MatchSession(
    record,
    { game, level: record.level, onFault: () => undefined },
    UNPLAYED,
    {
      recordsReplay: false,
    },
  );
  const entries: JournalEntry[] = [];
  const reads = { history: 0 };
  const state = () => ({
    record,
    position: { revision: 1, length: entries.length },
    indexed: session.indexed,
    stalls: 0,
  });
  const journal = {
    findInvite: async (invite) => (invite === record.invite ? record.id : undefined),
    load: async (id) =>
      id === record.id ? { ...state(), snapshot: snapshotOf(session, []), entries: [] } : undefined,
    async *entries(_, { length }) {
      reads.history += 1;
      yield entries.slice(0, length);
    },
  };

  function enter(entry: JournalEntry) {
    const reply = session.apply(entry);
    if (!reply.ok) throw new Error(reply.message);
    entries.push(entry);
    finish(session.catchUp());
  }
  const act = (action) =>
    enter({
      type: "intent",
      seat: 0,
      intent: { id: `ada:${entries.length}`, turn: session.match?.turns.seats[0]?.turn ?? 1, action },
    });
  enter({ type: "join", name: "Ada", ticketHash: "hash" });
  act({ type: "start" });

  /** Bots play every seat up to a turn. */
  function playTo(turn: number) {
    const random = new Dice("bots").series("moves");
    for (let { match } = session; match && !match.outcome && match.turns.turn < turn; ) {
      const moves = match.turns.seats.map((_, seat) => ({
        seat,
        action: botAction(match, seat, random),
      }));
      const { seat = 0, action } = moves.find((move) => move.action) ?? {};
      enter(action ? { type: "bot", seat, action } : { type: "tick" });
    }
  }

  /** A process that has not seen the match yet, perhaps with other rules or bounds. */
  function inspector(rules = game, bounds = {}) {
    const all = new Inspector(
      { journal, thread: unwatchedThread(), servedGames: new Map([[game.name, servedGameOf(rules)]]) },
      { ...BOUNDS, ...bounds },
    );
    const subjectOf = (whatIf: InspectionTarget["whatIf"]) => ({ match: record.invite, whatIf });
    async function overview(whatIf?: InspectionTarget["whatIf"]) {
      for (;;) {
        const answer = await all.overview(subjectOf(whatIf), AUTHOR);
        if (answer.complete) return answer;
      }
    }
    /** All there is on the first actor of a kind. */
    async function follow(kind: string, whatIf?: InspectionTarget["whatIf"]) {
      const { actors, moments: count } = await overview(whatIf);
      const id = actors.find((actor) => actor.kind === kind)?.id ?? "";
      const moments: Moment[] = [];
      for (let page = 0; page * PAGE_LENGTH < count; page++)
        moments.push(...(await all.page(subjectOf(whatIf), id, page, AUTHOR)).moments);
      return { id, moments, ...(await all.actorHistory(subjectOf(whatIf), id, count, AUTHOR)) };
    }
    return { all, overview, follow, subject: subjectOf(undefined) };
  }

  return { session, journal, entries, reads, act, playTo, inspector };
}
