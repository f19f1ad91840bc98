// Runs the oracles for long: npm run soak -- [--game NAME] [--seed N] [--matches N] [--minutes N]
import { parseArgs } from "node:util";
import crypt from "../examples/genres/crypt.ts";
import fleet from "../examples/genres/fleet.ts";
import front from "../examples/genres/front.ts";
import hunt from "../examples/genres/hunt.ts";
import { BUNDLED } from "../src/server/cli/bundled-games.ts";
import { simulate } from "../src/server/testing/index.ts";
import { checkGeneratedGames } from "../test/support/generated/check.ts";

/** A generated game is small, so that many stand beside one match of a bundled game. */
const GENERATED_PER_SEED = 20;

const runs = new Map<string, (seed: number) => object>([
  ...[...BUNDLED, fleet, front, hunt, crypt].map(
    (game) => [game.name, (seed: number) => simulate(game, { seed, matches: 1, maxTurns: 200 })] as const,
  ),
  ["generated", (seed) => checkGeneratedGames(seed, GENERATED_PER_SEED)],
]);

const { values } = parseArgs({
  options: {
    game: { type: "string" },
    seed: { type: "string", default: "1" },
    matches: { type: "string" },
    minutes: { type: "string" },
  },
});
const chosen = [...runs].filter(([name]) => name === (values.game ?? name));
const first = Number(values.seed);
const minutes = Number(values.minutes ?? Infinity);
const seeds = Number(values.matches ?? (values.minutes ? Infinity : 100));
if (chosen.length === 0 || !Number.isInteger(first) || !(seeds >= 1) || !(minutes > 0)) {
  console.error(`The games are ${[...runs.keys()].join(", ")}, and the rest are whole numbers.`);
  process.exit(2);
}

const totals: Record<string, Record<string, number>> = {};
const endAt = Date.now() + minutes * 60_000;
let seed = first;
for (; seed < first + seeds && Date.now() < endAt; seed++) {
  for (const [name, run] of chosen) {
    const sums = totals[name] ?? {};
    totals[name] = sums;
    try {
      for (const [what, count] of Object.entries(run(seed))) sums[what] = (sums[what] ?? 0) + count;
    } catch (error) {
      console.error(`${name}, with --seed ${seed}: ${error instanceof Error ? error.message : error}`);
      process.exitCode = 1;
    }
  }
}
console.log(`Seeds ${first} to ${seed - 1}:`);
console.table(totals);
