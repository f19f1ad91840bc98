import type { VNode } from "preact";
import { useEffect, useState } from "preact/hooks";
import { capitalised } from "../../../../../shared/capitalised.ts";
import { sameJson } from "../../../../../shared/json.ts";
import type { Card } from "../../../../../shared/protocol/frame.ts";
import { COMMAND_SLOTS } from "../../../input/actions/actions.ts";
import { aimOfCard, nextInput } from "../../../input/commands/aim.ts";
import { canPlan } from "../../../input/commands/draft.ts";
import { cardsOf, numbered } from "../../../input/commands/issuers.ts";
import { isRepeat } from "../../../input/devices/double-clicks.ts";
import { dispatcher, Hint } from "../../widgets/hint.tsx";
import { focusBoard, useMatch } from "../match-context.ts";
import { CardFace } from "../side-panel/widgets.tsx";

/** The panel's cards, beside the commands. One that cannot be used now is dashed, and says why. */
export function Hand(): VNode | null {
  const { player, builder } = useMatch();
  const { game, view } = player;
  const { aim, unplayable } = builder.state;
  const [explained, setExplained] = useState<Card | null>(null);
  const [chosenAt, setChosenAt] = useState(-1);
  /** The card that a first tap has explained, and that a second would play. */
  const [offered, setOffered] = useState<Card | null>(null);
  const cards = cardsOf(view);
  const groups = (view.widgets ?? []).filter((widget) => widget.type === "cards");
  // What a tap has brought up stays until the next one, wherever that is.
  useEffect(() => {
    const dismiss = ({ target }: Event): void => {
      setExplained(null);
      if (!(target instanceof Element && target.closest(".hand .playing-card"))) setOffered(null);
    };
    window.addEventListener("pointerdown", dismiss);
    return () => window.removeEventListener("pointerdown", dismiss);
  }, []);
  if (groups.length === 0) return null;

  const whyNot = ({ command }: Card): string | undefined => unplayable.get(JSON.stringify(command));
  const isUsable = (card: Card): boolean => card.command !== undefined && canPlan(view) && !whyNot(card);
  // A hand can hold a card twice, and only one of them is being played.
  const alike = cards.filter((card) => sameJson(card, aim?.card));
  const active = alike.find((card) => card === cards[chosenAt]) ?? alike[0];
  const shown = cards.find((card) => sameJson(card, offered ?? explained));

  /** A finger has no hover, and a card that asks for no input would be played with its help unread. */
  function needsOffer(card: Card): boolean {
    const begun = aimOfCard(game.commands, card);
    const isAtOnce = begun !== undefined && !nextInput(begun) && isUsable(card);
    return dispatcher.device.value === "touch" && !game.realTime && isAtOnce && Boolean(card.help);
  }

  function choose(card: Card): void {
    const offers = needsOffer(card) && !sameJson(card, offered);
    setOffered(offers ? card : null);
    if (offers) builder.cancel();
    else if (card.command && canPlan(view)) {
      setExplained(null);
      setChosenAt(cards.indexOf(card));
      focusBoard();
      builder.choose(card);
    } else {
      // A finger has no hover, so its tap on a card that does nothing brings the words.
      setExplained(card);
      builder.cancel();
    }
  }

  const button = (card: Card, index: number): VNode => (
    <button
      key={`${index} ${card.label}`}
      type="button"
      class="playing-card"
      aria-description={[card.help, whyNot(card)].filter(Boolean).join(" ")}
      aria-pressed={card === active || (offered !== null && card === shown)}
      data-usable={isUsable(card)}
      data-deliberate
      onPointerEnter={() => setExplained(card)}
      onPointerLeave={() => setExplained(null)}
      onFocus={() => setExplained(card)}
      onBlur={() => setExplained(null)}
      // The rest of a double click would put the card back, or play the one that has taken its place.
      onClick={(event) => isRepeat(event) || choose(card)}
    >
      {card.command && <Hint action={COMMAND_SLOTS[numbered(game, view, builder.state).indexOf(card)]} />}
      <CardFace card={card} />
    </button>
  );

  return (
    <div class="hand">
      {groups.map((group, index) => (
        <section key={index} aria-label={group.label}>
          <h2>{group.label}</h2>
          <div class="cards">
            {group.cards.map(button)}
            {group.cards.length === 0 && <p class="empty">None</p>}
          </div>
        </section>
      ))}
      <div class="over-bar">
        {shown && !aim && (shown.help || whyNot(shown)) && (
          <p class="explanation" aria-hidden="true">
            <strong>{capitalised(shown.label)}</strong> {shown.help} <span class="why">{whyNot(shown)}</span>
            {offered && <small>Tap it again to choose it.</small>}
          </p>
        )}
      </div>
    </div>
  );
}
