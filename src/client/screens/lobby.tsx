import type { VNode } from "preact";
import { useRef, useState } from "preact/hooks";
import { RefusedError } from "../../../shared/protocol/reply.ts";
import { seatColour } from "../board/palette.ts";
import type { Player } from "../connection/index.ts";
import { Card, Problem } from "./card.tsx";
import { useAttempt } from "./hooks.ts";
import { Status } from "./status.tsx";

const HOST = 0;

export function Lobby({ player, link }: { player: Player; link: string }): VNode {
  const { game, view } = player;
  const attempt = useAttempt();
  const vacancies = Array.from({ length: view.capacity - view.seats.length }, (_, index) => index);

  async function start(): Promise<void> {
    const reply = await player.start();
    if (!reply.ok) throw new RefusedError(reply.code, reply.message);
  }

  return (
    <Card>
      <div class="heading">
        <h1>{game.title}</h1>
        <Status status={player.status} />
      </div>
      <p class="pitch">{game.help[0]}</p>
      <InviteLink link={link} />
      <ul class="roster" aria-label="Players">
        {view.seats.map(({ id, name, connected }) => (
          <li key={id} style={{ "--seat": seatColour(id) }}>
            <bdi>{name}</bdi>
            <small>
              {[id === view.seat && "you", id === HOST && "host", !connected && "away"]
                .filter(Boolean)
                .join(" · ")}
            </small>
          </li>
        ))}
        {vacancies.map((index) => (
          <li key={`vacancy ${index}`} class="vacant">
            Waiting for a player…
          </li>
        ))}
      </ul>
      {view.seat === HOST ? (
        <button
          type="button"
          class={vacancies.length === 0 ? "primary" : ""}
          disabled={attempt.busy}
          onClick={() => attempt.run(start)}
        >
          {vacancies.length === 0 ? "Start" : "Start without them"}
        </button>
      ) : (
        <p class="pitch">The host will start the match.</p>
      )}
      <Problem text={attempt.problem} />
    </Card>
  );
}

function InviteLink({ link }: { link: string }): VNode {
  const field = useRef<HTMLInputElement>(null);
  const [copied, setCopied] = useState(false);

  function copy(): void {
    field.current?.select();
    // The clipboard API is missing over plain HTTP, which is how a local network is served.
    setCopied(document.execCommand("copy"));
  }

  return (
    <div class="invite">
      <label class="field">
        Invite link
        <input
          ref={field}
          type="text"
          readOnly
          value={link}
          onFocus={(event) => event.currentTarget.select()}
        />
      </label>
      <button type="button" onClick={copy}>
        {copied ? "Copied" : "Copy"}
      </button>
    </div>
  );
}
