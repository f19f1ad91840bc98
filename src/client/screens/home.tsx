import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { Catalogue } from "../../../shared/protocol/game-info.ts";
import type { Player, Server } from "../connection/index.ts";
import { Card, NAMELESS, NameField, Problem } from "./card.tsx";
import { Career } from "./career.tsx";
import { useAttempt } from "./hooks.ts";
import { CodeEntry, MyMatches, OpenMatches } from "./match-lists.tsx";
import { keepName, lastName, profileKey } from "./memory.ts";
import { plain, Select } from "./select.tsx";
import { type Terms, TermsFields, termsFor } from "./terms.tsx";

interface Props {
  readonly server: Server;
  readonly catalogue: Catalogue;
  readonly onSeated: (player: Player) => void;
}

export function Home({ server, catalogue: { games }, onSeated }: Props): VNode {
  const [name, setName] = useState(lastName);
  const [gameName, setGameName] = useState("");
  const [levelName, setLevelName] = useState("");
  const [policyName, setPolicyName] = useState("");
  const [chosenTerms, setTerms] = useState<Terms>({});
  const attempt = useAttempt();

  const game = games.find((each) => each.name === gameName) ?? games[0];
  if (!game) return <Card>This server has no games.</Card>;
  const level = game.levels.includes(levelName) ? levelName : game.levels[0];
  const policy = game.policies.includes(policyName) ? policyName : game.policies[0];
  const terms = termsFor(game, chosenTerms);
  const guest = { game: game.name, name: name.trim() || NAMELESS, profile: profileKey() };

  const sit = (seating: () => Promise<Player>): void =>
    attempt.run(async () => {
      keepName(name);
      onSeated(await seating());
    });
  const create = (choices: Terms): Promise<Player> => server.create({ ...guest, level, policy, ...choices });
  const playSolo = async (): Promise<Player> => {
    const player = await create({ players: 1 });
    // If this is refused, the lobby shows, and its own button says why.
    await player.start();
    return player;
  };

  return (
    <Card>
      <h1>{game.title}</h1>
      <p class="pitch">{game.help[0]}</p>
      <NameField name={name} onChange={setName} />
      <div class="fields">
        <Select
          label="Game"
          value={game.name}
          choices={games.map((each) => [each.name, each.title])}
          onChange={setGameName}
        />
        <Select label="Level" value={level} choices={plain(game.levels)} onChange={setLevelName} />
      </div>
      {game.policies.length > 1 && (
        <Select label="Turns" value={policy} choices={plain(game.policies)} onChange={setPolicyName} />
      )}
      <button type="button" class="primary" disabled={attempt.busy} onClick={() => sit(playSolo)}>
        Play solo
      </button>
      {game.maxPlayers > 1 && (
        <>
          <h2 class="divider">or with others</h2>
          <TermsFields game={game} terms={terms} onChange={setTerms} />
          <div class="buttons">
            <button type="button" disabled={attempt.busy} onClick={() => sit(() => create(terms))}>
              Create a match
            </button>
            <button type="button" disabled={attempt.busy} onClick={() => sit(() => server.quick(guest))}>
              Quick match
            </button>
          </div>
        </>
      )}
      <Problem text={attempt.problem} />
      <OpenMatches server={server} games={games} />
      <MyMatches server={server} onSeated={onSeated} />
      <CodeEntry server={server} onSeated={onSeated} />
      <Career server={server} game={game} />
    </Card>
  );
}
