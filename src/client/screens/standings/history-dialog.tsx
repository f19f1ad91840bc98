import type { VNode } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { History, PastMatch } from "../../connection/index.ts";
import { useApp } from "../app-context.ts";
import { describeOthers, VERDICTS } from "../home/describe-seat.ts";
import { profileKey } from "../storage/browser-storage.ts";
import { Problem } from "../widgets/card.tsx";
import { Dialog } from "../widgets/dialog.tsx";
import { useAttempt } from "../widgets/hooks.ts";
import { inWords } from "../widgets/in-words.ts";
import { Change, figure } from "./figures.tsx";

const WHEN = new Intl.DateTimeFormat("en", { dateStyle: "medium", timeStyle: "short" });

export function HistoryDialog({ onClose }: { onClose: () => void }): VNode {
  const { server, enterMatch } = useApp();
  const [history, setHistory] = useState<History>();
  const loading = useAttempt();
  const opening = useAttempt();

  function loadMore(): void {
    if (loading.busy) return;
    loading.run(async () => {
      const { matches, next } = await server.history(profileKey(), { after: history?.next ?? undefined });
      setHistory({ matches: [...(history?.matches ?? []), ...matches], next });
    });
  }

  useEffect(loadMore, []);
  const open = (id: string): void => opening.run(async () => enterMatch(await server.open(id, profileKey())));
  const hasMore = history ? history.next !== null : loading.problem !== null;
  return (
    <Dialog title="Past matches" onClose={onClose}>
      <p class="pitch" role="status">
        {history ? describe(history) : loading.problem === null && "Loading…"}
      </p>
      <Problem text={opening.problem} />
      <ul class="past-matches" aria-label="Past matches">
        {history?.matches.map((match) => (
          <Row key={match.matchId} match={match} busy={opening.busy} onOpen={() => open(match.matchId)} />
        ))}
      </ul>
      <Problem text={loading.problem && `Your matches could not be loaded. ${loading.problem}`} />
      {hasMore && (
        <button type="button" onClick={loadMore}>
          {loading.problem === null ? "Show earlier matches" : "Try again"}
        </button>
      )}
    </Dialog>
  );
}

function describe({ matches }: History): string {
  if (matches.length === 0) return "You have not finished a match yet.";
  return "Open a match for its result and replay, for as long as the server keeps it.";
}

function Row({ match, busy, onOpen }: { match: PastMatch; busy: boolean; onOpen: () => void }): VNode {
  const game = useApp().catalogue.games.find(({ name }) => name === match.game);
  const { verdict, score, rating, endedAt } = match;
  const title = `${game?.title ?? inWords(match.game)} · ${inWords(match.level)}`;
  return (
    <li data-verdict={verdict}>
      <div class="what">
        <span>
          <b>{VERDICTS[verdict]}</b> {title}
        </span>
        <small>
          <bdi>{describeOthers({ ...match, stage: "over" })}</bdi> ·{" "}
          <time dateTime={new Date(endedAt).toISOString()}>{WHEN.format(endedAt)}</time>
        </small>
        {score !== null && (
          <span>
            {game?.leaderboard?.label ?? "Score"} {figure(score)}
          </span>
        )}
        {rating && (
          <span>
            Rating {figure(rating.after)} <Change rating={rating} />
          </span>
        )}
      </div>
      {match.isKept && game ? (
        <button
          type="button"
          aria-label={`Open ${title}, ${WHEN.format(endedAt)}`}
          disabled={busy}
          onClick={onOpen}
        >
          Open
        </button>
      ) : (
        <small>Expired</small>
      )}
    </li>
  );
}
