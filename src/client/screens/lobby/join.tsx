import type { VNode } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";
import type { Picks } from "../../../../shared/protocol/choice.ts";
import { useApp } from "../app-context.ts";
import { choicesPer, PickFields } from "../common/picks.tsx";
import { lastName, profileKey, saveName } from "../storage/browser-storage.ts";
import { laterSeats, ownTicket, ticketOfTab } from "../storage/seat-storage.ts";
import { Card, DEFAULT_NAME, NameField, Problem } from "../widgets/card.tsx";
import { useAttempt } from "../widgets/hooks.ts";
import { useInvitedGame } from "./invited-game.ts";
import { resumeSeat } from "./resume-seat.ts";

/** The screen for an invite link: it leads back to one's own seat, or to a new one. */
export function Join({ invite }: { invite: string }): VNode {
  const { server, enterMatch } = useApp();
  const [name, setName] = useState(lastName);
  const [picks, setPicks] = useState<Picks>();
  const game = useInvitedGame(invite);
  const attempt = useAttempt();
  const tabTicket = ticketOfTab(invite);
  const ticket = ownTicket(invite);

  function resume(held: string): void {
    attempt.run(async () => enterMatch(await resumeSeat(server, invite, held)));
  }

  function join(event: Event): void {
    event.preventDefault();
    if (!ticket) saveName(name);
    const guest = { name: name.trim() || DEFAULT_NAME, picks, profile: profileKey() };
    attempt.run(async () => enterMatch(await server.join(invite, guest)));
  }

  useLayoutEffect(() => {
    if (tabTicket) resume(tabTicket);
  }, []);

  if (tabTicket && attempt.problem === null) return <Card>Returning to your seat…</Card>;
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
      <button type="submit" class={ticket ? "" : "primary"} disabled={attempt.busy}>
        {ticket ? "Take another seat" : "Join the match"}
      </button>
    </form>
  );
  const otherSeats = laterSeats(invite).filter((seat) => seat.ticket !== ticket);
  return (
    <Card>
      <h1>{ticket ? "You have a seat in this match" : "You are invited"}</h1>
      {ticket ? (
        <>
          <button type="button" class="primary" disabled={attempt.busy} onClick={() => resume(ticket)}>
            Return to your seat
          </button>
          {otherSeats.map((seat) => (
            <button
              key={seat.ticket}
              type="button"
              disabled={attempt.busy}
              onClick={() => resume(seat.ticket)}
            >
              <span>
                Return to the seat of <bdi>{seat.name}</bdi>
              </span>
            </button>
          ))}
          <details class="another-player">
            <summary>Somebody else plays in this browser too</summary>
            {form}
          </details>
        </>
      ) : (
        form
      )}
      <Problem text={attempt.problem} />
      <a href="./">Start a game of your own</a>
    </Card>
  );
}
