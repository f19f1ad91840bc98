import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { useApp } from "../screens/app-context.ts";
import { inviteIn } from "../screens/routes.ts";
import { Select } from "../screens/widgets/select.tsx";
import { PAGE_LENGTH, useFetched } from "./api.ts";
import { MatchActions, type MatchSummary, summaryInWords } from "./match-view.tsx";
import { given, MatchLink, Pager, Pending, STAGES } from "./parts.tsx";
import { adminFragment } from "./routes.ts";

const FILTERS = ["player", "invite", "game", "stage", "setAside"];

interface MatchPage {
  readonly matches: readonly MatchSummary[];
  readonly next: string | null;
}

export function MatchList({ place }: { place: URLSearchParams }): VNode {
  const query = given(place, [...FILTERS, "after"]);
  const { value, problem } = useFetched<MatchPage>({
    path: ["matches"],
    query: { ...query, limit: PAGE_LENGTH },
  });
  return (
    <>
      <h1>Matches</h1>
      <Filters initial={given(place, FILTERS)} />
      {!value && <Pending problem={problem} />}
      {value?.matches.length === 0 && <p class="pitch">No {query.after && "further "}match was found.</p>}
      <ul class="rows" aria-label="Matches">
        {value?.matches.map((match) => (
          <li key={match.id}>
            <p>
              <MatchLink id={match.id} game={match.game} /> <small>{match.id}</small>
            </p>
            <small>{summaryInWords(match)}</small>
            <MatchActions match={match} />
          </li>
        ))}
      </ul>
      <Pager view="matches" query={query} next={value?.next ?? null} />
    </>
  );
}

function Filters({ initial }: { initial: Readonly<Record<string, string>> }): VNode {
  const { games } = useApp().catalogue;
  const [filter, setFilter] = useState(initial);
  const { player = "", invite = "", game = "", stage = "", setAside = "" } = filter;
  const change = (name: string) => (value: string) => setFilter({ ...filter, [name]: value });

  function search(event: Event): void {
    event.preventDefault();
    // What a player sends an operator is the whole link.
    const bare = inviteIn(invite.split("#")[1]?.trim() ?? "") ?? invite.trim();
    const wanted = new URLSearchParams({ ...filter, player: player.trim(), invite: bare });
    location.hash = adminFragment("matches", given(wanted, FILTERS));
  }

  return (
    <form class="filters" onSubmit={search}>
      <label class="field">
        Player's whole name
        <input type="text" value={player} onInput={(event) => change("player")(event.currentTarget.value)} />
      </label>
      <label class="field">
        Invite, or its link
        <input type="text" value={invite} onInput={(event) => change("invite")(event.currentTarget.value)} />
      </label>
      <Select
        label="Game"
        value={game}
        choices={[["", "any"], ...games.map(({ name, title }) => [name, title] as const)]}
        onChange={change("game")}
      />
      <Select
        label="Stage"
        value={stage}
        choices={[["", "any"], ...Object.entries(STAGES)]}
        onChange={change("stage")}
      />
      <Select
        label="Set aside"
        value={setAside}
        choices={[
          ["", "any"],
          ["true", "yes"],
          ["false", "no"],
        ]}
        onChange={change("setAside")}
      />
      <button type="submit" class="primary">
        Search
      </button>
    </form>
  );
}
