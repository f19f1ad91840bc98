import type { Frame, RoomFrame } from "../../../shared/protocol/frame.ts";
import type { Match, MatchFrame } from "../engine/match.ts";
import { PUBLIC } from "../engine/perception/view.ts";
import type { Roster } from "./roster.ts";

interface Sources extends Pick<Frame, "deadline" | "capacity" | "talk"> {
  readonly roster: Roster;
  readonly match: Match | undefined;
  readonly room: Pick<RoomFrame, "rematch" | "picks"> & { readonly chatClosed: boolean };
  readonly isConnected: (seat: number) => boolean;
}

/** What a side, or the spectators, may know of the match and of who plays it. */
export function frameFor(audience: string, seat: number, sources: Sources): Frame {
  const { roster, match, isConnected, deadline, capacity, talk } = sources;
  const frame = match ? matchFrame(match, audience, seat) : lobbyFrame(roster);
  const seats = frame.seats.map(({ id, side, turn, planning, ended, canRedo, canUndoEdit }) => {
    const { name, ticketHash } = roster.at(id);
    return {
      id,
      name,
      side,
      connected: ticketHash === null || isConnected(id),
      turn,
      planning,
      ended,
      canRedo,
      canUndoEdit,
    };
  });
  // Listed one by one, as spreading costs ten times as much, and this runs for each intent.
  const { phase, tick, entities, ghosts, entries, underWay, sight, log, cues, panel, outcome } = frame;
  const { widgets, offBoard, variables, gamePhase, order, prompt, matchTurn } = frame;
  const { floor, ground, plannedGround } = frame;
  const room = roomFrame(sources);
  return {
    phase,
    tick,
    deadline,
    capacity,
    seats,
    entities,
    ghosts,
    entries,
    underWay,
    sight,
    log,
    cues,
    panel,
    outcome,
    room,
    talk,
    widgets,
    offBoard,
    variables,
    gamePhase,
    order,
    prompt,
    matchTurn,
    floor,
    ground,
    plannedGround,
  };
}

function matchFrame(match: Match, audience: string, seat: number): MatchFrame {
  return audience === PUBLIC && match.outcome ? match.revealedFrame() : match.frame(audience, seat);
}

function lobbyFrame(roster: Roster): MatchFrame {
  const idle = { turn: 1, planning: false, ended: false, canRedo: false, canUndoEdit: false };
  const seats = roster.all.map(({ side }, id) => ({ id, side, ...idle }));
  const nothing = { entities: [], ghosts: [], entries: [], sight: [], log: [], cues: [], panel: [] };
  return { phase: "lobby", tick: 0, seats, outcome: null, ...nothing };
}

function roomFrame({ roster, match, room: { rematch, picks, chatClosed } }: Sources): RoomFrame {
  // A ledger may leak hidden state until the match is over.
  const ledgers = match?.outcome ? roster.all.map((_, seat) => match.ledger(seat)) : [];
  const forfeited = roster.seatsWhere((occupant) => occupant.forfeited === true);
  return {
    sides: match ? roster.sidesTaken : roster.sidesOffered,
    bots: roster.seatsWhere(({ ticketHash }) => ticketHash === null),
    stoodIn: roster.seatsWhere(({ stoodIn }) => stoodIn),
    resigned: roster.seatsWhere((_, seat) => match?.turns.seats[seat]?.resigned === true),
    ...(forfeited.length > 0 && { forfeited }),
    arrivals: roster.all.map(({ arrival }) => arrival),
    tallies: ledgers.map(({ statistics, achievements }) => ({ statistics, achievements })),
    rematch,
    picks,
    ...(chatClosed && { chatClosed }),
  };
}
