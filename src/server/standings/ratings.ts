/** Who is rated for a match, and by how much. It does no I/O. */
import type { Rating } from "openskill";
import type { FinalSeat, FinalState } from "../store/match-results.ts";

/** openskill's own defaults. */
export const UNRATED: Rating = { mu: 25, sigma: 25 / 3 };
/** Added to the uncertainty before each match, so that a long record can still move. */
const TAU = 25 / 300;

/** From 1, since openskill takes a rank of 0 for none. */
const RANK = { won: 1, drawn: 2, lost: 3, resigned: 4 } as const;

interface RatedSeat extends Pick<FinalSeat, "side" | "resigned"> {
  /** The present id, after any joins. */
  readonly profile: string | null;
}

interface Team {
  readonly rank: number;
  readonly players: readonly { readonly profile: string; readonly resigned: boolean }[];
}

/** What players are shown: a cautious estimate, so that a few lucky matches do not top the board. A new player's is 1,000. */
export function shownRating({ mu, sigma }: Rating): number {
  return Math.round(1000 + 40 * (mu - 3 * sigma));
}

/** The sides that are rated against each other, the best first: none, or at least two. */
export function teamsOf(outcome: FinalState["outcome"], seats: readonly RatedSeat[]): Team[] {
  const facesSelf = ({ profile, side }: RatedSeat): boolean =>
    profile !== null && seats.some((other) => other.profile === profile && other.side !== side);
  if (outcome.stopped || seats.some(facesSelf)) return [];
  const teams = [...new Set(seats.map(({ side }) => side))].flatMap((side): Team[] => {
    const own = seats.filter((seat) => seat.side === side);
    const players = own.flatMap(({ profile, resigned }) => (profile === null ? [] : { profile, resigned }));
    return players.length < own.length ? [] : [{ rank: rankOf(outcome, side, own), players }];
  });
  // Sides that all won played together, and so did those that all lost.
  const wereOpposed =
    teams.some(({ rank }) => rank <= RANK.drawn) && teams.some(({ rank }) => rank > RANK.won);
  return teams.length > 1 && wereOpposed ? teams.sort((a, b) => a.rank - b.rank) : [];
}

function rankOf(
  { winners, drawn = [] }: FinalState["outcome"],
  side: string,
  own: readonly RatedSeat[],
): number {
  if (own.every(({ resigned }) => resigned)) return RANK.resigned;
  if (winners.includes(side)) return RANK.won;
  return drawn.includes(side) ? RANK.drawn : RANK.lost;
}

/** The next rating of each profile in the teams. One who left a team that played on is rated as if it had come last. */
export async function rateTeams(
  teams: readonly Team[],
  ratingOf: (profile: string) => Rating,
): Promise<Map<string, Rating>> {
  const before = teams.map(({ players }) => players.map(({ profile }) => ratingOf(profile)));
  const next = new Map<string, Rating>();
  for (const [index, team] of teams.entries()) {
    for (const [place, { profile }] of team.players.entries()) {
      const hasLeft = team.players.every((each) => each.profile !== profile || each.resigned);
      const rank = teams.map((each) => (each === team && hasLeft ? RANK.resigned : each.rank));
      const rating = (await rated(before, rank))[index]?.[place];
      if (rating && !next.has(profile)) next.set(profile, rating);
    }
  }
  return next;
}

/** After a loss to an equal. */
export async function afterConceding(rating: Rating): Promise<Rating> {
  const [, loser] = await rated([[rating], [rating]], [RANK.won, RANK.lost]);
  return loser?.[0] ?? rating;
}

/** Pair by pair. In openskill's default model, sides that tie can come out no better than a side that they beat. */
async function rated(teams: Rating[][], rank: number[]): Promise<Rating[][]> {
  const [{ rate }, { bradleyTerryFull }] = await Promise.all([
    import("openskill"),
    import("openskill/models"),
  ]);
  return rate(teams, { rank, tau: TAU, model: bradleyTerryFull });
}
