/** How the bundled bots fare. It counts wins and times nothing. */
import heist from "../src/server/games/heist/index.ts";
import skirmish from "../src/server/games/skirmish/index.ts";
import { randomBot } from "../src/server/index.ts";
import { levelSources } from "../src/server/levels/sources.ts";
import { playOut } from "../src/server/testing/index.ts";
import { reckless } from "../test/support/reckless.ts";
import { Report } from "./report.ts";

const report = new Report(["% of matches"]);

function winners(
  matches: number,
  play: (seed: number) => ReturnType<typeof playOut>,
): (string | undefined)[] {
  return Array.from({ length: matches }, (_, index) => play(index + 1).outcome?.winners[0]);
}

function add(row: string, results: readonly boolean[]): string {
  const name = `${row} (${results.length} matches)`;
  report.add(name, (100 * results.filter(Boolean).length) / results.length);
  return name;
}

// The captain takes each side in turn.
const duels = winners(200, (seed) =>
  playOut(skirmish, { seed, bots: seed % 2 ? [undefined, randomBot] : [randomBot] }),
);
const mirror = winners(200, (seed) => playOut(skirmish, { seed }));

const limits = new Map([
  [
    add(
      "Skirmish: the bot fails to beat a random one",
      duels.map((side, index) => side !== (index % 2 ? "red" : "blue")),
    ),
    5,
  ],
  [
    add(
      "Skirmish, bot against bot: blue wins",
      mirror.map((side) => side === "blue"),
    ),
    60,
  ],
  [
    add(
      "Skirmish, bot against bot: red wins",
      mirror.map((side) => side === "red"),
    ),
    60,
  ],
]);
for (const [index, level] of [...levelSources(heist).keys()].entries()) {
  const careful = winners(40, (seed) => playOut(heist, { seed, level }));
  const hasty = winners(40, (seed) => playOut(heist, { seed, level, bots: [reckless] }));
  const losses = add(
    `Heist, ${level}: the bot loses`,
    careful.map((side) => side === undefined),
  );
  if (index === 0) limits.set(losses, 49);
  limits.set(
    add(
      `Heist, ${level}: a crew that runs straight wins`,
      hasty.map((side) => side === "crew"),
    ),
    49,
  );
}
report.print("Balance");
for (const [row, limit] of limits) report.expectAtMost(row, limit);
