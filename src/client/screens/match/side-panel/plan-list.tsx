import type { VNode } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { PlanEntry } from "../../../../../shared/protocol/frame.ts";
import type { GameInfo } from "../../../../../shared/protocol/game-info.ts";
import type { View } from "../../../connection/index.ts";
import { canPlan } from "../../../input/commands/draft.ts";
import { cardsOf, seatActorsOf } from "../../../input/commands/issuers.ts";
import { CommandIcon } from "../../common/game-icon.tsx";
import { seatStyle } from "../../common/seat-colour.ts";
import { Icon } from "../../widgets/icon.tsx";
import { Risks } from "../command-preview.tsx";
import { describeCost, nameOf } from "../describe.ts";
import { describeLabelled } from "../describe-labelled.ts";
import { useMatch } from "../match-context.ts";

/** The whole side's commands: those under way, and then the others in the order of queueing. */
export function PlanList(): VNode {
  const { game, view } = useMatch().player;
  const { underWay = [] } = view;
  const list = useRef<HTMLElement>(null);
  useLayoutEffect(
    () => list.current?.scrollTo({ top: list.current.scrollHeight }),
    [view.entries.at(-1)?.id],
  );
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: a keyboard must be able to scroll it.
    <section ref={list} class="scrolls" aria-label="Queued commands" tabIndex={0}>
      {view.entries.length + underWay.length === 0 && canPlan(view) && (
        <p class="empty">{hintFor(game, view)}</p>
      )}
      <ol aria-label="Plan">
        {underWay.map((begun) => (
          <UnderWay key={begun.id} {...begun} />
        ))}
        {view.entries.map((entry) => (
          <Entry key={entry.id} entry={entry} />
        ))}
      </ol>
    </section>
  );
}

function hintFor(game: GameInfo, view: View): string {
  const hasCards = cardsOf(view).some(({ command }) => command);
  const hasSeatCommands = seatActorsOf(game, view).length > 0;
  const onBoard = view.actors.length > 0 || game.commands.some(({ inputs }) => inputs[0]?.target === "node");
  const sources = [hasCards && "a card", onBoard && "a place on the board"].filter(Boolean).join(" or ");
  const pick = sources ? `Pick ${sources} to queue a command.` : "Pick a command to queue it.";
  if (game.realTime) return `${pick} Send it off to have it done.`;
  return hasSeatCommands ||
    hasCards ||
    view.entities.some(({ seat, points }) => seat === view.seat && points > 0)
    ? `${pick} You can take it back until the turn ends.`
    : "None of your actors has a point to spend. End the turn.";
}

function UnderWay({ id, seat, command }: Pick<PlanEntry, "id" | "seat" | "command">): VNode {
  const { player, builder } = useMatch();
  const { view } = player;
  return (
    <li class="entry" style={seatStyle(view, seat)}>
      <CommandIcon type={command.type} />
      <div>
        <strong>{describeLabelled(player, command, builder.labels.of({ id, command }))}</strong>{" "}
        <small>{nameOf(view, command.actor)} · under way</small>
      </div>
    </li>
  );
}

function Entry({ entry }: { entry: PlanEntry }): VNode {
  const { player, builder } = useMatch();
  const { game, view } = player;
  const isOwn = entry.seat === view.seat;
  const text = describeLabelled(player, entry.command, builder.labels.of(entry));
  const remarks = [
    nameOf(view, entry.command.actor),
    !isOwn && view.seats[entry.seat]?.name,
    entry.conditional && "if the roll succeeds",
    entry.sent && "sent",
  ];
  return (
    <li class="entry" style={seatStyle(view, entry.seat)} data-blocked={entry.blocked !== null}>
      <CommandIcon type={entry.command.type} />
      <div>
        <strong>{text}</strong>{" "}
        <small>
          {remarks.filter(Boolean).join(" · ")} <Risks preview={entry} />
        </small>
        {entry.blocked !== null && <small class="why">Blocked: {entry.blocked}</small>}
      </div>
      <b class="cost">{describeCost(entry, game)}</b>
      {isOwn && canPlan(view) && (
        <button
          type="button"
          class="square"
          aria-label={`Strike out ${text}`}
          title="Strike out"
          data-deliberate
          onClick={() => builder.report(player.remove(entry.id), "undo")}
        >
          <Icon name="close" />
        </button>
      )}
    </li>
  );
}
