import type { VNode } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import type { TalkLine } from "../../../../shared/protocol/frame.ts";
import { LIMITS } from "../../../../shared/protocol/limits.ts";
import { NO_SEAT } from "../../../../shared/protocol/socket.ts";
import type { Player } from "../../connection/index.ts";
import { speaker } from "../../sound/speaker.ts";
import { Problem } from "../widgets/card.tsx";
import { Feed } from "../widgets/feed.tsx";
import { orThrow, useAttempt } from "../widgets/hooks.ts";
import { Icon } from "../widgets/icon.tsx";
import { ReportButton } from "./report-button.tsx";
import { seatStyle } from "./seat-colour.ts";

interface Props {
  readonly player: Player;
  /** These two are for where there is a board. */
  readonly onPing?: (to: TalkLine["to"]) => void;
  /** Pings up to this id may be of an earlier floor, and lead nowhere. */
  readonly placesAfter?: number;
  readonly onShow?: (node: number) => void;
}

export function Chat({ player, onPing, onShow, placesAfter = -1 }: Props): VNode {
  const { talk, seat, phase, room } = player.view;
  const [text, setText] = useState("");
  const [toAll, setToAll] = useState(false);
  const attempt = useAttempt();
  const to = toAll || phase === "lobby" ? "all" : "side";
  const latest = talk.at(-1);
  const reportable = talk.filter((line) => line.at === null && (seat === NO_SEAT || line.seat !== seat));
  const heard = useRef(latest?.id ?? 0);
  useEffect(() => {
    if (!latest || latest.id <= heard.current) return;
    heard.current = latest.id;
    if (latest.seat !== seat) speaker.play("chat");
  }, [latest?.id]);

  // In a full side panel, a refusal would be below the panel's edge.
  const box = useRef<HTMLDivElement>(null);
  useEffect(() => {
    box.current?.querySelector(".problem")?.scrollIntoView({ block: "nearest" });
  }, [attempt.problem]);

  function say(event: Event): void {
    event.preventDefault();
    setText("");
    if (!text.trim()) return;
    attempt.run(async () => {
      const reply = player.say(text, to);
      // A line that was refused need not be typed again.
      if (!(await reply).ok) setText((typed) => typed || text);
      await orThrow(reply);
    });
  }

  return (
    <div ref={box} class="chat">
      <Feed label="Chat" latest={latest?.id}>
        {talk.length === 0 && seat === NO_SEAT && <p class="empty">Nobody has said anything yet.</p>}
        {talk.map(({ id, at, ...line }) => (
          <p key={id} style={seatStyle(player.view, line.seat)}>
            <bdi class="speaker">{line.name}</bdi> {phase !== "lobby" && <small>to {line.to} </small>}
            {at === null ? (
              <bdi>{line.text}</bdi>
            ) : (
              <button type="button" disabled={id <= placesAfter} onClick={() => onShow?.(at)}>
                Look here
              </button>
            )}
          </p>
        ))}
      </Feed>
      {reportable.length > 0 && <ReportButton label="Report a line" player={player} lines={reportable} />}
      {room.chatClosed && <p class="empty">The server's operator has closed this chat.</p>}
      {seat !== NO_SEAT && !room.chatClosed && (
        <form onSubmit={say}>
          <div class="invite">
            {phase !== "lobby" && (
              <button
                type="button"
                title="Who hears you"
                aria-label={`To ${to}`}
                onClick={() => setToAll(!toAll)}
              >
                {toAll ? "All" : "Side"}
              </button>
            )}
            <span class="field">
              <input
                type="text"
                aria-label="Message"
                placeholder="Say something"
                value={text}
                maxLength={LIMITS.talkLength}
                enterkeyhint="send"
                onInput={(event) => setText(event.currentTarget.value)}
              />
            </span>
            {onPing && (
              <button
                type="button"
                class="square"
                aria-label="Ping a place"
                title="Ping a place"
                onClick={() => onPing(to)}
              >
                <Icon name="ping" />
              </button>
            )}
          </div>
        </form>
      )}
      <Problem text={attempt.problem} />
    </div>
  );
}
