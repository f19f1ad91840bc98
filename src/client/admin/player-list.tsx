import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { FoundPlayer, FoundPlayers } from "../../../shared/protocol/moderation.ts";
import { useFetched } from "./api.ts";
import { Pending, PlayerLink } from "./parts.tsx";
import { adminFragment } from "./routes.ts";

const FOUND_IN: Readonly<Record<FoundPlayer["foundIn"], string>> = {
  account: "by their account",
  leaderboard: "on a leaderboard",
  match: "in a match",
};

export function PlayerList({ place }: { place: URLSearchParams }): VNode {
  const find = place.get("find") ?? "";
  const [text, setText] = useState(find);

  function search(event: Event): void {
    event.preventDefault();
    location.hash = adminFragment("players", { find: text.trim() });
  }

  return (
    <>
      <h1>Players</h1>
      <form class="filters" onSubmit={search}>
        <label class="field whole">
          Whole name, or account's subject
          <input type="text" required value={text} onInput={(event) => setText(event.currentTarget.value)} />
        </label>
        <button type="submit" class="primary">
          Search
        </button>
      </form>
      {find !== "" && <Found find={find} />}
    </>
  );
}

function Found({ find }: { find: string }): VNode {
  const { value, problem } = useFetched<FoundPlayers>({ path: ["players"], query: { find } });
  if (!value) return <Pending problem={problem} />;
  return (
    <>
      {value.players.length === 0 && <p class="pitch">No player was found.</p>}
      <ul class="rows" aria-label="Players">
        {value.players.map(({ player, name, foundIn }) => (
          <li key={player}>
            <p>
              <PlayerLink player={player} name={name ?? "A player with no match"} />{" "}
              <small>{FOUND_IN[foundIn]}</small>
            </p>
            <small>Id {player}</small>
          </li>
        ))}
      </ul>
      {value.hasMore && <p class="pitch">There are more than these {value.players.length}.</p>}
    </>
  );
}
