import type { VNode } from "preact";
import type { Reply } from "../../../../shared/protocol/reply.ts";
import { HOST_SEAT, NO_SEAT } from "../../../../shared/protocol/socket.ts";
import type { Player } from "../../connection/index.ts";
import { useApp } from "../app-context.ts";
import { Chat } from "../common/chat.tsx";
import { Status } from "../common/connection-status.tsx";
import { Roster } from "../common/roster.tsx";
import { TermsList } from "../common/terms-list.tsx";
import { inviteLink, watchLink } from "../routes.ts";
import { forgetSeat } from "../storage/seat-storage.ts";
import { PageFrame, Problem } from "../widgets/card.tsx";
import { Choice } from "../widgets/choice.tsx";
import { Copyable } from "../widgets/copyable.tsx";
import { orThrow, useAttempt } from "../widgets/hooks.ts";
import { inWords } from "../widgets/in-words.ts";
import { useIsSettled } from "../widgets/settled.ts";
import { useTabTitle } from "../widgets/tab-title.ts";
import { LobbyPicks } from "./lobby-picks.tsx";

export function Lobby({ player, notice }: { player: Player; notice: string | undefined }): VNode {
  const { game, view, setup, invite } = player;
  const { server, address, enterMatch } = useApp();
  const attempt = useAttempt();
  // A double click on the button that led here must not start the match, or give up the seat.
  const isReady = useIsSettled() && !attempt.busy;
  const isHost = view.seat === HOST_SEAT;
  const vacancies = Array.from({ length: view.capacity - view.seats.length }, (_, index) => index);
  const isFull = vacancies.length === 0;
  const ask = (request: Promise<Reply>): void => attempt.run(() => orThrow(request));
  useTabTitle(`${view.seats.length} of ${view.capacity} are here · ${game.title}`, isHost && isFull);

  async function leave(): Promise<void> {
    try {
      await server.leave(player);
    } catch (error) {
      // The seat is still held, but its connection has been closed.
      enterMatch(await server.resume(player.ticket));
      throw error;
    }
    forgetSeat(invite, player.ticket);
    location.assign("./");
  }

  return (
    <PageFrame wide>
      <div class="columns">
        <section class="card">
          <div class="heading">
            <h1>{game.title}</h1>
            <Status status={player.status} />
          </div>
          {notice && <p role="alert">{notice}</p>}
          <p class="pitch">{game.help[0]}</p>
          <TermsList player={player} />
          <Roster player={player}>
            {vacancies.map((index) => (
              <li key={`vacancy ${index}`} class="vacant">
                <span class="who">Waiting for a player…</span>
                {isHost && index === 0 && (
                  <button type="button" disabled={!isReady} onClick={() => ask(player.addBot())}>
                    Add a bot
                  </button>
                )}
              </li>
            ))}
          </Roster>
          {view.room.sides.length > 1 && view.seat !== NO_SEAT && (
            <Choice
              label="Your side"
              values={view.room.sides}
              value={view.side}
              face={inWords}
              onChange={(side) => ask(player.chooseSide(side))}
            />
          )}
          <LobbyPicks player={player} ask={ask} />
          {isHost && (
            <button
              type="button"
              class={isFull ? "primary large" : "large"}
              disabled={!isReady}
              onClick={() => ask(player.start())}
            >
              {isFull ? "Start" : "Start without them"}
            </button>
          )}
          {(!isHost || setup.startsWhenFull) && (
            <p class="pitch">
              {setup.startsWhenFull ? "The match starts when it is full." : "The host will start the match."}
            </p>
          )}
          {!isHost && view.seat !== NO_SEAT && (
            <button type="button" disabled={!isReady} onClick={() => attempt.run(leave)}>
              Give up my seat
            </button>
          )}
          <Problem text={attempt.problem} />
        </section>
        <section class="card parlour">
          <Copyable label="Invite link" text={inviteLink(address, invite)} />
          {setup.spectators && <Copyable label="Link for spectators" text={watchLink(address, invite)} />}
          <h2>Chat</h2>
          <Chat player={player} />
        </section>
      </div>
    </PageFrame>
  );
}
