/** Words and buttons that stick to a node. The style sheet places them by the board's projection. */
import type { ComponentChildren, VNode } from "preact";
import { useState } from "preact/hooks";
import { canPlan, planned, plannedAt } from "../../input/draft.ts";
import type { Prospect } from "../../input/planner.ts";
import { useTable } from "./table.ts";
import { describeCommand, describeCost } from "./words.ts";

const NOTICES_PINNED = 4;

interface PinProps {
  readonly node: number;
  /** Keep to the side away from the selected actor, so as not to cover its path. */
  readonly clearOfPath?: boolean;
  readonly children: ComponentChildren;
}

function Pin({ node, clearOfPath = false, children }: PinProps): VNode {
  const { player, planner, terrain } = useTable();
  const { x, y } = terrain.graph.position(node);
  const actor = planned(player.view, planner.intention.actor);
  const below = clearOfPath && actor !== undefined && terrain.graph.position(actor.at).y < y;
  return (
    <div class="pin" data-below={below} style={{ "--x": x, "--y": y }}>
      {children}
    </div>
  );
}

/** What a click would do and cost, or why it would be refused; failing that, what is there. */
export function PointerTag(): VNode | null {
  const { player, planner, terrain } = useTable();
  const { pointer, prospect, menu } = planner.intention;
  if (pointer === null || menu || terrain.ground(pointer) !== "floor") return null;
  const names = plannedAt(player.view, pointer).map(({ name, remembered }) =>
    remembered ? `${name} (remembered)` : name,
  );
  const shown = canPlan(player.view) ? prospect : null;
  if (!shown && names.length === 0) return null;
  const isAimedAtGround = shown?.aim.info.inputs[0]?.target === "node";
  return (
    <Pin node={pointer} clearOfPath>
      <div class="tag" role="tooltip">
        {(!shown || isAimedAtGround) && names.length > 0 && <strong>{names.join(", ")}</strong>}
        {shown && <ProspectLine prospect={shown} />}
      </div>
    </Pin>
  );
}

export function OfferMenu(): VNode | null {
  const { planner } = useTable();
  const { menu } = planner.intention;
  if (!menu) return null;
  return (
    <Pin node={menu.node} clearOfPath>
      <div class="offers" role="menu" aria-label="Commands here">
        {menu.offers.map((offer) => (
          <button
            key={JSON.stringify(offer.aim.command)}
            type="button"
            role="menuitem"
            title={offer.aim.info.help}
            onPointerEnter={() => planner.consider(offer)}
            onFocus={() => planner.consider(offer)}
            onClick={() => planner.pursue(offer.aim)}
          >
            <ProspectLine prospect={offer} />
          </button>
        ))}
      </div>
    </Pin>
  );
}

function ProspectLine({ prospect: { aim, answer } }: { prospect: Prospect }): VNode {
  const { game, view } = useTable().player;
  if (answer?.ok === false) return <span class="why">{answer.message}</span>;
  return (
    <span class="prospect">
      {describeCommand(game, view, aim.command)} {answer && <b class="cost">{describeCost(answer, game)}</b>}
    </span>
  );
}

/** Trouble is told where it happened, for a few seconds. The log keeps it. */
export function NoticePins(): VNode {
  const { log } = useTable().player.view;
  const [oldNews] = useState(log.at(-1)?.id ?? -1);
  const news = log.filter(({ id, tone }) => id > oldNews && (tone === "warning" || tone === "danger"));
  const latestByNode = new Map(news.slice(-NOTICES_PINNED).map((notice) => [notice.at, notice]));
  return (
    <div aria-hidden="true">
      {[...latestByNode.values()].map(
        ({ id, at, tone, text }) =>
          at !== null && (
            <Pin key={id} node={at}>
              <div class="tag news" data-tone={tone}>
                {text}
              </div>
            </Pin>
          ),
      )}
    </div>
  );
}
