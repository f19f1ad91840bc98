import type { VNode } from "preact";
import { useEffect, useRef } from "preact/hooks";
import type { EntityFrame } from "../../../../../shared/protocol/frame.ts";
import { afflictionsOf, lookOf } from "../../../board/looks.ts";
import { canPlan, planned } from "../../../input/commands/draft.ts";
import { seatActorsOf } from "../../../input/commands/issuers.ts";
import { EntityPortrait } from "../../common/portrait.tsx";
import { seatStyle } from "../../common/seat-colour.ts";
import { Risks } from "../command-preview.tsx";
import { rounded } from "../describe.ts";
import { focusBoard, useMatch } from "../match-context.ts";

/** More points than this make pips too thin to count. */
const MOST_PIPS = 12;

/** The seat's actors, with the points that their plans leave them. The seat's own come first, if it has any to spend. */
export function ActorCards(): VNode {
  const { game, view } = useMatch().player;
  return (
    <section class="crew" aria-label="Your actors" style={seatStyle(view, view.seat)}>
      {seatActorsOf(game, view)
        .filter(({ kind }) => (game.kinds[kind]?.points ?? 0) > 0 && !game.realTime)
        .map((actor) => (
          <div key={actor.id} class="actor seat">
            <span class="name">{game.kinds[actor.kind]?.label}</span> <Pips actor={actor} />
          </div>
        ))}
      {view.entities
        .filter(({ seat }) => seat === view.seat)
        .map((actor) => (
          <ActorCard key={actor.id} actor={actor} />
        ))}
    </section>
  );
}

function ActorCard({ actor }: { actor: EntityFrame }): VNode {
  const { player, builder, camera } = useMatch();
  const { game, view } = player;
  const { actor: selected } = builder.state;
  const { badge = "" } = lookOf(game, actor);
  const ghost = planned(view, actor.id) ?? actor;
  const waits = view.order !== undefined && view.order.active !== actor.id && canPlan(view);
  const afflictions = afflictionsOf(game, ghost).map(({ label }) => label);
  const load = view.entities
    .filter(({ holder }) => holder === actor.id)
    .map(({ kind }) => game.kinds[kind]?.label);
  const remarks = [badge.length > 1 && badge, ...load, ...afflictions, waits && "waits"]
    .filter(Boolean)
    .join(", ");

  const card = useRef<HTMLButtonElement>(null);
  useEffect(() => {
    if (actor.id === selected) card.current?.scrollIntoView({ block: "nearest", inline: "nearest" });
  }, [selected]);

  function select(): void {
    builder.select(actor.id);
    camera.follow();
    focusBoard();
  }

  return (
    <button ref={card} type="button" class="actor" aria-pressed={actor.id === selected} onClick={select}>
      <EntityPortrait player={player} entity={actor} />
      <span class="name">
        {actor.name} {remarks && <small>{remarks}</small>}{" "}
        <span class="warnings">
          <Risks preview={ghost} />
        </span>
      </span>
      {!game.realTime && <Pips actor={ghost} />}
    </button>
  );
}

/** Of an actor as the plan leaves it. */
function Pips({ actor: { id, kind, points: left } }: { actor: EntityFrame }): VNode {
  const { player, builder } = useMatch();
  const { candidate } = builder.state;
  const full = Math.max(player.game.kinds[kind]?.points ?? 0, left);
  const atStake = candidate?.aim.command.actor === id && candidate.answer?.ok ? candidate.answer.cost : 0;
  return (
    <span class="pips">
      {full <= MOST_PIPS &&
        Array.from({ length: Math.ceil(full) }, (_, pip) => (
          <i key={pip} data-state={pipState(pip, left, atStake)} />
        ))}
      <small>{rounded(left)} AP</small>
    </span>
  );
}

function pipState(pip: number, left: number, atStake: number): "free" | "at-stake" | "spent" {
  if (pip + 1 <= left - atStake) return "free";
  return pip < left ? "at-stake" : "spent";
}
