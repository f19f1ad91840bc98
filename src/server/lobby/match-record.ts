import { LIMITS } from "../../../shared/protocol/limits.ts";
import { RefusedError } from "../../../shared/protocol/reply.ts";
import type { CreateRequest, QuickRequest, Setup } from "../../../shared/protocol/requests.ts";
import type { Game } from "../engine/definition/game.ts";
import { checkPicks } from "../engine/definition/lobby.ts";
import { CURRENT_REVISION } from "../engine/revision.ts";
import { seatSides } from "../engine/setup.ts";
import type { MatchRecord } from "../store/journal.ts";
import type { DailySeeds } from "./daily-seeds.ts";
import type { ServedGame } from "./served-game.ts";
import { secret } from "./tickets.ts";

/** The record of a new match with this setup. It throws the refusal if the setup is invalid. */
export function recordFor(
  setup: Setup & Pick<CreateRequest, "side" | "picks">,
  servedGames: ReadonlyMap<string, ServedGame>,
  seed: string,
  dailySeeds?: DailySeeds,
): MatchRecord {
  const served = chosen("game", servedGames, setup.game);
  const { game, levels } = served;
  const { title } = game.info;
  const { level, day } = firstLevel(served, chosen("level", levels, setup.level).name, seed, dailySeeds);
  const policy = policyOf(game, setup.policy);
  const sides = seatSides(game, level);
  const { players: capacity = sides.length, bots = 0, turnSeconds = null, standInSeconds = null } = setup;
  chosen("side", new Map(sides.map((side) => [side, side])), setup.side);
  const verdict = checkPicks(game.info.lobby ?? [], setup.picks ?? {});
  if (!verdict.ok) throw new RefusedError(verdict.code, verdict.message);
  if (capacity > sides.length) throw invalid(`That level of ${title} seats at most ${sides.length}.`);
  if (bots >= capacity) throw invalid(`The host takes a seat, which leaves ${capacity - 1} for bots.`);
  if (turnSeconds !== null && policy.realTime && game.phases.size === 0)
    throw invalid(`${title} never waits for a player, so it has no turn timer.`);
  const { missedTurns, onMissed } = setup;
  if ((missedTurns ?? onMissed) !== undefined && (turnSeconds ?? 0) < LIMITS.longTurnSeconds)
    throw invalid("Missed turns are counted only where a turn lasts an hour or more. Raise `turnSeconds`.");
  const terms = {
    policy: policy.name,
    bots,
    standInSeconds,
    ...(missedTurns !== undefined && { missedTurns }),
    ...(onMissed !== undefined && { onMissed }),
    public: setup.public ?? false,
    spectators: setup.spectators ?? false,
    startsWhenFull: setup.startsWhenFull ?? false,
  };
  return {
    id: secret(12),
    invite: secret(9),
    game: game.name,
    gameVersion: game.version,
    rulesRevision: CURRENT_REVISION.number,
    level,
    seed,
    ...(day !== undefined && { day }),
    capacity,
    turnSeconds,
    terms,
  };
}

/** A daily level takes the day's seed, and hands it on to the later floors. The dice keep the match's own. */
function firstLevel(
  { game, daily, levelFor }: ServedGame,
  name: string,
  seed: string,
  dailySeeds: DailySeeds | undefined,
): Pick<MatchRecord, "level" | "day"> {
  if (!dailySeeds || !daily.has(name)) return { level: levelFor(name, seed) };
  const ofDay = dailySeeds.seedOf(game.name, name);
  return { level: { ...levelFor(name, ofDay), seed: ofDay }, day: dailySeeds.day };
}

const QUICK_SECONDS = 60;

/** A match for strangers, who cannot be relied on to press Start, or to stay. */
export function quickSetup(
  { game: name, level, policy }: QuickRequest,
  servedGames: ReadonlyMap<string, ServedGame>,
): Setup {
  const { game } = chosen("game", servedGames, name);
  const { info } = game;
  return {
    game: name,
    level,
    policy,
    players: Math.min(Math.max(2, info.minPlayers), info.maxPlayers),
    public: true,
    startsWhenFull: true,
    turnSeconds: policyOf(game, policy).realTime ? undefined : QUICK_SECONDS,
    standInSeconds: QUICK_SECONDS,
  };
}

function policyOf({ policies }: Game, name: string | undefined): Game["turns"] {
  return chosen("policy", new Map(policies.map((each) => [each.name, each])), name);
}

function invalid(message: string): RefusedError {
  return new RefusedError("invalid", message);
}

/** The one of that name, or the first if none is named. */
export function chosen<T>(what: string, choices: ReadonlyMap<string, T>, name: string | undefined): T {
  const choice = name === undefined ? choices.values().next().value : choices.get(name);
  if (choice !== undefined) return choice;
  const known = [...choices.keys()].join(", ");
  throw new RefusedError(
    `unknown-${what}`,
    `There is no ${what} ${JSON.stringify(name)}. There is: ${known}.`,
  );
}
