import type { VNode } from "preact";
import type { EntityFrame } from "../../../../shared/protocol/frame.ts";
import { afflictionsOf } from "../../board/looks.ts";
import { GameIcon } from "../common/game-icon.tsx";
import { describeLasting } from "./describe.ts";
import { useMatch } from "./match-context.ts";

/** The game's own effects on an entity, a line each: what it is, how long it lasts and what it does. */
export function Afflictions({ entity }: { entity: EntityFrame }): VNode {
  const { game, view } = useMatch().player;
  return (
    <>
      {afflictionsOf(game, entity).map(({ label, icon, help, lastTurn }) => (
        <small key={label} class="affliction">
          <b>
            <GameIcon icon={icon} /> {label}, {describeLasting(view, lastTurn)}.
          </b>{" "}
          {help}
        </small>
      ))}
    </>
  );
}
