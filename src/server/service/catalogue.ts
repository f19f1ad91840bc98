import type { Catalogue } from "../../../shared/protocol/game-info.ts";
import type { ServedGame } from "../lobby/served-game.ts";
import { hasRatings } from "../standings/boards.ts";
import type { GameServerOptions } from "./options.ts";

/** What a client is told of the server before it takes a seat. */
export function catalogueOf(
  { level, featured, dev = false, password }: GameServerOptions,
  servedGames: ReadonlyMap<string, ServedGame>,
  access: Pick<Catalogue, "shareAddress" | "signIn">,
): Catalogue {
  const games = [...servedGames.values()].map((served, index) => ({
    ...served.game.info,
    // A tutorial speaks of one of the game's own levels, and a level from outside is to come first.
    ...(index === 0 && level !== undefined && { tutorial: [], tutorialLevel: undefined }),
    levels: [...served.levels.keys()],
    ...(served.daily.size > 0 && { dailyLevels: [...served.daily] }),
    ...(hasRatings(served) && { isRated: true }),
  }));
  return {
    games,
    featured: level === undefined ? featured : undefined,
    dev,
    needsPassword: Boolean(password),
    ...access,
  };
}
