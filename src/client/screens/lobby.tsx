import type { VNode } from "preact";
import type { Reply } from "../../../shared/protocol/reply.ts";
import { HOST_SEAT, NO_SEAT } from "../../../shared/protocol/socket.ts";
import type { Player } from "../connection/index.ts";
import { inviteLink, watchLink } from "./address.ts";
import { Card, Problem } from "./card.tsx";
import { Chat } from "./chat.tsx";
import { Copyable } from "./copyable.tsx";
import { granted, useAttempt } from "./hooks.ts";
import { Roster } from "./roster.tsx";
import { plain, Select } from "./select.tsx";
import { Status } from "./status.tsx";
import { useVenue } from "./venue.ts";

export function Lobby({ player }: { player: Player }): VNode {
  const { game, view, setup, invite } = player;
  const { address } = useVenue();
  const attempt = useAttempt();
  const isHost = view.seat === HOST_SEAT;
  const vacancies = Array.from({ length: view.capacity - view.seats.length }, (_, index) => index);
  const ask = (request: Promise<Reply>): void => attempt.run(() => granted(request));

  return (
    <Card>
      <div class="heading">
        <h1>{game.title}</h1>
        <Status status={player.status} />
      </div>
      <p class="pitch">{game.help[0]}</p>
      <Copyable label="Invite link" text={inviteLink(address, invite)} />
      {setup.spectators && <Copyable label="Link for spectators" text={watchLink(address, invite)} />}
      <Roster player={player}>
        {vacancies.map((index) => (
          <li key={`vacancy ${index}`} class="vacant">
            <span class="who">Waiting for a player…</span>
            {isHost && index === 0 && (
              <button type="button" disabled={attempt.busy} onClick={() => ask(player.addBot())}>
                Add a bot
              </button>
            )}
          </li>
        ))}
      </Roster>
      {view.room.sides.length > 1 && view.seat !== NO_SEAT && (
        <Select
          label="Your side"
          value={view.side}
          choices={plain(view.room.sides)}
          onChange={(side) => ask(player.chooseSide(side))}
        />
      )}
      {isHost ? (
        <button
          type="button"
          class={vacancies.length === 0 ? "primary" : ""}
          disabled={attempt.busy}
          onClick={() => ask(player.start())}
        >
          {vacancies.length === 0 ? "Start" : "Start without them"}
        </button>
      ) : (
        <p class="pitch">The host will start the match.</p>
      )}
      <Problem text={attempt.problem} />
      <Chat player={player} />
    </Card>
  );
}
