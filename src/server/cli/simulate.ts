import { existsSync } from "node:fs";
import { Command, InvalidArgumentError } from "commander";
import type { LobbyPicks } from "../../../shared/protocol/choice.ts";
import type { SlowBot } from "../engine/definition/bot.ts";
import { withPolicy } from "../engine/definition/define-game.ts";
import type { Game } from "../engine/definition/game.ts";
import type { Level } from "../engine/definition/level.ts";
import { checkPicks } from "../engine/definition/lobby.ts";
import { randomBot } from "../engine/definition/random-bot.ts";
import { seatSides } from "../engine/setup.ts";
import { firstLevelsOf } from "../levels/game-levels.ts";
import { levelSources } from "../levels/sources.ts";
import { servedGameOf } from "../lobby/served-game.ts";
import { balanceOf } from "../testing/balance/report.ts";
import { playSample, type SeededOptions } from "../testing/balance/sample.ts";
import { MAX_TURNS, playOut, type Result } from "../testing/play-out.ts";
import { balanceText } from "./balance-text.ts";
import { gameNamed } from "./game-named.ts";
import { UsageError } from "./usage-error.ts";

interface Flags {
  readonly level?: string;
  readonly walls?: string;
  readonly seed: number;
  readonly matches: number;
  readonly players?: number;
  readonly policy?: string;
  readonly pick?: readonly string[];
  readonly bots?: string;
  readonly maxTurns: number;
  readonly balance?: boolean;
  readonly json?: boolean;
}

const BAR_WIDTH = 30;
const BALANCE_MATCHES = 100;
const GENERATED_MATCHES = 20;

export const simulateCommand = new Command("simulate")
  .description("have bots play matches, and print who won")
  .argument("<game>", "the name of a bundled game, or a game's file")
  .option("--level <level>", "the name of one of the game's levels, or a level's file")
  .option("--walls <layer>", "the Tiled layer that holds the walls of the level given by --level")
  .option("--seed <n>", "the first match's seed; each further one has the next", wholeNumber(0), 1)
  .option(
    "--matches <n>",
    `how many; by default ${GENERATED_MATCHES} of a generated level`,
    wholeNumber(1),
    1,
  )
  .option("--players <n>", "how many seats; by default the fewest that the game allows", wholeNumber(1))
  .option("--policy <name>", "one of the game's turn policies")
  .option(
    "--pick <name=value...>",
    "a choice of the lobby; for one of each seat, the seats' values with commas between",
  )
  .option(
    "--bots <names>",
    "each seat's bot, with commas between: standard, random, or one that the lobby offers",
  )
  .option("--max-turns <n>", "leave a match unfinished after so many turns", wholeNumber(1), MAX_TURNS)
  .option(
    "--balance",
    `spread the lobby's open choices over the seeds, and report win rates by choice and by statistic; ${BALANCE_MATCHES} matches by default`,
  )
  .option("--json", "print { matches: [{ outcome, turns, hash }] }, or the report of --balance")
  .action(run);

async function run(
  name: string,
  { seed, players, maxTurns, ...flags }: Flags,
  command: Command,
): Promise<void> {
  const game = underPolicy(await gameNamed(name), flags.policy);
  const { levelAt, isGenerated } = levelsFor(game, flags);
  const seats = seatSides(game, levelAt(seed)).length;
  if (players !== undefined && (players > seats || players < game.info.minPlayers)) {
    throw new UsageError(`That level of ${game.info.title} seats ${game.info.minPlayers} to ${seats}.`);
  }
  const picks = picksFrom(game, flags.pick ?? []);
  const bots = flags.bots?.split(",").map((each) => botNamed(game, each.trim()));
  const isCounted = command.getOptionValueSource("matches") !== "default";
  const matches = isCounted ? flags.matches : usualMatches(flags, isGenerated);
  const table = (each: number): SeededOptions => ({
    level: levelAt(each),
    seed: each,
    players,
    picks,
    bots,
    maxTurns,
  });
  if (flags.balance) {
    const report = balanceOf(playEach(seed, matches, (each) => playSample(game, table(each))));
    console.log(flags.json ? JSON.stringify(report) : balanceText(report));
  } else {
    const results = playEach(seed, matches, (each) => playOut(game, table(each)));
    console.log(flags.json ? JSON.stringify({ matches: results }) : summaryOf(results));
  }
}

