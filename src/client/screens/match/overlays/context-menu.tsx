import type { VNode } from "preact";
import { CommandIcon } from "../../common/game-icon.tsx";
import { useFocusOnOpening } from "../../widgets/hint.tsx";
import { Icon } from "../../widgets/icon.tsx";
import { CommandPreview } from "../command-preview.tsx";
import { useMatch } from "../match-context.ts";
import { Pin } from "./pins.tsx";

/** What can be done with the entity that was picked, or at the place that was tapped. */
export function ContextMenu(): VNode | null {
  const { builder } = useMatch();
  const { aim, menu, candidate } = builder.state;
  const list = useFocusOnOpening(menu);
  if (!menu) return null;
  // One that only confirms a tap stays small, so as not to cover the places that might be tapped instead.
  const isBrief = aim !== null || menu.offers.every((offer) => offer.aim.info.inputs[0]?.target === "node");
  return (
    <Pin node={menu.node} clearOfPath>
      <div class="offers" data-brief={isBrief}>
        {menu.why && (
          <p class="why" role="alert">
            {menu.why}
          </p>
        )}
        <div ref={list} role="menu" aria-label="Commands here" data-holds-focus>
          {menu.offers.map((offer) => (
            <button
              key={JSON.stringify(offer.aim.command)}
              type="button"
              role="menuitem"
              aria-description={offer.aim.info.help}
              onPointerEnter={() => builder.highlight(offer)}
              onFocus={() => builder.highlight(offer)}
              onClick={() => builder.proceed(offer.aim)}
            >
              <CommandIcon type={offer.aim.info.type} />
              <CommandPreview candidate={offer} />
              {isBrief && <Icon name="check" />}
            </button>
          ))}
        </div>
        {menu.offers.map((offer) => (
          <small
            key={JSON.stringify(offer.aim.command)}
            aria-hidden="true"
            hidden={isBrief}
            data-shown={offer === candidate}
          >
            {offer.aim.info.help}
          </small>
        ))}
      </div>
    </Pin>
  );
}
