import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { Catalogue } from "../../../shared/protocol/game-info.ts";
import type { Player, Server } from "../connection/index.ts";
import { Card, NAMELESS, NameField, Problem } from "./card.tsx";
import { Career } from "./career.tsx";
import { useAttempt } from "./hooks.ts";
import { keepName, lastName, profileKey } from "./memory.ts";

interface Props {
  readonly server: Server;
  readonly catalogue: Catalogue;
  readonly onSeated: (player: Player) => void;
}

type Choices = readonly (readonly [value: string, label: string])[];

const TURN_SECONDS: Choices = [
  ["", "No limit"],
  ["30", "30 seconds"],
  ["60", "1 minute"],
  ["180", "3 minutes"],
];

export function Home({ server, catalogue: { games }, onSeated }: Props): VNode {
  const [name, setName] = useState(lastName);
  const [gameName, setGameName] = useState("");
  const [level, setLevel] = useState("");
  const [players, setPlayers] = useState("2");
  const [turnSeconds, setTurnSeconds] = useState("");
  const attempt = useAttempt();

  const game = games.find((each) => each.name === gameName) ?? games[0];
  if (!game) return <Card>This server has no games.</Card>;
  const levelName = game.levels.includes(level) ? level : game.levels[0];
  const seats = Math.min(Number(players), game.maxPlayers);
  const counts = Array.from({ length: game.maxPlayers - 1 }, (_, index) => String(index + 2));

  const create = (count: number): void =>
    attempt.run(async () => {
      keepName(name);
      const player = await server.create({
        game: game.name,
        name: name.trim() || NAMELESS,
        profile: profileKey(),
        players: count,
        level: levelName,
        turnSeconds: count > 1 && turnSeconds ? Number(turnSeconds) : undefined,
      });
      // If this is refused, the lobby shows, and its own button says why.
      if (count === 1) await player.start();
      onSeated(player);
    });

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
        <Select label="Level" value={levelName} choices={plain(game.levels)} onChange={setLevel} />
      </div>
      <button type="button" class="primary" disabled={attempt.busy} onClick={() => create(1)}>
        Play solo
      </button>
      {game.maxPlayers > 1 && (
        <>
          <h2 class="divider">or with friends</h2>
          <div class="fields">
            <Select label="Players" value={String(seats)} choices={plain(counts)} onChange={setPlayers} />
            <Select
              label="Time per turn"
              value={turnSeconds}
              choices={TURN_SECONDS}
              onChange={setTurnSeconds}
            />
          </div>
          <button type="button" disabled={attempt.busy} onClick={() => create(seats)}>
            Create a match
          </button>
        </>
      )}
      <Problem text={attempt.problem} />
      <Career server={server} game={game} />
    </Card>
  );
}

function plain(values: readonly string[]): Choices {
  return values.map((value) => [value, value]);
}

interface SelectProps {
  readonly label: string;
  readonly value: string | undefined;
  readonly choices: Choices;
  readonly onChange: (value: string) => void;
}

function Select({ label, value, choices, onChange }: SelectProps): VNode {
  return (
    <label class="field">
      {label}
      <select value={value} onChange={(event) => onChange(event.currentTarget.value)}>
        {choices.map(([choice, text]) => (
          <option key={choice} value={choice}>
            {text}
          </option>
        ))}
      </select>
    </label>
  );
}
