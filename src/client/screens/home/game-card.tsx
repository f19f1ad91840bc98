import type { VNode } from "preact";
import type { GameInfo } from "../../../../shared/protocol/game-info.ts";
import { Portrait } from "../common/portrait.tsx";

const MOST_FIGURES = 4;
/** Shapes that say most about a game, the most telling first. */
const PRIZES = ["gem", "pot", "fire", "flag"] as const;

/** A game at a glance. Its picture is a line-up of its own kinds: those that act, and then something else. */
export function GameCard({ game }: { game: GameInfo }): VNode {
  const { title, kinds, minPlayers, maxPlayers, realTime, canCommit } = game;
  const all = Object.values(kinds).filter(({ per }) => !per);
  const actors = all.filter(({ points }) => points > 0).slice(0, MOST_FIGURES - 1);
  const prize = PRIZES.flatMap((shape) => all.filter(({ look }) => look.shape === shape))[0];
  const lineUp = prize ? [...actors, prize] : actors;
  const turns = canCommit ? "in turns" : "all at once";
  return (
    <>
      <span class="cast" style={{ "--look": prize?.look.colour ?? actors[0]?.look.colour }}>
        {lineUp.map(({ label, look }) => (
          <Portrait key={label} look={look} name={label} />
        ))}
      </span>
      <strong>{title}</strong>{" "}
      <small>
        {minPlayers < maxPlayers && `${minPlayers}–`}
        {maxPlayers} {maxPlayers > 1 ? "players" : "player"} <span>{realTime ? "in real time" : turns}</span>
      </small>
    </>
  );
}
