import { createContext } from "preact";
import { useEffect, useState } from "preact/hooks";
import { type Art, artPath, NO_ART } from "../../../../shared/protocol/art.ts";
import type { GameInfo } from "../../../../shared/protocol/game-info.ts";
import { serverUrl } from "../../server-address.ts";

export const ArtContext = createContext<Art>(NO_ART);

/** An object that stays the same from phase to phase, as a game's info does not, and changes when the game is edited. */
export function editionOf(game: GameInfo): object {
  return game.kinds;
}

/** By edition, so that an edited game is fetched again. */
const requests = new WeakMap<object, Map<string, Promise<Art>>>();

const artless = new WeakSet<object>();

/** Nothing is ever fetched for this edition, which is drawn in the stock look. */
export function forgoArt(game: GameInfo): void {
  artless.add(editionOf(game));
}

/** Fetched once, and cached. Without an answer, the match is played in the stock look. */
export function artOf(game: GameInfo, level: string): Promise<Art> {
  if (artless.has(editionOf(game))) return Promise.resolve(NO_ART);
  const levels = requests.get(editionOf(game)) ?? new Map<string, Promise<Art>>();
  const request =
    levels.get(level) ??
    fetch(serverUrl(artPath(game.name, level)))
      .then((response): Promise<Art> | Art => (response.ok ? response.json() : NO_ART))
      .catch(() => NO_ART);
  requests.set(editionOf(game), levels.set(level, request));
  return request;
}

export function useArt(game: GameInfo, level: string): Art {
  const [art, setArt] = useState(NO_ART);
  useEffect(() => void artOf(game, level).then(setArt), [editionOf(game), level]);
  return art;
}
