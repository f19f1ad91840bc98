import type { VNode } from "preact";
import type { Sanction, SanctionOf } from "../../../shared/protocol/moderation.ts";
import { Action } from "./action.tsx";
import { PAGE_LENGTH, useFetched } from "./api.ts";
import { given, Pager, Pending, PlayerLink, timeOf } from "./parts.tsx";

const KINDS = { mute: "Muted", ban: "Banned", rename: "Renamed" } as const;

interface SanctionPage {
  readonly sanctions: readonly SanctionOf[];
  readonly next: string | null;
}

export function SanctionList({ place }: { place: URLSearchParams }): VNode {
  const query = given(place, ["after"]);
  const { value, problem } = useFetched<SanctionPage>({
    path: ["sanctions"],
    query: { ...query, limit: PAGE_LENGTH },
  });
  return (
    <>
      <h1>Sanctions in force</h1>
      {!value && <Pending problem={problem} />}
      {value?.sanctions.length === 0 && <p class="pitch">There are {query.after ? "no more" : "none"}.</p>}
      <ul class="rows" aria-label="Sanctions">
        {value?.sanctions.map(({ player, knownAs, ...sanction }) => (
          <li key={`${player} ${sanction.kind}`}>
            <p>
              <PlayerLink player={player} name={knownAs ?? "A player with no match"} />
            </p>
            <SanctionDetails player={player} sanction={sanction} />
          </li>
        ))}
      </ul>
      <Pager view="sanctions" query={query} next={value?.next ?? null} />
    </>
  );
}

export function SanctionDetails({ player, sanction }: { player: string; sanction: Sanction }): VNode {
  const { kind, until, reason, name } = sanction;
  return (
    <>
      <p>
        {KINDS[kind]}{" "}
        {name !== null && (
          <>
            to <bdi class="named">{name}</bdi>{" "}
          </>
        )}
        until {until === null ? "it is lifted" : timeOf(until)}
      </p>
      {reason !== null && <blockquote dir="auto">{reason}</blockquote>}
      <div class="actions">
        <Action
          label={`Lift the ${kind}`}
          request={{ method: "DELETE", path: ["players", player, kind] }}
          done={`The ${kind} was lifted.`}
        />
      </div>
    </>
  );
}
