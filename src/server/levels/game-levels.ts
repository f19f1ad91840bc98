/** Makes any level of a game for a match: reads it once or generates it, and furnishes it. */
import { sameJson } from "../../../shared/json.ts";
import type { Game } from "../engine/definition/game.ts";
import { FIRST_FLOOR, type FloorRequest, type Level } from "../engine/definition/level.ts";
import { furnished } from "../engine/setup.ts";
import { checkLevel } from "./checks/check-level.ts";
import { drawn, type GeneratedSource } from "./generated.ts";
import { isError, Problems, throwErrors } from "./problems/problems.ts";
import { parseLevel, readLevel } from "./read-level.ts";
import { levelSources, type OneLevel, originOf } from "./sources.ts";

/** A generated level that fails its checks is drawn again, this many times in all. */
const MAX_DRAWS = 8;

interface Shelf {
  readonly sources: ReadonlyMap<string, OneLevel>;
  /** Each is read once, so that its matches share their search tables. */
  readonly read: Map<string, Level>;
}

/** By the game's sources, which it has under every turn policy. */
const shelves = new WeakMap<Game["levels"], Shelf>();

function shelfOf(game: Game): Shelf {
  const shelf = shelves.get(game.levels) ?? { sources: levelSources(game), read: new Map() };
  shelves.set(game.levels, shelf);
  return shelf;
}

/** For a server, which has read and checked the game's levels already. */
export function shelve(game: Game, sources: Shelf["sources"], levels: readonly Level[]): void {
  shelves.set(game.levels, { sources, read: new Map(levels.map((level) => [level.name, level])) });
}

/** The names of those that a match can begin on. The first is the default. */
export function firstLevelsOf(game: Game): string[] {
  return [...shelfOf(game).sources].flatMap(([name, { later }]) => (later ? [] : name));
}

export function levelFor(game: Game, name: string, seed: string, request: FloorRequest = FIRST_FLOOR): Level {
  const { sources, read } = shelfOf(game);
  const source = sources.get(name);
  if (!source)
    throw new RangeError(`There is no level "${name}". There is: ${[...sources.keys()].join(", ")}.`);
  const level =
    "generate" in source
      ? generate(game, name, source, seed, request)
      : (read.get(name) ?? readLevel(name, source, game));
  if (!("generate" in source)) read.set(name, level);
  return furnished(game, level, request.floor === 1 ? seed : `${seed} floor ${request.floor}`);
}

/** A stored floor, on the very terrain that the game's other matches use if that is still the same. */
export function withSharedTerrain(game: Game, level: Level): Level {
  const terrain = shelves.get(game.levels)?.read.get(level.name)?.terrain;
  return terrain && sameJson(terrain, level.terrain) ? { ...level, terrain } : level;
}

/** The first draw that passes its checks. With none, the problems are those of the last. */
export function drawChecked(
  game: Game | undefined,
  name: string,
  source: GeneratedSource,
  seed: string,
  request: FloorRequest = FIRST_FLOOR,
): { readonly parsed: ReturnType<typeof parseLevel>; readonly problems: Problems } {
  for (let draw = 1; ; draw++) {
    const problems = new Problems({ file: originOf(name, source) });
    const one = problems.attempt(() => drawn(source, seed, request, draw));
    const parsed = one && parseLevel(name, one, game ?? {}, problems);
    if (parsed) checkLevel(parsed, game, problems);
    if (draw === MAX_DRAWS || !problems.all.some(isError)) return { parsed, problems };
  }
}

function generate(
  game: Game,
  name: string,
  source: GeneratedSource,
  seed: string,
  request: FloorRequest,
): Level {
  const { parsed, problems } = drawChecked(game, name, source, seed, request);
  throwErrors(problems.all);
  if (!parsed) throw new Error("A level was not generated, and no reason was given.");
  return parsed.level;
}
