/** Which boards a game has. */
import type { LeaderboardRequest } from "../../../shared/protocol/leaderboards.ts";
import { RefusedError } from "../../../shared/protocol/reply.ts";
import { checkPicks } from "../engine/definition/lobby.ts";
import { seatSides } from "../engine/setup.ts";
import { chosen } from "../lobby/match-record.ts";
import type { ServedGame } from "../lobby/served-game.ts";
import { refused } from "../session/refusals.ts";
import type { Board } from "../store/board-rows.ts";
import { dayOf } from "../store/daily-tries.ts";

/** Whether any of its levels seats more than one side. */
export function hasRatings(served: ServedGame): boolean {
  const { game, levels } = served;
  return [...levels].some(([name, level]) => {
    const sides = seatSides(game, level);
    // A level of terrain alone gets its actors when it is furnished.
    return new Set(sides.length > 0 ? sides : seatSides(game, served.levelFor(name, "sides"))).size > 1;
  });
}

/** It throws a `RefusedError` that names what the game lacks. */
export function boardFor(servedGames: ReadonlyMap<string, ServedGame>, request: LeaderboardRequest): Board {
  const { game, levels, daily } = chosen("game", servedGames, request.game);
  const { leaderboard, lobby = [], title } = game.info;
  const { by = leaderboard ? "score" : "rating", day, picks = {} } = request;
  if (by === "rating") {
    if ((request.level ?? day ?? request.picks) === undefined) return { game: game.name };
    throw new RefusedError("invalid", "Ratings are for the whole game. Leave out level, picks and day.");
  }
  if (!leaderboard) throw new RefusedError("invalid", `${title} has no score of its own to rank players by.`);
  const { name: level } = chosen("level", levels, request.level);
  if (day !== undefined && !daily.has(level))
    throw new RefusedError("invalid", `The level ${JSON.stringify(level)} is not daily. Leave out day.`);
  const choices = lobby.filter(({ name }) => leaderboard.per.includes(name));
  const verdict = checkPicks(choices, picks);
  if (!verdict.ok) throw refused(verdict);
  const score = {
    level,
    day: daily.has(level) ? (day ?? dayOf(Date.now())) : null,
    picks: Object.fromEntries(choices.map(({ name, default: usual }) => [name, picks[name] ?? usual])),
    best: leaderboard.best,
  };
  return { game: game.name, score };
}
