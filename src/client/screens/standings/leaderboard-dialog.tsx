import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { Picks } from "../../../../shared/protocol/choice.ts";
import type { Catalogue, Leaderboard, LeaderboardRow } from "../../connection/index.ts";
import { useApp } from "../app-context.ts";
import { ReportButton } from "../common/report-button.tsx";
import { profileKey } from "../storage/browser-storage.ts";
import { Problem } from "../widgets/card.tsx";
import { Choice } from "../widgets/choice.tsx";
import { Dialog } from "../widgets/dialog.tsx";
import { inWords } from "../widgets/in-words.ts";
import { Select } from "../widgets/select.tsx";
import { figure } from "./figures.tsx";
import { useAnswer } from "./use-answer.ts";

export interface BoardChoice {
  readonly game: Catalogue["games"][number];
  readonly by?: Leaderboard["by"] | undefined;
  readonly level: string | undefined;
  /** Any that do not divide the game's boards are ignored. */
  readonly picks: Picks | undefined;
  readonly day?: string | undefined;
}

const DAY_MS = 24 * 60 * 60 * 1000;
const DAYS_OFFERED = 14;

/** The day that the server gave as today, and those before it. */
function daysUpTo(today: string): [string, string][] {
  return Array.from({ length: DAYS_OFFERED }, (_, back) => {
    const day = new Date(Date.parse(today) - back * DAY_MS).toISOString().slice(0, 10);
    return [day, day];
  });
}

export function LeaderboardDialog({ first, onClose }: { first: BoardChoice; onClose: () => void }): VNode {
  const { server } = useApp();
  const { game } = first;
  const { leaderboard, levels, dailyLevels = [], lobby = [] } = game;
  const [chosen, setChosen] = useState(first);
  const [latestDay, setLatestDay] = useState(first.day);
  const choose = (change: Partial<BoardChoice>): void => setChosen({ ...chosen, ...change });

  const { by = leaderboard ? "score" : "rating", level = levels[0] ?? "" } = chosen;
  const choices = lobby.filter(({ name }) => leaderboard?.per.includes(name));
  const picks = Object.fromEntries(
    choices.map((each) => [each.name, chosen.picks?.[each.name] ?? each.default]),
  );
  const isDaily = by === "score" && dailyLevels.includes(level);
  const request = {
    game: game.name,
    by,
    ...(by === "score" && { level, picks }),
    day: isDaily ? chosen.day : undefined,
  };
  const { answer, problem, retry } = useAnswer(JSON.stringify(request), async () => {
    const board = await server.leaderboard({ ...request, profile: profileKey() });
    setLatestDay((day) => day ?? board.day ?? undefined);
    return board;
  });
  const labelOf = (each: Leaderboard["by"]): string => (each === "score" && leaderboard?.label) || "Rating";

  return (
    <Dialog title={`${game.title} leaderboard`} onClose={onClose}>
      {leaderboard && game.isRated && (
        <Choice<Leaderboard["by"]>
          label="Ranked by"
          values={["score", "rating"]}
          value={by}
          face={labelOf}
          onChange={(each) => choose({ by: each })}
        />
      )}
      {by === "score" && (
        <div class="board-choices">
          {levels.length > 1 && (
            <Select
              label="Level"
              value={level}
              choices={levels.map((each) => [each, inWords(each)])}
              onChange={(each) => choose({ level: each })}
            />
          )}
          {choices.map(({ name, label, choices: values }) => (
            <Select
              key={name}
              label={label}
              value={picks[name]}
              choices={values.map((each) => [each.value, each.label])}
              onChange={(each) => choose({ picks: { ...picks, [name]: each } })}
            />
          ))}
          {isDaily && latestDay && (
            <Select
              label="Day (UTC)"
              value={chosen.day ?? latestDay}
              choices={daysUpTo(latestDay)}
              onChange={(day) => choose({ day })}
            />
          )}
        </div>
      )}
      <div class="board-rows">
        <p class="pitch" role="status">
          {answer ? describe(answer) : problem === null && "Loading…"}
        </p>
        {answer && answer.rows.length > 0 && <Rows board={answer} label={labelOf(by)} />}
        <Problem text={problem && `The leaderboard could not be loaded. ${problem}`} />
        {problem !== null && (
          <button type="button" onClick={retry}>
            Try again
          </button>
        )}
      </div>
    </Dialog>
  );
}

function describe({ by, day, players, you }: Leaderboard): string {
  const score = day === null ? "Each player's best counts." : "Only a player's first try of the day counts.";
  const rule = by === "rating" ? "Matches against other people are rated." : score;
  if (players === 0) return `Nobody is on this board yet. ${rule}`;
  if (you) return `You are #${figure(you.rank)} of ${figure(players)}. ${rule}`;
  return `${figure(players)} ${players === 1 ? "player" : "players"}, and you are not among them. ${rule}`;
}

function Rows({ board, label }: { board: Leaderboard; label: string }): VNode {
  const { server } = useApp();
  const { rows, you, day } = board;
  const below = you && !rows.some(({ isYou }) => isYou) ? [you] : [];
  const line = (row: LeaderboardRow, index: number): VNode => (
    <tr key={index} data-you={row.isYou} data-apart={index === rows.length}>
      <td>{figure(row.rank)}</td>
      <th scope="row">
        <bdi>{row.name}</bdi> {row.isYou && <small>you</small>}
      </th>
      {day === null && <td>{figure(row.matches)}</td>}
      <td class="value">{figure(row.value)}</td>
      <td class="reporting">
        {!row.isYou && (
          <ReportButton
            label={`Report ${row.name}`}
            name={row.name}
            send={(reason) => server.reportRow(board, row, { profile: profileKey(), reason })}
          />
        )}
      </td>
    </tr>
  );
  return (
    <table class="leaderboard" aria-label={`Players by ${label.toLowerCase()}`}>
      <thead>
        <tr>
          <th scope="col">Rank</th>
          <th scope="col">Player</th>
          {day === null && <th scope="col">Played</th>}
          <th scope="col">{label}</th>
          <td class="reporting" />
        </tr>
      </thead>
      <tbody>{[...rows, ...below].map(line)}</tbody>
    </table>
  );
}
