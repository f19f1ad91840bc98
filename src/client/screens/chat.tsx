import type { VNode } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { TalkLine } from "../../../shared/protocol/frame.ts";
import { LIMITS } from "../../../shared/protocol/limits.ts";
import { NO_SEAT } from "../../../shared/protocol/socket.ts";
import { seatColour } from "../board/palette.ts";
import type { Player } from "../connection/index.ts";
import { Problem } from "./card.tsx";
import { granted, useAttempt } from "./hooks.ts";
import { Icon } from "./icon.tsx";

interface Props {
  readonly player: Player;
  /** These two are for where there is a board. */
  readonly onPing?: (to: TalkLine["to"]) => void;
  readonly onShow?: (node: number) => void;
}

export function Chat({ player, onPing, onShow }: Props): VNode {
  const { talk, seat, phase } = player.view;
  const [text, setText] = useState("");
  const [toAll, setToAll] = useState(false);
  const attempt = useAttempt();
  const list = useRef<HTMLDivElement>(null);
  const to = toAll || phase === "lobby" ? "all" : "side";
  useLayoutEffect(() => list.current?.scrollTo({ top: list.current.scrollHeight }), [talk.at(-1)?.id]);

  function say(event: Event): void {
    event.preventDefault();
    if (text.trim()) attempt.run(() => granted(player.say(text, to)));
    setText("");
  }

  return (
    <div class="chat">
      <div ref={list} class="scrolls" role="log" aria-label="Chat">
        {talk.map(({ id, at, ...line }) => (
          <p key={id} style={{ "--seat": seatColour(line.seat) }}>
            <bdi class="speaker">{line.name}</bdi> {phase !== "lobby" && <small>to {line.to} </small>}
            {at === null ? (
              <bdi>{line.text}</bdi>
            ) : (
              <button type="button" onClick={() => onShow?.(at)}>
                Look here
              </button>
            )}
          </p>
        ))}
      </div>
      {seat !== NO_SEAT && (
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
