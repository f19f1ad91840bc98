import type { VNode } from "preact";
import type { PlayerReport } from "../../../shared/protocol/moderation.ts";
import { useFetched } from "./api.ts";
import { InspectLink, MatchLink, Pending, STAGES } from "./parts.tsx";
import { Kick, PlayerActions } from "./player-actions.tsx";
import { SanctionDetails } from "./sanction-list.tsx";

export function PlayerView({ id }: { id: string }): VNode {
  const { value, problem } = useFetched<PlayerReport>({ path: ["players", id] });
  if (!value) return <Pending problem={problem} />;
  const { player, sanctions, matches } = value;
  const name = sanctions.find((each) => each.name !== null)?.name ?? value.name ?? "This player";
  return (
    <>
      <h1>
        <bdi>{name}</bdi>
      </h1>
      <small>Id {player}</small>
      <div class="actions">
        <PlayerActions player={player} name={name} />
      </div>
      <h2>Sanctions</h2>
      {sanctions.length === 0 && <p class="pitch">None is in force.</p>}
      <ul class="rows" aria-label="Sanctions">
        {sanctions.map((sanction) => (
          <li key={sanction.kind}>
            <SanctionDetails player={player} sanction={sanction} />
          </li>
        ))}
      </ul>
      <h2>Matches</h2>
      {matches.length === 0 && <p class="pitch">The player has no seat in any.</p>}
      <ul class="rows" aria-label="Matches">
        {matches.map(({ matchId, game, stage, name: seatName }) => (
          <li key={`${matchId} ${seatName}`}>
            <p>
              <MatchLink id={matchId} game={game} /> as <bdi>{seatName}</bdi> <small>{STAGES[stage]}</small>
            </p>
            <div class="actions">
              {stage !== "lobby" && <InspectLink id={matchId} />}
              {stage !== "over" && <Kick player={player} name={seatName} matchId={matchId} />}
            </div>
          </li>
        ))}
      </ul>
    </>
  );
}
