import { useEffect, useState } from "preact/hooks";
import type { Catalogue } from "../../../../shared/protocol/game-info.ts";
import { useApp } from "../app-context.ts";
import { choicesPer } from "../common/picks.tsx";

/** An invite does not name its game. It is the server's only one, or else is known if the match is listed in public. */
export function useInvitedGame(invite: string): Catalogue["games"][number] | undefined {
  const { server, catalogue } = useApp();
  const { games } = catalogue;
  const [listed, setListed] = useState<string>();
  useEffect(() => {
    if (games.length === 1 || games.every((game) => choicesPer(game, "seat").length === 0)) return;
    // If this fails, the guest joins with the defaults.
    server.list().then(
      (listings) => setListed(listings.find((each) => each.invite === invite)?.setup.game),
      () => undefined,
    );
  }, [invite]);
  return games.length === 1 ? games[0] : games.find(({ name }) => name === listed);
}
