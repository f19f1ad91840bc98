import type { Picks } from "../../../shared/protocol/choice.ts";
import { lockOn } from "../../../shared/protocol/locks.ts";
import { RefusedError } from "../../../shared/protocol/reply.ts";
import type { CreateRequest, JoinRequest } from "../../../shared/protocol/requests.ts";
import type { Player } from "./player.ts";

type TakeSeat = (route: "matches" | "join", request: CreateRequest | JoinRequest) => Promise<Player>;

/** The refusals after which a match will never seat this player. */
const NO_SEAT_LEFT = ["full", "started", "unknown-invite", "stopped"];

/** Seats a player in the rematch that is on offer. If there is none with a seat for them, it opens and offers one. */
export async function joinRematch(
  player: Player,
  { profile, password }: Pick<CreateRequest, "profile" | "password">,
  takeSeat: TakeSeat,
): Promise<Player> {
  const { seats, side, room, outcome } = player.view;
  if (!outcome) throw new RefusedError("not-over", "The match is not over yet.");
  // Made from the old seat's ticket, so that asking again, from any device, leads to the same new seat.
  const attempt = player.ticket.replace(".", "-");
  const picks = withChanges(room.picks?.seats[player.seat], player.rematchPicks);
  const guest = { name: seats[player.seat]?.name ?? "", side, picks, profile, attempt };
  const accept = async (invite: string): Promise<Player> =>
    (await unlessRefused(["side-full"], takeSeat("join", { ...guest, invite }))) ??
    takeSeat("join", { ...guest, invite, side: undefined });

  const offered = await player.rematchInvite();
  const seated = offered === null ? undefined : await unlessRefused(NO_SEAT_LEFT, accept(offered));
  if (seated) return seated;

  const again = { ...player.setup, players: seats.length, bots: 0, public: false, startsWhenFull: true };
  // Servers of the first release, which send no arrivals, take no attempt here.
  const own = { password, attempt: room.arrivals && attempt };
  const allPicks = room.picks && { ...withChanges(room.picks.match, player.rematchPicks), ...picks };
  const host = await takeSeat("matches", { ...again, ...guest, ...own, picks: allPicks });
  // The bots' picks were the former host's, who may have had more unlocked.
  const open = (picks: Picks | undefined): Picks | undefined =>
    picks &&
    Object.fromEntries(Object.entries(picks).filter((pick) => lockOn(host.locks, ...pick) === undefined));
  await Promise.all(room.bots.map((seat) => host.addBot(seats[seat]?.side, open(room.picks?.seats[seat]))));
  await player.offerRematch(host.invite, offered);
  const agreed = await player.rematchInvite();
  const isAnothers = agreed !== null && agreed !== offered && agreed !== host.invite;
  if (!isAnothers) return host;
  await host.close();
  return accept(agreed);
}

/** Changes to other choices than these are left out. */
function withChanges(picks: Picks | undefined, changes: Picks): Picks | undefined {
  return (
    picks && Object.fromEntries(Object.entries(picks).map(([name, value]) => [name, changes[name] ?? value]))
  );
}

async function unlessRefused(
  codes: readonly string[],
  seating: Promise<Player>,
): Promise<Player | undefined> {
  try {
    return await seating;
  } catch (error) {
    if (error instanceof RefusedError && codes.includes(error.code)) return undefined;
    throw error;
  }
}
