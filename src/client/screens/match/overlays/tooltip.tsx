import type { VNode } from "preact";
import type { EntityFrame } from "../../../../../shared/protocol/frame.ts";
import type { GameInfo } from "../../../../../shared/protocol/game-info.ts";
import { lookOf, meterOf } from "../../../board/looks.ts";
import type { View } from "../../../connection/index.ts";
import { canPlan, pointedAt } from "../../../input/commands/draft.ts";
import { dispatcher } from "../../widgets/hint.tsx";
import { useObservable } from "../../widgets/hooks.ts";
import { inWords } from "../../widgets/in-words.ts";
import { Afflictions } from "../afflictions.tsx";
import { CommandPreview } from "../command-preview.tsx";
import { rounded } from "../describe.ts";
import { describeGround } from "../legend.tsx";
import { useMatch } from "../match-context.ts";
import { metersOf } from "../side-panel/meters.tsx";
import { Pin } from "./pins.tsx";

/** The panel's meters for an entity, or if it has none there, the one that is drawn over it. */
function readingsOf(
  game: GameInfo,
  view: View,
  entity: EntityFrame,
): { label: string; value: number; max: number }[] {
  const listed = metersOf(view.panel, entity.id);
  const look = lookOf(game, entity);
  const drawn = meterOf(look, entity);
  return listed.length === 0 && look.meter && drawn
    ? [{ label: inWords(look.meter.field), ...drawn }]
    : listed;
}

/** What is under the pointer, and what a click there would do. A player who points by steps is also told it aloud. */
export function Tooltip(): VNode {
  const match = useMatch();
  const { player, builder } = match;
  const { known, terrain } = builder.situation;
  const { game, view } = player;
  const { aim, pointer, candidate, menu } = builder.state;
  const refusal = useObservable(match.refusal);
  const pinging = useObservable(match.controls.pinging);

  function contents(node: number): VNode {
    const { x, y } = terrain.graph.position(node);
    const isFloor = terrain.ground(node) === "floor";
    const here = pointedAt(view, node);
    const names = here.map(({ name, remembered }) => (remembered ? `${name} (remembered)` : name));
    const meters = here.flatMap((entity) => readingsOf(game, view, entity));
    const ground = describeGround(known, view, node);
    // That nobody can walk into a wall goes without saying.
    const isWorthSaying = isFloor || aim !== null || candidate?.answer?.ok === true;
    const shown = canPlan(view) && !pinging && isWorthSaying ? candidate : null;
    const namesTarget = shown?.answer?.ok && shown.aim.info.inputs[0]?.target === "entity";
    const hasTag =
      !menu && refusal?.at !== node && (shown !== null || (isFloor && names.length > 0) || ground !== "");
    return (
      <>
        <span class="unseen">
          {isFloor ? "At" : "Wall at"} {rounded(x)}, {rounded(y)}.
        </span>
        {hasTag && (
          <Pin node={node} clearOfPath>
            <div class="tag" role="tooltip">
              {!namesTarget && names.length > 0 && <strong>{names.join(", ")}</strong>}
              {shown && <CommandPreview candidate={shown} />}
              {meters.map(({ label, value, max }) => (
                <small key={label}>
                  {label} {rounded(value)}/{max}
                </small>
              ))}
              {here.map((entity) => (
                <Afflictions key={entity.id} entity={entity} />
              ))}
              {ground && <small>{ground}</small>}
            </div>
          </Pin>
        )}
      </>
    );
  }

  return (
    <div class="cursor" aria-live={dispatcher.isStepping ? "polite" : "off"} aria-atomic="true">
      {pointer !== null && contents(pointer)}
    </div>
  );
}
