import type { VNode } from "preact";
import type { Outcome } from "../../../shared/protocol/frame.ts";
import type { ChatRecord } from "../../../shared/protocol/moderation.ts";
import { AskingAction } from "./action.tsx";
import { useFetched } from "./api.ts";
import { GameTitle, InspectLink, Pending, PlayerLink, STAGES, timeOf } from "./parts.tsx";
import { Kick, PlayerActions } from "./player-actions.tsx";

export interface MatchSummary {
  readonly id: string;
  readonly invite: string;
  readonly game: string;
  readonly level: string;
  readonly stage: keyof typeof STAGES;
  readonly createdAt: number;
  readonly setAside: boolean;
}

interface Seat {
  readonly player: string | null;
  readonly name: string;
  readonly side: string;
  readonly bot: boolean;
  readonly connected: boolean;
}

/** A match that is set aside is not loaded, and has only its summary. */
interface MatchDetails extends MatchSummary {
  readonly seats?: readonly Seat[];
  readonly turn?: number | null;
  readonly outcome?: Outcome | null;
}

export function summaryInWords({ level, stage, setAside, createdAt }: MatchSummary): string {
  const parts = [level, STAGES[stage], setAside && "set aside", `created ${timeOf(createdAt)}`];
  return parts.filter(Boolean).join(" · ");
}

export function MatchView({ id }: { id: string }): VNode {
  const { value: match, problem } = useFetched<MatchDetails>({ path: ["matches", id] });
  if (!match) return <Pending problem={problem} />;
  const { game, invite, stage, seats, turn, outcome } = match;
  return (
    <>
      <h1>
        A match of <GameTitle game={game} />
      </h1>
      <p class="pitch">
        {summaryInWords(match)}
        {typeof turn === "number" && ` · turn ${turn}`}
        <br />
        <small>
          Id {id} · invite {invite}
        </small>
      </p>
      {outcome && <p dir="auto">{outcome.text}</p>}
      <MatchActions match={match} />
      <h2>Seats</h2>
      {seats ? (
        <ul class="rows" aria-label="Seats">
          {seats.map((seat) => (
            <SeatRow key={`${seat.player} ${seat.name}`} seat={seat} matchId={id} isOver={stage === "over"} />
          ))}
        </ul>
      ) : (
        <p class="pitch">They can be read once the match is restored.</p>
      )}
      <h2>Chat</h2>
      <WholeChat id={id} />
    </>
  );
}

export function MatchActions({ match: { id, stage, setAside } }: { match: MatchSummary }): VNode {
  if (setAside) {
    return (
      <div class="actions">
        <AskingAction
          key="restore"
          label="Restore"
          question="Restore this match?"
          request={{ method: "POST", path: ["matches", id, "restore"] }}
          done="The match was restored."
        >
          <p>
            It was set aside because its game's code hung or crashed the server. Whatever loads the match,
            this page too, runs that code again, so mend the game first.
          </p>
        </AskingAction>
      </div>
    );
  }
  return (
    <div class="actions">
      {stage !== "lobby" && <InspectLink id={id} />}
      {stage !== "over" && (
        <AskingAction
          label="End"
          question="End this match?"
          request={{ method: "POST", path: ["matches", id, "end"] }}
          done="The match was ended."
        >
          <p>
            A running match ends without a winner, and its chat closes. A lobby is deleted. This cannot be
            undone.
          </p>
        </AskingAction>
      )}
    </div>
  );
}

function SeatRow({ seat, matchId, isOver }: { seat: Seat; matchId: string; isOver: boolean }): VNode {
  const { player, name, side, bot, connected } = seat;
  const presence = connected ? "connected" : "away";
  return (
    <li>
      <p>
        <PlayerLink player={player} name={name} />{" "}
        <small>
          {side} · {bot ? "a bot plays" : presence}
        </small>
      </p>
      {player !== null && (
        <div class="actions">
          <PlayerActions player={player} name={name} />
          {!isOver && <Kick player={player} name={name} matchId={matchId} />}
        </div>
      )}
    </li>
  );
}

function WholeChat({ id }: { id: string }): VNode {
  const { value, problem } = useFetched<{ lines: readonly ChatRecord[] }>({ path: ["matches", id, "chat"] });
  if (!value) return <Pending problem={problem} />;
  if (value.lines.length === 0) return <p class="pitch">Nobody has said anything.</p>;
  return (
    <ol class="lines" aria-label="Chat">
      {value.lines.map(({ player, name, to, text }, index) => (
        <li key={index}>
          <PlayerLink player={player} name={name} /> <small>to {to}</small> <bdi>{text}</bdi>
        </li>
      ))}
    </ol>
  );
}
