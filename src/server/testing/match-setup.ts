import type { Json } from "../../../shared/json.ts";
import type { LobbyPicks } from "../../../shared/protocol/choice.ts";
import type { AccountValues } from "../engine/definition/account.ts";
import type { DailyTry } from "../engine/definition/daily.ts";
import type { Game } from "../engine/definition/game.ts";
import type { Level } from "../engine/definition/level.ts";
import { checkPicks } from "../engine/definition/lobby.ts";
import { storable } from "../engine/definition/progress.ts";
import type { MatchContext } from "../engine/match.ts";
import type { SeatProfile } from "../engine/seat-profile.ts";
import { furnished, seatSides } from "../engine/setup.ts";
import { firstLevelsOf, levelFor } from "../levels/game-levels.ts";

export interface TableOptions {
  readonly seed?: string | number;
  /** The name of one of the game's levels, or a level that has been read. The first by default. */
  readonly level?: string | Level | undefined;
  /** By default, the fewest that the game allows. */
  readonly players?: number | undefined;
  /** Values for the lobby's choices, for the match and for each seat. What is left out has its default. */
  readonly picks?: Partial<LobbyPicks> | undefined;
  /** For each seat, what its player has of the game's `progress`. No pick is locked at a table. */
  readonly progress?: readonly (Json | undefined)[] | undefined;
  /** For each seat, the data of its player's account. The game gets the fields that its `account` declares. */
  readonly accounts?: readonly (AccountValues | undefined)[] | undefined;
  /** What `dailyOf` answers for every seat. */
  readonly daily?: DailyTry | undefined;
}

/** All that it takes to start a match without a server. A fault in the game's code is thrown. */
export function setupFor(
  game: Game,
  options: TableOptions,
): { context: MatchContext; seed: string; players: number; profiles: SeatProfile[] } {
  const seed = String(options.seed ?? 1);
  const { level: wanted = firstLevelsOf(game)[0] ?? "" } = options;
  const level = typeof wanted === "string" ? levelFor(game, wanted, seed) : furnished(game, wanted, seed);
  const { match = {}, seats = [] } = options.picks ?? {};
  for (const [per, picks] of [["match", match] as const, ...seats.map((each) => ["seat", each] as const)]) {
    const verdict = checkPicks(game.info.lobby?.filter((each) => each.per === per) ?? [], picks);
    if (!verdict.ok) throw new RangeError(verdict.message);
  }
  const players = options.players ?? Math.min(game.info.minPlayers, seatSides(game, level).length);
  return {
    context: { game, level, levelFor, onFault: rethrow },
    seed,
    players,
    profiles: profilesFor(game, players, options),
  };
}

function profilesFor(
  game: Game,
  players: number,
  { progress = [], accounts = [], daily }: TableOptions,
): SeatProfile[] {
  return Array.from({ length: players }, (_, seat) => {
    const [data, account] = [progress[seat], accounts[seat]];
    if (account && !game.account) throw new RangeError(`The game "${game.name}" has no \`account\`.`);
    if (data === undefined) return { daily, account };
    if (!game.progress) throw new RangeError(`The game "${game.name}" has no \`progress\`.`);
    return {
      daily,
      account,
      progress: { version: game.progress.definition.version, data: storable(data, "Progress") },
    };
  });
}

export function rethrow(error: unknown): never {
  throw error;
}