/** One draw of a generated level says little about it. Scripts get one match whatever the level. */
function usualMatches({ balance, json }: Partial<Flags>, isGenerated: boolean): number {
  if (balance) return BALANCE_MATCHES;
  return isGenerated && !json ? GENERATED_MATCHES : 1;
}

function playEach<T>(firstSeed: number, matches: number, play: (seed: number) => T): T[] {
  const results = Array.from({ length: matches }, (_, done) => {
    showProgress(done, matches);
    return play(firstSeed + done);
  });
  if (process.stderr.isTTY) process.stderr.write("\r\u001b[K");
  return results;
}

function underPolicy(game: Game, policy = game.turns.name): Game {
  if (game.info.policies.includes(policy)) return withPolicy(game, policy);
  throw new UsageError(
    `${game.info.title} has no turn policy "${policy}". It has: ${game.info.policies.join(", ")}.`,
  );
}

function picksFrom({ info: { lobby = [] } }: Game, pairs: readonly string[]): LobbyPicks {
  const match: Record<string, string> = {};
  const seats: Record<string, string>[] = [];
  for (const pair of pairs) {
    const [name = "", list = ""] = pair.split("=");
    const isForSeats = lobby.some((each) => each.name === name && each.per === "seat");
    for (const [seat, value] of (isForSeats ? list.split(",") : [list]).entries()) {
      const verdict = checkPicks(lobby, { [name]: value });
      if (!verdict.ok) throw new UsageError(verdict.message);
      if (isForSeats) seats[seat] = { ...seats[seat], [name]: value };
      else match[name] = value;
    }
  }
  return { match, seats };
}

function botNamed({ bot: usual, bots, info }: Game, name: string): SlowBot {
  const named = new Map([["standard", usual], ["random", randomBot], ...bots]);
  const bot = named.get(name);
  if (bot) return bot;
  throw new UsageError(`${info.title} has no bot "${name}". It has: ${[...named.keys()].join(", ")}.`);
}

function levelsFor(
  game: Game,
  { level: name, walls }: Pick<Flags, "level" | "walls">,
): { readonly levelAt: (seed: number) => Level; readonly isGenerated: boolean } {
  const own = firstLevelsOf(game);
  const isFile = name !== undefined && !own.includes(name);
  if (isFile && !existsSync(name)) {
    throw new UsageError(`"${name}" is no file, and none of: ${own.join(", ")}.`);
  }
  if (walls !== undefined && !isFile)
    throw new UsageError("--walls is for a level's file. Name one with --level.");
  const served = servedGameOf(game, { levels: isFile ? [name] : [], walls });
  const [chosen] = name === undefined || isFile ? served.levels.keys() : [name];
  if (chosen === undefined) throw new UsageError(`${game.info.title} has no level.`);
  const source = isFile ? undefined : levelSources(game).get(chosen);
  return {
    levelAt: (seed) => served.levelFor(chosen, String(seed)),
    isGenerated: source !== undefined && "generate" in source,
  };
}

function showProgress(done: number, total: number): void {
  if (!process.stderr.isTTY) return;
  const bar = "#".repeat(Math.round((BAR_WIDTH * done) / total)).padEnd(BAR_WIDTH, "-");
  process.stderr.write(`\r[${bar}] ${done}/${total}`);
}

function verdictOf({ outcome }: Result): string {
  if (!outcome) return "unfinished";
  const { winners, drawn = [] } = outcome;
  return winners.length === 0 && drawn.length > 0 ? "drawn" : `won by ${winners.join(" and ") || "nobody"}`;
}

function summaryOf(results: readonly Result[]): string {
  const verdicts = results.map(verdictOf);
  const rows = [...new Set(verdicts)].sort().map((verdict) => {
    const count = verdicts.filter((each) => each === verdict).length;
    return `${((100 * count) / results.length).toFixed(1).padStart(5)}%  ${verdict} (${count})`;
  });
  const turns = results.map((result) => result.turns).sort((a, b) => a - b);
  return [
    ...rows,
    `Turns: ${turns[0]} to ${turns.at(-1)}, median ${turns[Math.floor(turns.length / 2)]}.`,
  ].join("\n");
}

function wholeNumber(least: number): (text: string) => number {
  return (text) => {
    if (/^\d{1,15}$/.test(text) && Number(text) >= least) return Number(text);
    throw new InvalidArgumentError(`It takes a whole number from ${least} up.`);
  };
}
