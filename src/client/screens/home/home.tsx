import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { Picks } from "../../../../shared/protocol/choice.ts";
import type { Player } from "../../connection/index.ts";
import { useApp } from "../app-context.ts";
import { FoldedPicks } from "../common/picks.tsx";
import { OpenReplay } from "../replay/open-replay.tsx";
import { DataButton } from "../settings/data-button.tsx";
import { DevicesButton } from "../settings/devices-button.tsx";
import { StandingsButtons } from "../standings/entries.tsx";
import { lastName, saveName } from "../storage/browser-storage.ts";
import { Card, DEFAULT_NAME, NameField, PageFrame, PasswordField, Problem } from "../widgets/card.tsx";
import { Choice } from "../widgets/choice.tsx";
import { useAttempt } from "../widgets/hooks.ts";
import { Icon } from "../widgets/icon.tsx";
import { inWords } from "../widgets/in-words.ts";
import { CareerDialog } from "./career-dialog.tsx";
import { courseOf, useCareers, winsOn } from "./careers.ts";
import { GameCard } from "./game-card.tsx";
import { CodeEntry, OpenMatches } from "./match-lists.tsx";
import { MyMatches } from "./my-matches.tsx";
import { keys, playSolo } from "./solo.ts";
import { type Terms, TermsFields, termsFor } from "./terms.tsx";

export function Home(): VNode {
  const { server, catalogue, enterMatch } = useApp();
  const { games, needsPassword } = catalogue;
  const [name, setName] = useState(lastName);
  const [game, setGame] = useState(games[0]);
  const [levelName, setLevelName] = useState("");
  const [policyName, setPolicyName] = useState("");
  const [chosenTerms, setTerms] = useState<Terms>({});
  const [picksByGame, setPicks] = useState<ReadonlyMap<string, Picks>>(new Map());
  const [showsRecord, setShowsRecord] = useState(false);
  const careers = useCareers();
  const solo = useAttempt();
  const together = useAttempt();
  if (!game) return <Card>This server has no games.</Card>;

  const isWon = (each: string): boolean => winsOn(careers.byGame?.get(game.name), each) > 0;
  const nextLevel = courseOf(game).find((each) => !isWon(each)) ?? game.levels[0];
  const level = game.levels.includes(levelName) ? levelName : nextLevel;
  const policy = game.policies.includes(policyName) ? policyName : game.policies[0];
  const terms = termsFor(game, chosenTerms);
  const chosen = { game: game.name, level, policy, name: name.trim() || DEFAULT_NAME };
  const picks = picksByGame.get(game.name);
  const busy = solo.busy || together.busy;

  const seating = (request: () => Promise<Player>) => async (): Promise<void> => {
    saveName(name);
    enterMatch(await request());
  };
  const alone = seating(() => playSolo(server, { ...chosen, picks }));
  const host = seating(() => server.create({ ...chosen, ...keys(), ...terms, picks }));
  const quick = seating(() => server.quick({ ...chosen, ...keys() }));

  function submit(event: Event): void {
    event.preventDefault();
    solo.run(alone);
  }

  function showRecord(): void {
    careers.load();
    setShowsRecord(true);
  }

  const record = (
    <button type="button" class="square" aria-label="Your record" title="Your record" onClick={showRecord}>
      <Icon name="trophy" />
    </button>
  );
  return (
    <PageFrame wide tools={record}>
      <MyMatches />
      <Choice
        label="Game"
        look="games"
        values={games}
        value={game}
        face={(each) => <GameCard game={each} />}
        onChange={setGame}
      />
      <div class="columns">
        <section class="card">
          <h1>{game.title}</h1>
          <p class="pitch">{game.help[0]}</p>
          {game.levels.length > 1 && (
            <Choice
              label="Level"
              values={game.levels}
              value={level}
              face={(each) => <LevelName level={each} won={isWon(each)} />}
              onChange={setLevelName}
            />
          )}
          {game.policies.length > 1 && (
            <Choice
              label="Turns"
              values={game.policies}
              value={policy}
              face={inWords}
              onChange={setPolicyName}
            />
          )}
          <FoldedPicks
            {...{ game, picks }}
            level={game.levels[0] ?? ""}
            choices={game.lobby ?? []}
            onPick={(change) => setPicks(new Map(picksByGame).set(game.name, { ...picks, ...change }))}
          />
          <form onSubmit={submit}>
            <div class="fields">
              <NameField name={name} onChange={setName} />
              {needsPassword && <PasswordField />}
            </div>
            <button type="submit" class="primary large" disabled={busy}>
              <Icon name="play" />
              Play solo
            </button>
          </form>
          <Problem text={solo.problem} />
          <StandingsButtons {...{ game, level, picks }} />
        </section>
        <section class="card">
          <h2>With others</h2>
          {game.maxPlayers > 1 && (
            <>
              <TermsFields game={game} terms={terms} onChange={setTerms} />
              <div class="buttons">
                <button type="button" disabled={busy} onClick={() => together.run(host)}>
                  Create a match
                </button>
                <button type="button" disabled={busy} onClick={() => together.run(quick)}>
                  Quick match
                </button>
              </div>
              <small>
                Quick match uses the chosen level, with terms of its own
                {game.lobby && " and the default choices"}.
              </small>
            </>
          )}
          <Problem text={together.problem} />
          <OpenMatches />
          <CodeEntry />
          <OpenReplay />
          <div class="buttons">
            <DevicesButton />
            <DataButton />
          </div>
        </section>
      </div>
      {showsRecord && <CareerDialog first={game} careers={careers} onClose={() => setShowsRecord(false)} />}
    </PageFrame>
  );
}

function LevelName({ level, won }: { level: string; won: boolean }): VNode {
  return (
    <>
      {inWords(level)}
      {won && (
        <span class="won" role="img" aria-label="(won)">
          <Icon name="check" />
        </span>
      )}
    </>
  );
}
