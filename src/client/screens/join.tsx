import type { VNode } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";
import { RefusedError } from "../../../shared/protocol/reply.ts";
import type { Player, Server } from "../connection/index.ts";
import { Card, NAMELESS, NameField, Problem } from "./card.tsx";
import { useAttempt } from "./hooks.ts";
import { forgetTicket, keepName, lastName, profileKey, ticketOfBrowser, ticketOfTab } from "./memory.ts";

interface Props {
  readonly server: Server;
  readonly invite: string;
  readonly onSeated: (player: Player) => void;
}

/** The way in by a match's address: to a new seat, or back to one's own. */
export function Join({ server, invite, onSeated }: Props): VNode {
  const [name, setName] = useState(lastName);
  const attempt = useAttempt();
  const ownTicket = ticketOfTab(invite);
  const ticket = ownTicket ?? ticketOfBrowser(invite);

  function resume(held: string): void {
    attempt.run(async () => {
      try {
        onSeated(await server.resume(held));
      } catch (error) {
        if (error instanceof RefusedError && error.code === "unknown-ticket") forgetTicket(invite);
        throw error;
      }
    });
  }

  function join(event: Event): void {
    event.preventDefault();
    keepName(name);
    const guest = { name: name.trim() || NAMELESS, profile: profileKey() };
    attempt.run(async () => onSeated(await server.join(invite, guest)));
  }

  useLayoutEffect(() => {
    if (ownTicket) resume(ownTicket);
  }, []);

  if (ownTicket && attempt.problem === null) return <Card>Returning to your seat…</Card>;
  return (
    <Card>
      <h1>You are invited</h1>
      <form onSubmit={join}>
        <NameField name={name} onChange={setName} />
        <button type="submit" class="primary" disabled={attempt.busy}>
          Join the match
        </button>
      </form>
      {ticket && (
        <button type="button" disabled={attempt.busy} onClick={() => resume(ticket)}>
          Return to your seat
        </button>
      )}
      <Problem text={attempt.problem} />
      <a href="/">Start a game of your own</a>
    </Card>
  );
}
