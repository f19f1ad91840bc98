import type { Picks } from "../../../shared/protocol/choice.ts";
import { lockOn } from "../../../shared/protocol/locks.ts";
import type { MyMatch, MyMatches } from "../../../shared/protocol/my-matches.ts";
import { RefusedError } from "../../../shared/protocol/reply.ts";
import type {
  CreateRequest,
  JoinRequest,
  MineRequest,
  OpenRequest,
} from "../../../shared/protocol/requests.ts";
import type { Player } from "./player.ts";

type TakeSeat = (
  route: "matches" | "join" | "open",
  request: CreateRequest | JoinRequest | OpenRequest,
) => Promise<Player>;
type ListSeats = (request: MineRequest) => Promise<MyMatches>;

/** The refusals after which a match will never seat this player. */
const NO_SEAT_LEFT = ["full", "started", "unknown-invite", "stopped"];

/** Seats a player in the rematch that is on offer. If there is none with a seat for them, it opens and offers one. */
export async function joinRematch(
  player: Player,
  { profile, password }: Pick<CreateRequest, "profile" | "password">,
  takeSeat: TakeSeat,
  listSeats: ListSeats,
): Promise<Player> {
  const { seats, side, room, outcome } = player.view;
  if (!outcome) throw new RefusedError("not-over", "The match is not over yet.");
  // Made from the old seat's ticket, so that asking again leads to the same new seat, even without a profile.
  const attempt = player.ticket.replace(".", "-");
  const picks = withChanges(room.picks?.seats[player.seat], player.rematchPicks);
  const guest = { name: seats[player.seat]?.name ?? "", side, picks, profile, attempt };
  const accept = async (invite: string): Promise<Player> => {
    const own = profile && (await seatInRematch(player, { profile, invite }, listSeats));
    if (own) return takeSeat("open", { matchId: own.matchId, profile, seat: own.seat });
    const seated = await unlessRefused(["side-full"], takeSeat("join", { ...guest, invite }));
    return seated ?? takeSeat("join", { ...guest, invite, side: undefined });
  };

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

/** The seat that this player has taken in a rematch already, perhaps on another device, where the ticket is another. */
export async function seatInRematch(
  player: Player,
  { profile, invite }: { profile: string; invite: string },
  listSeats: ListSeats,
): Promise<MyMatch | undefined> {
  const { seats, room } = player.view;
  // Servers of the first release, which send no arrivals, list no matches.
  const taken = room.arrivals ? (await listSeats({ profile, invite })).matches : [];
  if (taken.length === 0) return undefined;
  // Two who play in one browser share its profile, and are told apart by name and side.
  const { matches: before } = await listSeats({ profile, invite: player.invite });
  const isAnothers = ({ name, side }: MyMatch): boolean =>
    before.some((each) => each.seat !== player.seat && each.name === name && each.side === side) ||
    (name !== seats[player.seat]?.name && seats.some((each) => each.name === name));
  return taken.find((seat) => !isAnothers(seat));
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
