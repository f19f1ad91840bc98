import { useEffect, useRef, useState } from "preact/hooks";
import { useApp } from "../app-context.ts";
import { findSeats, type MySeats, seatsByTicket } from "../lobby/my-seats.ts";
import { profileChanges } from "../storage/profile-sync.ts";
import { useObservable } from "../widgets/hooks.ts";

const REFRESH_MS = 5000;
/** Coming back to a tab fires both events below, and a window can gain the focus many times a second. */
const SHORTEST_GAP_MS = 500;

interface CurrentSeats extends MySeats {
  /** The last request failed, so the seats are as they were before it. */
  readonly isStale: boolean;
  readonly refresh: () => Promise<void>;
}

/** This browser's seats, kept current for as long as the tab can be seen. */
export function useMySeats(): CurrentSeats {
  const { server } = useApp();
  const [found, setFound] = useState<MySeats | null>(null);
  const [isStale, setStale] = useState(false);
  const latest = useRef({ startedAt: -Infinity, isPending: false });

  async function refresh(): Promise<void> {
    const request = { startedAt: performance.now(), isPending: true };
    latest.current = request;
    const answer = await findSeats(server).catch(() => null);
    request.isPending = false;
    // An answer from before a match was hidden would bring it back.
    if (latest.current !== request) return;
    if (answer) setFound(answer);
    setStale(answer === null);
  }

  useEffect(() => {
    function refreshIfDue(): void {
      const { startedAt, isPending } = latest.current;
      if (!document.hidden && !isPending && performance.now() - startedAt > SHORTEST_GAP_MS) void refresh();
    }
    const listening = new AbortController();
    window.addEventListener("focus", refreshIfDue, { signal: listening.signal });
    document.addEventListener("visibilitychange", refreshIfDue, { signal: listening.signal });
    const timer = setInterval(refreshIfDue, REFRESH_MS);
    void refresh();
    return () => {
      listening.abort();
      clearInterval(timer);
    };
  }, [server, useObservable(profileChanges)]);

  return { ...(found ?? { seats: isStale ? seatsByTicket() : [], clockAheadMs: 0 }), isStale, refresh };
}
