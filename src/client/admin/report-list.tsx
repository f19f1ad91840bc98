import type { VNode } from "preact";
import type { Report } from "../../../shared/protocol/moderation.ts";
import { Action } from "./action.tsx";
import { PAGE_LENGTH, useFetched } from "./api.ts";
import { GameTitle, given, MatchLink, Pager, Pending, PlayerLink, timeOf } from "./parts.tsx";
import { Kick, PlayerActions } from "./player-actions.tsx";
import { adminFragment } from "./routes.ts";

interface ReportPage {
  readonly reports: readonly Report[];
  readonly next: string | null;
}

export function ReportList({ place }: { place: URLSearchParams }): VNode {
  const isClosed = place.get("status") === "closed";
  const query = { status: isClosed ? "closed" : "open", ...given(place, ["after"]) };
  const { value, problem } = useFetched<ReportPage>({
    path: ["reports"],
    query: { ...query, limit: PAGE_LENGTH },
  });
  return (
    <>
      <div class="heading">
        <h1>{isClosed ? "Closed reports" : "Open reports"}</h1>
        <a href={adminFragment("reports", { status: isClosed ? "open" : "closed" })}>
          {isClosed ? "Show the open ones" : "Show the closed ones"}
        </a>
      </div>
      {!value && <Pending problem={problem} />}
      {value?.reports.length === 0 && (
        <p class="pitch">There are no {place.has("after") && "more "}reports.</p>
      )}
      <ul class="rows" aria-label="Reports">
        {value?.reports.map((report) => (
          <Row key={report.id} report={report} />
        ))}
      </ul>
      <Pager view="reports" query={query} next={value?.next ?? null} />
    </>
  );
}

function Row({ report }: { report: Report }): VNode {
  const { id, matchId, game, player, name, text, reporter, reason, madeAt, closedAt } = report;
  const stranger = matchId === null ? "a visitor" : "a spectator";
  return (
    <li>
      <p>
        {text === null ? "The name" : "A line of"} <PlayerLink player={player} name={name} />{" "}
        {matchId === null ? (
          <>
            on a leaderboard of <GameTitle game={game} />
          </>
        ) : (
          <>
            in <MatchLink id={matchId} game={game} />
          </>
        )}
      </p>
      {text !== null && <blockquote dir="auto">{text}</blockquote>}
      <p class="pitch">
        Reported by {reporter ? <PlayerLink {...reporter} /> : stranger}
        {reason !== null && (
          <>
            : <bdi>{reason}</bdi>
          </>
        )}
      </p>
      <small>
        {timeOf(madeAt)}
        {closedAt !== null && ` · closed ${timeOf(closedAt)}`}
      </small>
      <div class="actions">
        <PlayerActions player={player} name={name} />
        {matchId !== null && <Kick player={player} name={name} matchId={matchId} />}
        {closedAt === null && (
          <Action
            label="Close report"
            request={{ method: "POST", path: ["reports", id, "close"] }}
            done="The report is among the closed ones now."
          />
        )}
      </div>
    </li>
  );
}
