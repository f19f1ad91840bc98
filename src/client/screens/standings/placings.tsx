import type { ComponentChildren, VNode } from "preact";
import { useState } from "preact/hooks";
import type { Placing } from "../../../../shared/protocol/leaderboards.ts";
import type { Leaderboard, Player } from "../../connection/index.ts";
import { useApp } from "../app-context.ts";
import { profileKey } from "../storage/browser-storage.ts";
import { Awaited } from "./awaited.tsx";
import { Change, figure } from "./figures.tsx";
import { LeaderboardDialog } from "./leaderboard-dialog.tsx";
import { useAnswer } from "./use-answer.ts";

/** What a match that has just ended did to the player's rating and rank. It shows nothing if the server cannot say. */
export function Placings({ player, facesPeople }: { player: Player; facesPeople: boolean }): VNode | null {
  const { server, catalogue } = useApp();
  const { matchId, view } = player;
  const { answer, problem } = useAnswer(matchId, () => server.result(matchId, profileKey()));
  const [shown, setShown] = useState<Leaderboard["by"] | null>(null);
  const game = catalogue.games.find(({ name }) => name === player.game.name);
  if (answer === undefined && problem === null) return <Awaited />;
  if (!answer || !game) return null;

  const { rating, score, level, day, placings } = answer;
  const picks = { ...view.room.picks?.match, ...view.room.picks?.seats[view.seat] };
  const line = (by: Leaderboard["by"], placing: Placing | null, text: ComponentChildren): VNode => (
    <li>
      <span>{text}</span>
      {placing && (
        <button type="button" title="Show the leaderboard" onClick={() => setShown(by)}>
          Rank {figure(placing.rank)} of {figure(placing.players)}
        </button>
      )}
    </li>
  );
  const best = placings.score?.value ?? score;
  const isPractice = day !== null && !placings.score && !view.outcome?.stopped;
  return (
    <>
      <ul class="placings" aria-label="Standings">
        {rating &&
          line(
            "rating",
            placings.rating,
            <>
              Rating <b>{figure(rating.after)}</b> <Change rating={rating} />
            </>,
          )}
        {!rating && facesPeople && line("rating", null, <small>This match was not rated.</small>)}
        {score !== null &&
          line(
            "score",
            placings.score,
            <>
              {game.leaderboard?.label} <b>{figure(score)}</b>{" "}
              {best !== null && best !== score && <small>ranked by your {figure(best)}</small>}
              {isPractice && <small>Only the day's first try is ranked.</small>}
            </>,
          )}
      </ul>
      {shown && (
        <LeaderboardDialog
          first={{ game, by: shown, level, picks, day: day ?? undefined }}
          onClose={() => setShown(null)}
        />
      )}
    </>
  );
}
