/** Where the match stands within a turn: the order of initiative, and the game's own phase. */
import type { VNode } from "preact";
import { useRef } from "preact/hooks";
import { canPlan } from "../../../input/commands/draft.ts";
import { EntityPortrait } from "../../common/portrait.tsx";
import { seatStyle } from "../../common/seat-colour.ts";
import { gamePhaseOf, matchTurnOf } from "../describe.ts";
import { useMatch } from "../match-context.ts";

export function OrderStrip(): VNode | null {
  const { player } = useMatch();
  const { view } = player;
  const { order } = view;
  const actors = order?.actors.flatMap((id) => view.entities.find((entity) => entity.id === id) ?? []) ?? [];
  if (actors.length === 0 || view.outcome) return null;
  const activeAt = actors.findIndex(({ id }) => id === order?.active);
  return (
    <ol class="order" aria-label="Order of initiative">
      {actors.map((actor, index) => (
        <li
          key={actor.id}
          aria-current={index === activeAt}
          data-done={index < activeAt}
          style={actor.seat === null ? undefined : seatStyle(view, actor.seat)}
        >
          <EntityPortrait player={player} entity={actor} />
          <span class="name">{actor.name}</span>
        </li>
      ))}
    </ol>
  );
}

/** Says what a phase is for, until the player has begun a command in it. */
export function PhaseNote(): VNode | null {
  const { player, builder } = useMatch();
  const { game, view } = player;
  const understood = useRef(new Set<string | undefined>());
  if (view.plan.length > 0 || builder.state.aim) understood.current.add(view.gamePhase);
  const phase = gamePhaseOf(game, view);
  if (!phase?.help || !canPlan(view) || understood.current.has(view.gamePhase)) return null;
  return (
    <p class="tag phase-note">
      <span>
        <strong>{phase.label}:</strong> {phase.help}
      </span>
    </p>
  );
}

/** Sweeps by when it becomes this seat's move. */
export function Herald(): VNode | null {
  const { game, view } = useMatch().player;
  if (game.realTime || view.turn <= 1 || !canPlan(view)) return null;
  const active = view.entities.find(({ id }) => id === view.order?.active);
  const text = [gamePhaseOf(game, view)?.label, `Turn ${matchTurnOf(view)}`, active?.name]
    .filter(Boolean)
    .join(" · ");
  return <div key={text} class="herald" data-text={text} aria-hidden="true" />;
}
