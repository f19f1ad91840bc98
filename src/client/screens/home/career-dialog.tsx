import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { Catalogue } from "../../../../shared/protocol/game-info.ts";
import type { CareerProgress } from "../../../../shared/protocol/profile.ts";
import type { Career } from "../../connection/index.ts";
import { useApp } from "../app-context.ts";
import { Medal, Statistics } from "../common/achievements.tsx";
import { ArtContext, useArt } from "../common/art.ts";
import { Summary } from "../match/summary/summary.tsx";
import { Problem } from "../widgets/card.tsx";
import { Choice } from "../widgets/choice.tsx";
import { Dialog } from "../widgets/dialog.tsx";
import { inWords } from "../widgets/in-words.ts";
import { type Careers, winsOn } from "./careers.ts";

type Game = Catalogue["games"][number];

interface Props {
  readonly first: Game;
  readonly careers: Careers;
  readonly onClose: () => void;
}

/** What this browser's guest has gathered in each game, and what is left to earn. */
export function CareerDialog({ first, careers: { byGame, problem, load }, onClose }: Props): VNode {
  const { games } = useApp().catalogue;
  const [game, setGame] = useState(first);

  function contents(): VNode {
    if (problem !== null) {
      return (
        <>
          <Problem text={`Your record could not be loaded. ${problem}`} />
          <button type="button" class="primary" onClick={load}>
            Try again
          </button>
        </>
      );
    }
    if (!byGame) return <p class="pitch">Loading…</p>;
    return (
      <>
        <p class="pitch">A match's achievements and statistics are added when it ends.</p>
        {games.length > 1 && (
          <Choice label="Game" values={games} value={game} face={({ title }) => title} onChange={setGame} />
        )}
        <GameRecord game={game} career={byGame.get(game.name)} />
      </>
    );
  }

  return (
    <Dialog title="Your record" onClose={onClose}>
      {contents()}
    </Dialog>
  );
}

function GameProgress({
  game,
  progress: { widgets, problem },
}: {
  game: Game;
  progress: CareerProgress;
}): VNode | null {
  const art = useArt(game, game.levels[0] ?? "");
  if (widgets.length === 0 && problem === undefined) return null;
  return (
    <ArtContext.Provider value={art}>
      <h2>Progress</h2>
      <Problem text={problem ?? null} />
      <Summary widgets={widgets} seats={[]} />
    </ArtContext.Provider>
  );
}

function GameRecord({ game, career }: { game: Game; career: Career | undefined }): VNode {
  const earned = career?.achievements ?? [];
  const titles = [...new Set([...earned, ...game.achievements.map(({ title }) => title)])];
  const wins = Object.values(career?.levelsWon ?? {}).reduce((sum, count) => sum + count, 0);
  return (
    <>
      {career?.progress && <GameProgress game={game} progress={career.progress} />}
      <h2>Statistics</h2>
      <Statistics statistics={{ wins, thingsLearnt: career?.learnt.length ?? 0, ...career?.statistics }} />
      {titles.length > 0 && (
        <>
          <h2>
            Achievements: {earned.length} of {titles.length}
          </h2>
          <ul class="medals" aria-label="Achievements">
            {titles.map((title) => (
              <Medal key={title} game={game} title={title} earned={earned.includes(title)} />
            ))}
          </ul>
        </>
      )}
      <h2>Levels</h2>
      <ul class="levels" aria-label="Levels">
        {game.levels.map((level) => {
          const count = winsOn(career, level);
          return (
            <li key={level} data-won={count > 0}>
              {inWords(level)} <small>{count > 0 ? `won ×${count}` : "not yet won"}</small>
            </li>
          );
        })}
      </ul>
    </>
  );
}
