import type { Logger } from "pino";
import type {
  History,
  HistoryRequest,
  Leaderboard,
  LeaderboardRequest,
  OwnResult,
  Placing,
  ResultRequest,
} from "../../../shared/protocol/leaderboards.ts";
import type { RowReportRequest } from "../../../shared/protocol/moderation.ts";
import { refuse } from "../../../shared/protocol/reply.ts";
import { BACKFILL_WAIT_MS } from "../lobby/profile-matches.ts";
import type { Profiles } from "../lobby/profiles.ts";
import type { SeatBackfill } from "../lobby/seat-backfill.ts";
import type { ServedGame } from "../lobby/served-game.ts";
import { isSecret } from "../lobby/tickets.ts";
import { fromStore, refused } from "../session/refusals.ts";
import type { Board } from "../store/board-rows.ts";
import type { Journal } from "../store/journal.ts";
import type { Cursor } from "../store/past-matches.ts";
import type { Identity } from "../store/profile-rows.ts";
import { boardFor } from "./boards.ts";
import { Counter, scoreBoardOf } from "./counter.ts";

interface LeaderboardsOptions {
  readonly journal: Journal;
  readonly profiles: Profiles;
  readonly backfill: SeatBackfill;
  readonly servedGames: ReadonlyMap<string, ServedGame>;
  readonly log: Logger;
}

const USUAL_ROWS = 20;
const UNKNOWN_ROW = refuse("unknown-row", "The leaderboard no longer has that row. Open it again.");
const OWN_ROW = refuse("invalid", "You cannot report yourself.");

/** Leaderboards and histories, on any node. Each read first counts what is waiting, so a player sees the match just played. */
export class Leaderboards {
  readonly counter: Counter;
  readonly #options: LeaderboardsOptions;

  constructor(options: LeaderboardsOptions) {
    this.#options = options;
    this.counter = new Counter(options.journal.leaderboards, options.log);
  }

  async leaderboard(request: LeaderboardRequest): Promise<Leaderboard> {
    const { journal, profiles, servedGames } = this.#options;
    const { profile: key, limit = USUAL_ROWS } = request;
    const board = boardFor(servedGames, request);
    const asker = key === undefined ? undefined : await profiles.identify(key);
    const page = await this.#read(() => journal.leaderboards.page(board, limit, asker?.profile));
    const { level = null, day = null, picks = {} } = board.score ?? {};
    return { game: board.game, by: board.score ? "score" : "rating", level, picks, day, ...page };
  }

  /** Reports a row's name to the operator. Only a row that the board has is taken, so nobody can make a name up. */
  async report(request: RowReportRequest): Promise<void> {
    const { journal, profiles, servedGames, log } = this.#options;
    const { profile: key, row, reason = null } = request;
    const board = boardFor(servedGames, request);
    const asker = key === undefined ? undefined : (await profiles.identify(key)).profile;
    // What waits is not counted first, as it could only change the row from what the reporter saw.
    const holders = await fromStore(journal.playerSearch.withRow(board, row), log);
    const player = holders.find((each) => each !== asker);
    if (player === undefined) throw refused(holders.length > 0 ? OWN_ROW : UNKNOWN_ROW);
    // Keys cost nothing, so all who have not played count as one reporter.
    const name = asker && (await fromStore(journal.playerSearch.nameOf(asker), log));
    const reporter = asker && name ? { player: asker, name } : null;
    const report = { matchId: null, game: board.game, player, name: row.name, text: null, reporter, reason };
    await fromStore(journal.moderation.reports.add(report), log);
  }

  async history({ profile: key, after, limit = USUAL_ROWS }: HistoryRequest): Promise<History> {
    const { journal, profiles, backfill } = this.#options;
    const { members } = await profiles.identify(key);
    await backfill.waitAtMost(BACKFILL_WAIT_MS);
    const found = await this.#read(() => journal.leaderboards.history(members, limit + 1, cursorIn(after)));
    const last = found.length > limit ? found[limit - 1] : undefined;
    return { matches: found.slice(0, limit), next: last ? `${last.endedAt}:${last.matchId}` : null };
  }

  /** Null unless the match is over and the profile had a seat in it, whether or not there is such a match. */
  async result({ matchId, profile: key }: ResultRequest): Promise<OwnResult | null> {
    const identity = await this.#options.profiles.identify(key);
    return isSecret(matchId) ? this.#read(() => this.#resultOf(matchId, identity)) : null;
  }

  async #resultOf(id: string, { profile, members }: Identity): Promise<OwnResult | null> {
    const { leaderboards, results } = this.#options.journal;
    const match = await leaderboards.pastMatch(members, id);
    if (!match) return null;
    const placingOn = async (board: Board | null | undefined): Promise<Placing | null> => {
      const page = board && (await leaderboards.page(board, 0, profile));
      return page?.you ? { rank: page.you.rank, value: page.you.value, players: page.players } : null;
    };
    const stored = await results.read(id);
    const seat = stored?.seats.find((each) => each.profile !== null && members.includes(each.profile));
    const placings = {
      rating: await placingOn(match.rating && { game: match.game }),
      score: await placingOn(stored && seat && scoreBoardOf(stored, seat)),
    };
    return { ...match, placings };
  }

  #read<T>(read: () => Promise<T>): Promise<T> {
    return fromStore(this.counter.catchUp().then(read), this.#options.log);
  }
}

function cursorIn(after: string | undefined): Cursor | undefined {
  const [endedAt, matchId] = after?.split(":") ?? [];
  return matchId === undefined ? undefined : { endedAt: Number(endedAt), matchId };
}
