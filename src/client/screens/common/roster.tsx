import type { ComponentChildren, VNode } from "preact";
import type { SeatFrame } from "../../../../shared/protocol/frame.ts";
import { HOST_SEAT } from "../../../../shared/protocol/socket.ts";
import type { Player, View } from "../../connection/index.ts";
import { arrivalOf } from "../../connection/mutes.ts";
import { saveMutes } from "../storage/mute-storage.ts";
import { Problem } from "../widgets/card.tsx";
import { ConfirmButton } from "../widgets/confirm-button.tsx";
import { orThrow, useAttempt } from "../widgets/hooks.ts";
import { choicesPer, describePicks } from "./picks.tsx";
import { ReportButton } from "./report-button.tsx";
import { seatStyle } from "./seat-colour.ts";

/** Why a seat's player is not playing it, if so. */
export function absenceOf({ room, seat }: View, { id, connected }: SeatFrame): string | undefined {
  if (room.forfeited?.includes(id)) return "forfeited";
  if (room.resigned.includes(id)) return "resigned";
  if (room.stoodIn.includes(id)) return id === seat ? "bot stands in: reload to play" : "bot stands in";
  return connected ? undefined : "away";
}

/** Everyone in the match, with what this player may do about them. Children are further rows. */
export function Roster({ player, children }: { player: Player; children?: ComponentChildren }): VNode {
  const { view } = player;
  const attempt = useAttempt();
  const hasHost = !(view.outcome || player.setup.startsWhenFull || view.room.resigned.includes(HOST_SEAT));

  function toggleMute(seat: number): void {
    player.mute(seat, !player.hasMuted(seat));
    saveMutes(player);
  }

  function row(seat: SeatFrame): VNode {
    const { id, name, side } = seat;
    const isOther = id !== view.seat;
    const isBot = view.room.bots.includes(id);
    const canKick = view.seat === HOST_SEAT && isOther && (view.phase === "lobby" || (hasHost && !isBot));
    const remarks = [
      view.room.sides.length > 1 && side,
      !isOther && "you",
      id === HOST_SEAT && "host",
      isBot && "bot",
      absenceOf(view, seat),
      ...describePicks(choicesPer(player.game, "seat"), view.room.picks?.seats[id]),
    ];
    const muting = player.hasMuted(id) ? "Unmute" : "Mute";
    // Seats move up when somebody leaves, and an open question must stay with the player whom it names.
    return (
      <li key={arrivalOf(view, id)} style={seatStyle(view, id)}>
        <span class="avatar" data-sign={[...name][0]} aria-hidden="true" />
        <span class="who">
          <bdi>{name}</bdi>
          <small>{remarks.filter(Boolean).join(" · ")}</small>
        </span>
        {isOther && !isBot && (
          <button type="button" aria-label={`${muting} ${name}`} onClick={() => toggleMute(id)}>
            {muting}
          </button>
        )}
        {isOther && !isBot && (
          <ReportButton
            label={`Report ${name}`}
            name={name}
            send={(reason) => orThrow(player.report({ seat: seat.id }, reason))}
          />
        )}
        {canKick && (
          <ConfirmButton
            label={`Kick ${name}`}
            question={`Kick ${name}?`}
            consequence={consequenceOfKick(view)}
            yes="Yes, kick"
            onConfirm={() => attempt.run(() => orThrow(player.kick(id)))}
          >
            Kick
          </ConfirmButton>
        )}
      </li>
    );
  }

  return (
    <>
      <ul class="roster" aria-label="Players">
        {view.seats.map(row)}
        {children}
      </ul>
      <Problem text={attempt.problem} />
    </>
  );
}

function consequenceOfKick({ phase, room }: Player["view"]): string {
  if (phase === "lobby") return "The seat becomes free.";
  const hasOpponents = room.sides.length > 1;
  const cost = hasOpponents ? " Kicking somebody who is still playing counts as a loss in your rating." : "";
  return `A bot takes the seat for good.${cost}`;
}
