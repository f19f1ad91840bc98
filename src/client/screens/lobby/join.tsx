import type { VNode } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Picks } from "../../../../shared/protocol/choice.ts";
import { useApp } from "../app-context.ts";
import { choicesPer, PickFields } from "../common/picks.tsx";
import { lastName, profileKey, saveName } from "../storage/browser-storage.ts";
import { ticketOfTab } from "../storage/seat-storage.ts";
import { Card, DEFAULT_NAME, NameField, Problem } from "../widgets/card.tsx";
import { useAttempt } from "../widgets/hooks.ts";
import { useInvitedGame } from "./invited-game.ts";
import { findSeats, type MySeat, openSeat, seatsByTicket } from "./my-seats.ts";
import { resumeSeat } from "./resume-seat.ts";

/** The screen for an invite link: it leads back to one's own seat, or to a new one. */
export function Join({ invite }: { invite: string }): VNode {
  const { server, enterMatch } = useApp();
  const [name, setName] = useState(lastName);
  const [picks, setPicks] = useState<Picks>();
  /** Null for as long as the link may yet lead to a seat unasked. */
  const [seats, setSeats] = useState<readonly MySeat[] | null>(null);
  const isShown = useRef(true);
  const game = useInvitedGame(invite);
  const attempt = useAttempt();
  const lookUp = (): Promise<readonly MySeat[]> =>
    findSeats(server, invite).then(
      (found) => found.seats,
      () => seatsByTicket(invite),
    );

  async function arrive(): Promise<void> {
    const ticket = ticketOfTab(invite);
    try {
      if (ticket) return enterMatch(await resumeSeat(server, invite, ticket));
      const found = await lookUp();
      const only = onlyChoice(found);
      if (only && isShown.current) enterMatch(await openSeat(server, only));
      else setSeats(found);
    } catch (error) {
      setSeats(await lookUp());
      throw error;
    }
  }

  useLayoutEffect(() => {
    attempt.run(arrive);
    return () => {
      isShown.current = false;
    };
  }, []);

  if (!seats) return <Card>{ticketOfTab(invite) ? "Returning to your seat…" : "Finding the match…"}</Card>;
  const isSeated = seats.length > 0;

  function join(event: Event): void {
    event.preventDefault();
    if (!isSeated) saveName(name);
    const guest = { name: name.trim() || DEFAULT_NAME, picks, profile: profileKey() };
    attempt.run(async () => enterMatch(await server.join(invite, guest)));
  }

  const form = (
    <form onSubmit={join}>
      <NameField name={name} onChange={setName} />
      {/* Joining may start the match, and then there is no lobby to pick in. */}
      {game && (
        <PickFields
          {...{ game, picks }}
          level={game.levels[0] ?? ""}
          choices={choicesPer(game, "seat")}
          onPick={(change) => setPicks({ ...picks, ...change })}
        />
      )}
      <button type="submit" class={isSeated ? "" : "primary"} disabled={attempt.busy}>
        {isSeated ? "Take another seat" : "Join the match"}
      </button>
    </form>
  );
  return (
    <Card>
      <h1>{isSeated ? "You have a seat in this match" : "You are invited"}</h1>
      {seats.map((seat, index) => (
        <button
          key={seat.held?.ticket ?? seat.match?.seat}
          type="button"
          class={index === 0 ? "primary" : ""}
          disabled={attempt.busy}
          onClick={() => attempt.run(async () => enterMatch(await openSeat(server, seat)))}
        >
          <SeatLabel name={seats.length > 1 ? (seat.match ?? seat.held)?.name : undefined} />
        </button>
      ))}
      {!isSeated && form}
      {isSeated && seats.every(mayHaveRoom) && (
        <details class="another-player">
          <summary>Somebody else plays in this browser too</summary>
          {form}
        </details>
      )}
      <Problem text={attempt.problem} />
      <a href="./">Start a game of your own</a>
    </Card>
  );
}

function SeatLabel({ name }: { name: string | undefined }): VNode {
  if (!name) return <span>Return to your seat</span>;
  return (
    <span>
      Return to the seat of <bdi>{name}</bdi>
    </span>
  );
}

/** A lobby waits for its host only once it is full. */
function mayHaveRoom({ match }: MySeat): boolean {
  if (!match) return true;
  return match.stage === "lobby" && !match.yourMove && !match.others.some(({ isAwaited }) => isAwaited);
}

/** While a seat is free, whoever opens the link may be a second player in this browser, and is asked. */
function onlyChoice([seat, ...others]: readonly MySeat[]): MySeat | undefined {
  return seat && others.length === 0 && !mayHaveRoom(seat) ? seat : undefined;
}
