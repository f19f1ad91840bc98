import type { Catalogue } from "../../../shared/protocol/game-info.ts";

/**
 * The catalogue as a player meets it: the featured game first, and in each game the tutorial's level. The server lists
 * its defaults first, which are for programs that name no game or level.
 */
export function inPlayingOrder(catalogue: Catalogue): Catalogue {
  const games = catalogue.games.map((game) => {
    const rank = (level: string): number => (level === game.tutorialLevel ? 0 : 1);
    return { ...game, levels: game.levels.toSorted((a, b) => rank(a) - rank(b)) };
  });
  const rank = ({ name }: { name: string }): number => (name === catalogue.featured ? 0 : 1);
  return { ...catalogue, games: games.toSorted((a, b) => rank(a) - rank(b)) };
}
