/**
 * Which notifications a write causes. They go into the outbox in its own transaction, a row for each subscribed device.
 * A row stays when it has been sent, with the key of its move, so that no move is told twice.
 */
import { hasLongTurns } from "../../../shared/protocol/limits.ts";
import type { PushMessage } from "../../../shared/protocol/push.ts";
import { type SeatChanges, type SeatRow, URGENCY } from "./seats.ts";
import { type Step, statement } from "./statement.ts";

/** Shorter turns are live play, in which a notification would come too late. */
const SHORTEST_TURN_SECONDS = 5 * 60;
/** The reminder comes when this share of a turn's time is left, or a day if that is less. */
const REMINDER_SHARE = 1 / 4;
const LONGEST_REMINDER_MS = 24 * 60 * 60 * 1000;

interface TimedMatch {
  readonly id: string;
  readonly turnSeconds: number | null;
}

interface SeatWrite {
  readonly record: TimedMatch;
  readonly seats?: SeatChanges | undefined;
}

type Cause = Readonly<{
  match_id: string;
  ticket_hash: string;
  profile: string;
  kind: PushMessage["kind"];
  move_key: string;
  due_at: number;
}>;

/**
 * A match that has been loaded writes all its seats again, so a move or an end is news only if `seats` does not have it
 * yet. A reminder need not be: its deadline is set by a later write than its move.
 */
const enqueue = statement(
  {
    match_id: "text",
    ticket_hash: "text",
    profile: "text",
    kind: "text",
    move_key: "text",
    due_at: "double precision",
  },
  ({ from }) => `
    insert into push_outbox (match_id, ticket_hash, device, kind, move_key, due_at, tries)
    select cause.match_id, cause.ticket_hash, subscriptions.device, cause.kind, cause.move_key, cause.due_at, 0
    from (
      select :match_id as match_id, :ticket_hash as ticket_hash, :profile as profile, :kind as kind,
        :move_key as move_key, :due_at as due_at ${from}
    ) as cause
    left join profile_joins as joins on joins.member = cause.profile
    left join profile_devices as devices on devices.profile = coalesce(joins.profile, cause.profile)
    join push_subscriptions as subscriptions on subscriptions.device = coalesce(devices.id, cause.profile)
    where cause.kind = 'reminder' or (
      select case when cause.kind = 'over' then urgency <> ${URGENCY.over} else seats.move_key <> cause.move_key end
      from seats where seats.match_id = cause.match_id and seats.ticket_hash = cause.ticket_hash
    )
    on conflict (match_id, ticket_hash, device, kind) do update
    set move_key = excluded.move_key, due_at = excluded.due_at, tries = 0
    where push_outbox.move_key <> excluded.move_key`,
);

/** It must run before the step that writes the seats. */
export function notificationStep(writes: readonly SeatWrite[]): Step {
  const now = Date.now();
  return enqueue(
    writes.flatMap(
      ({ record, seats }) => seats?.changed.flatMap((seat) => causesOf(record, seat, now)) ?? [],
    ),
  );
}

/** For a device that subscribes while its player's time runs. */
export function reminderStep(match: TimedMatch, seat: SeatRow): Step {
  return enqueue(causesOf(match, seat, Date.now()).filter(({ kind }) => kind === "reminder"));
}

function causesOf({ id, turnSeconds }: TimedMatch, seat: SeatRow, now: number): Cause[] {
  const { stage, yourMove, deadline, others } = seat.standing;
  const longTurnMs = hasLongTurns({ turnSeconds }) ? (turnSeconds ?? 0) * 1000 : 0;
  if (turnSeconds !== null && turnSeconds < SHORTEST_TURN_SECONDS) return [];
  // Such a match waits for its only player, and nobody waits for it.
  if (longTurnMs === 0 && others.every(({ isBot }) => isBot)) return [];
  const about = { match_id: id, ticket_hash: seat.ticketHash, profile: seat.profile, move_key: seat.moveKey };
  if (stage === "over") return [{ ...about, kind: "over", due_at: now }];
  if (!yourMove) return [];
  const move: Cause = { ...about, kind: "move", due_at: now };
  if (longTurnMs === 0 || deadline === null) return [move];
  const remindAt = deadline - Math.min(longTurnMs * REMINDER_SHARE, LONGEST_REMINDER_MS);
  return remindAt > now ? [move, { ...about, kind: "reminder", due_at: remindAt }] : [move];
}
