import type { VNode } from "preact";
import type { EntityFrame } from "../../../../../shared/protocol/frame.ts";
import { afflictionsOf, lookOf, sideColourOf } from "../../../board/looks.ts";
import { EntityPortrait } from "../../common/portrait.tsx";
import { inWords } from "../../widgets/in-words.ts";
import { Afflictions } from "../afflictions.tsx";
import { useMatch } from "../match-context.ts";
import { Meter, metersOf } from "./meters.tsx";

/** Everyone known who has a meter, carries something or is under an effect, this side's first. */
export function Inventories(): VNode | null {
  const { game, view } = useMatch().player;
  const { entities, panel, side } = view;
  const listed = new Set([
    ...entities.map(({ holder }) => holder),
    ...panel.map((item) => (item.type === "meter" ? item.about : null)),
  ]);
  const holders = entities
    .filter(
      (entity) => listed.has(entity.id) || (!entity.remembered && afflictionsOf(game, entity).length > 0),
    )
    .sort((a, b) => Number(b.side === side) - Number(a.side === side));
  if (holders.length === 0) return null;
  return (
    <section class="holdings">
      <h2 class="unseen">Meters and inventory</h2>
      <ul class="scrolls" aria-label="Meters and inventory">
        {holders.map((holder) => (
          <Inventory key={holder.id} holder={holder} />
        ))}
      </ul>
    </section>
  );
}

function Inventory({ holder }: { holder: EntityFrame }): VNode {
  const { player, terrain, camera } = useMatch();
  const { game, view } = player;
  const colour = sideColourOf(view.seats, holder.side);
  const isOpponent = colour !== null && holder.side !== view.side;
  return (
    <li data-remembered={holder.remembered}>
      <button
        type="button"
        title="Show where"
        onClick={() => camera.visit(terrain.graph.position(holder.at))}
      >
        <EntityPortrait player={player} entity={holder} />
        <span class="unseen">Show </span>
        {holder.name}{" "}
        {isOpponent && !holder.name.toLowerCase().startsWith(`${holder.side} `.toLowerCase()) && (
          <small>{inWords(holder.side ?? "")}</small>
        )}
      </button>
      {view.entities
        .filter((item) => item.holder === holder.id)
        .map((item) => (
          <span key={item.id} class="item" style={{ "--look": lookOf(game, item).colour }}>
            {game.kinds[item.kind]?.label ?? item.name}
          </span>
        ))}
      {metersOf(view.panel, holder.id).map((meter) => (
        <Meter key={meter.label} meter={meter} colour={colour} />
      ))}
      <Afflictions entity={holder} />
    </li>
  );
}
