import { useEffect, useState } from "preact/hooks";
import type { Catalogue } from "../../../../shared/protocol/game-info.ts";
import type { Career } from "../../connection/index.ts";
import { useApp } from "../app-context.ts";
import { profileKey } from "../storage/browser-storage.ts";
import { profileChanges } from "../storage/profile-sync.ts";
import { useAttempt, useObservable } from "../widgets/hooks.ts";

/** What this browser's guest has gathered. */
export interface Careers {
  /** Null until the server has answered. */
  readonly byGame: ReadonlyMap<string, Career> | null;
  /** Why the last request failed. */
  readonly problem: string | null;
  readonly load: () => void;
}

export function useCareers(): Careers {
  const { server } = useApp();
  const [byGame, setByGame] = useState<Careers["byGame"]>(null);
  const { problem, run } = useAttempt();
  function load(): void {
    run(async () => {
      const { games } = await server.profile(profileKey());
      setByGame(new Map(Object.entries(games)));
    });
  }
  useEffect(load, [server, useObservable(profileChanges)]);
  return { byGame, problem, load };
}

export function winsOn(career: Career | undefined, level: string): number {
  return new Map(Object.entries(career?.levelsWon ?? {})).get(level) ?? 0;
}

/** The levels that a player is led through. No daily one is, as starting it uses up the day's try. */
export function courseOf(game: Catalogue["games"][number] | undefined): string[] {
  return game?.levels.filter((level) => !game.dailyLevels?.includes(level)) ?? [];
}
