import type { VNode } from "preact";
import { useEffect, useState } from "preact/hooks";
import { LIMITS } from "../../../../shared/protocol/limits.ts";
import type { Player } from "../../connection/index.ts";
import { read, write } from "../storage/browser-storage.ts";
import { useAttempt, useObservable } from "../widgets/hooks.ts";
import { noteOpenMatch } from "./open-match.tsx";
import { dismissNotification, findObstacle, isNotifying, turnOn } from "./subscription.ts";

const OFFERED = "takeback.notifications-offered";
/** A frame has a turn's deadline and not its length, so a turn counts as long while this much of it is left. */
const LONG_MS = (LIMITS.longTurnSeconds * 1000) / 2;

/** Clears the match's notification, and in a browser's first match with long turns offers to turn them on. */
export function MatchNotifications({ player }: { player: Player }): VNode | null {
  const isOn = useObservable(isNotifying);
  const [isOffered, setOffered] = useState(false);
  const attempt = useAttempt();
  const isLong = Boolean(player.ticket) && (player.timeLeftMs ?? 0) > LONG_MS;

  useEffect(() => {
    if (!player.ticket) return undefined;
    void dismissNotification(player.matchId).catch(() => undefined);
    return noteOpenMatch(player);
  }, [player]);

  useEffect(() => {
    if (!isLong || isOn || read("localStorage", OFFERED) !== null) return;
    void findObstacle().then((obstacle) => {
      if (obstacle) return;
      write("localStorage", OFFERED, "yes");
      setOffered(true);
    });
  }, [isLong]);

  if (!isOffered || isOn || player.status !== "connected") return null;
  return (
    <aside class="banner offer" aria-label="Notifications">
      <p>
        <span role="status">{attempt.problem ?? "Turns here are long. Be told when it is your move?"}</span>
        <button type="button" disabled={attempt.busy} onClick={() => attempt.run(turnOn)}>
          Notify me
        </button>
        <button type="button" onClick={() => setOffered(false)}>
          No thanks
        </button>
      </p>
    </aside>
  );
}
