import type { LobbyPicks } from "../../../shared/protocol/choice.ts";
import type { Game } from "../engine/definition/game.ts";
import type { Level } from "../engine/definition/level.ts";
import { checkPicks } from "../engine/definition/lobby.ts";
import type { MatchContext } from "../engine/match.ts";
import { furnished, seatSides } from "../engine/setup.ts";
import { readLevel } from "../levels/read-level.ts";
import { levelSources, type OneLevel } from "../levels/sources.ts";

export interface TableOptions {
  readonly seed?: string | number;
  /** The name of one of the game's levels, or a level that has been read. The first by default. */
  readonly level?: string | Level | undefined;
  /** By default, the fewest that the game allows. */
  readonly players?: number | undefined;
  /** Values for the lobby's choices, for the match and for each seat. What is left out has its default. */
  readonly picks?: Partial<LobbyPicks> | undefined;
}

const levelCache = new WeakMap<
  Game["levels"],
  { sources: Map<string, OneLevel>; read: Map<string, Level> }
>();

/** Each is read once, so that its matches share their search tables. */
function levelNamed(game: Game, wanted: string | undefined): Level {
  const { sources, read } = levelCache.get(game.levels) ?? {
    sources: levelSources(game),
    read: new Map<string, Level>(),
  };
  levelCache.set(game.levels, { sources, read });
  const names = [...sources.keys()];
  const name = wanted ?? names[0] ?? "";
  const source = sources.get(name);
  if (!source) throw new RangeError(`There is no level "${name}". There is: ${names.join(", ")}.`);
  const level = read.get(name) ?? readLevel(name, source, game);
  read.set(name, level);
  return level;
}

/** All that it takes to start a match without a server. A fault in the game's code is thrown. */
export function setupFor(
  game: Game,
  options: TableOptions,
): { context: MatchContext; seed: string; players: number } {
  const seed = String(options.seed ?? 1);
  const level = furnished(
    game,
    typeof options.level === "object" ? options.level : levelNamed(game, options.level),
    seed,
  );
  const { match = {}, seats = [] } = options.picks ?? {};
  for (const [per, picks] of [["match", match] as const, ...seats.map((each) => ["seat", each] as const)]) {
    const verdict = checkPicks(game.info.lobby?.filter((each) => each.per === per) ?? [], picks);
    if (!verdict.ok) throw new RangeError(verdict.message);
  }
  const players = options.players ?? Math.min(game.info.minPlayers, seatSides(game, level).length);
  return { context: { game, level, onFault: rethrow }, seed, players };
}

export function rethrow(error: unknown): never {
  throw error;
}
