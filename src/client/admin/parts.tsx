/** What the admin page's views share. */
import type { VNode } from "preact";
import { inspectFragment } from "../inspector/routes.ts";
import { useApp } from "../screens/app-context.ts";
import { Problem } from "../screens/widgets/card.tsx";
import { adminFragment, type ListName } from "./routes.ts";

export const STAGES = { lobby: "in the lobby", playing: "running", over: "over" } as const;

export function timeOf(time: number): string {
  return new Date(time).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });
}

/** Those of a place's parameters that are named and not empty. */
export function given(place: URLSearchParams, names: readonly string[]): Record<string, string> {
  return Object.fromEntries([...place].filter(([name, value]) => names.includes(name) && value !== ""));
}

/** Stands in for an answer that has not come. */
export function Pending({ problem }: { problem: string | undefined }): VNode {
  return problem === undefined ? <p class="pitch">Loading…</p> : <Problem text={problem} />;
}

export function PlayerLink({ player, name }: { player: string | null; name: string }): VNode {
  if (player === null) return <bdi>{name}</bdi>;
  return (
    <a href={adminFragment("player", { id: player })}>
      <bdi>{name}</bdi>
    </a>
  );
}

/** By its name, if the server no longer has the game. */
export function GameTitle({ game }: { game: string }): VNode {
  return <bdi>{useApp().catalogue.games.find(({ name }) => name === game)?.title ?? game}</bdi>;
}

export function MatchLink({ id, game }: { id: string; game: string }): VNode {
  return (
    <a href={adminFragment("match", { id })}>
      <GameTitle game={game} />
    </a>
  );
}

export function InspectLink({ id }: { id: string }): VNode {
  return (
    <a class="button" href={inspectFragment(id)}>
      Inspect
    </a>
  );
}

interface PagerProps {
  readonly view: ListName;
  readonly query: Readonly<Record<string, string>>;
  readonly next: string | null;
}

export function Pager({ view, query: { after, ...filter }, next }: PagerProps): VNode | null {
  if (after === undefined && next === null) return null;
  return (
    <nav aria-label="Pages">
      {after !== undefined && (
        <a class="button" href={adminFragment(view, filter)}>
          First page
        </a>
      )}
      {next !== null && (
        <a class="button" href={adminFragment(view, { ...filter, after: next })}>
          Next page
        </a>
      )}
    </nav>
  );
}
