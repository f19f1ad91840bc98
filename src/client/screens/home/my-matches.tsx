import type { VNode } from "preact";
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { useApp } from "../app-context.ts";
import { type MySeat, openSeat } from "../lobby/my-seats.ts";
import { profileKey } from "../storage/browser-storage.ts";
import { hideHeld } from "../storage/seat-storage.ts";
import { Problem } from "../widgets/card.tsx";
import { describeDuration } from "../widgets/duration.ts";
import { useAttempt } from "../widgets/hooks.ts";
import { Icon } from "../widgets/icon.tsx";
import { inWords } from "../widgets/in-words.ts";
import { useTabTitle } from "../widgets/tab-title.ts";
import {
  describeOthers,
  describeProgress,
  describeStanding,
  inListOrder,
  isPressing,
} from "./describe-seat.ts";
import { useMySeats } from "./use-my-seats.ts";

/** Unless more are pressing. The games stay in sight below them. */
const ROWS_AT_FIRST = 4;
const URGENT_SECONDS = 60 * 60;

export function MyMatches(): VNode | null {
  const { server, catalogue, enterMatch } = useApp();
  const { seats, clockAheadMs, isStale, refresh } = useMySeats();
  const [showsAll, setShowsAll] = useState(false);
  const [lastHidden, setLastHidden] = useState<MySeat | null>(null);
  const [pageTitle] = useState(document.title);
  const undo = useRef<HTMLButtonElement>(null);
  const { busy, problem, run } = useAttempt();
  const listed = inListOrder(seats);
  const pressing = listed.filter(({ match }) => isPressing(match)).length;
  const rows = showsAll ? listed : listed.slice(0, Math.max(ROWS_AT_FIRST, pressing));
  const news = `Your move${pressing > 1 ? ` in ${pressing} matches` : ""}`;
  useTabTitle(pressing > 0 ? `${news} · ${pageTitle}` : pageTitle, pressing > 0);
  // The button that had the focus has gone with its row.
  useLayoutEffect(() => undo.current?.focus({ preventScroll: true }), [lastHidden, busy]);

  const titleOf = ({ match, held }: MySeat): string =>
    catalogue.games.find(({ name }) => name === match?.game)?.title ??
    (held?.title || inWords(match?.game ?? "match"));

  async function setHidden(seat: MySeat, isHidden: boolean): Promise<void> {
    const { invite, match, held } = seat;
    if (!held) await server.hide(match.matchId, profileKey(), isHidden);
    // One that is not the player's move yet may become so within the same turn.
    const turn = match?.yourMove && match.stage === "playing" ? match.turn : (match?.turn ?? 1) - 1;
    hideHeld(invite, isHidden ? turn : undefined);
    await refresh();
    setLastHidden(isHidden ? seat : null);
  }

  if (listed.length === 0 && !lastHidden && problem === null) return null;
  return (
    <section class="card my-matches">
      <div class="heading">
        <h2>My matches</h2>
        <strong role="status">{pressing > 0 && news}</strong>
      </div>
      <ul class="roster" aria-label="My matches">
        {rows.map((seat) => (
          <li key={seat.invite} data-pressing={isPressing(seat.match)}>
            <button
              type="button"
              class="open"
              disabled={busy}
              onClick={() => run(() => openSeat(server, seat).then(enterMatch).finally(refresh))}
            >
              <Facts seat={seat} title={titleOf(seat)} clockAheadMs={clockAheadMs} />
            </button>
            <button
              type="button"
              class="square"
              aria-label={`Hide ${titleOf(seat)} ${seat.match ? describeOthers(seat.match) : ""}`.trim()}
              title="Hide"
              disabled={busy}
              onClick={() => run(() => setHidden(seat, true))}
            >
              <Icon name="close" />
            </button>
          </li>
        ))}
      </ul>
      {rows.length < listed.length && (
        <button type="button" onClick={() => setShowsAll(true)}>
          Show all {listed.length}
        </button>
      )}
      {lastHidden && (
        <p class="heading pitch">
          {titleOf(lastHidden)} is hidden{lastHidden.match?.outcome !== null ? "." : " until your next move."}
          <button
            ref={undo}
            type="button"
            disabled={busy}
            onClick={() => run(() => setHidden(lastHidden, false))}
          >
            Undo
          </button>
        </p>
      )}
      {isStale && <p class="pitch">The server does not answer, so this list may be out of date.</p>}
      <Problem text={problem} />
    </section>
  );
}

function Facts({ seat, title, clockAheadMs }: { seat: MySeat; title: string; clockAheadMs: number }): VNode {
  const { match, held } = seat;
  const details = match ? [describeOthers(match), describeProgress(match)] : [held?.name];
  return (
    <>
      <span class="who">
        {match ? `${title} · ${inWords(match.level)}` : title}{" "}
        <small>{details.filter(Boolean).join(" · ")}</small>
      </span>{" "}
      <span class="standing">
        <b>{match ? describeStanding(match) : "Open"}</b>{" "}
        {match?.deadline && !match.outcome && <TimeLeft at={match.deadline - clockAheadMs} />}
      </span>
    </>
  );
}

/** `at` is by this device's clock. */
function TimeLeft({ at }: { at: number }): VNode {
  const [, setNow] = useState(0);
  useEffect(() => {
    const timer = setInterval(() => document.hidden || setNow(Date.now()), 1000);
    return () => clearInterval(timer);
  }, []);
  const seconds = (at - Date.now()) / 1000;
  return (
    <small data-urgent={seconds < URGENT_SECONDS}>
      {seconds > 0 ? `${describeDuration(seconds, "short")} left` : "Time is up"}
    </small>
  );
}
