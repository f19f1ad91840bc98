import { useEffect, useState } from "preact/hooks";
import type { Player } from "../../connection/index.ts";
import { seatInRematch } from "../../connection/rematch.ts";
import { useApp } from "../app-context.ts";
import { keys } from "../home/solo.ts";
import { profileKey } from "../storage/browser-storage.ts";
import { ticketOfTab } from "../storage/seat-storage.ts";
import { isSeatGone, resumeSeat } from "./resume-seat.ts";

const MISSED =
  "That rematch had no seat left for you, so this is a new one. Send the others its invite link.";

interface RematchOffer {
  /** What taking it up would do. */
  readonly label: string;
  readonly take: () => Promise<void>;
}

/** The way from a finished match to its rematch. */
export function useRematchOffer(player: Player): RematchOffer {
  const { server, enterMatch } = useApp();
  const isOffered = player.view.room.rematch;
  const [hasSeat, setHasSeat] = useState(false);
  useEffect(() => {
    if (!isOffered) return;
    // If this fails, the label is less exact, and `take` asks again.
    isSeated().then(setHasSeat, () => undefined);
  }, [player, isOffered]);

  async function isSeated(): Promise<boolean> {
    const invite = await player.rematchInvite();
    if (invite === null) return false;
    if (ticketOfTab(invite) !== null) return true;
    return (await seatInRematch(player, { profile: profileKey(), invite }, server.mine)) !== undefined;
  }

  /** A seat that this tab took by the rematch's link may be under a name by which `server.rematch` would not find it. */
  async function heldSeat(invite: string): Promise<Player | undefined> {
    const ticket = ticketOfTab(invite);
    if (ticket === null) return undefined;
    return resumeSeat(server, invite, ticket).catch((error: unknown) => {
      if (isSeatGone(error)) return undefined;
      throw error;
    });
  }

  async function take(): Promise<void> {
    const offered = await player.rematchInvite();
    const held = offered === null ? undefined : await heldSeat(offered);
    const seated = held ?? (await server.rematch(player, keys()));
    enterMatch(seated, offered !== null && offered !== seated.invite ? MISSED : undefined);
  }

  if (hasSeat) return { label: "Return to the rematch", take };
  return { label: isOffered ? "Accept the rematch" : "Rematch", take };
}
