/** How the stock search fares in the games of other genres, and at its three strengths. It counts wins. */
import crypt from "../examples/genres/crypt.ts";
import fleet from "../examples/genres/fleet.ts";
import front from "../examples/genres/front.ts";
import hunt from "../examples/genres/hunt.ts";
import type { SlowBot } from "../src/server/engine/definition/bot.ts";
import skirmish from "../src/server/games/skirmish/index.ts";
import { type Game, randomBot } from "../src/server/index.ts";
import { playOut } from "../src/server/testing/index.ts";
import { Report, verdict } from "./report.ts";

const MATCHES = 200;
const report = new Report([`% won of ${MATCHES}`]);

function rate(row: string, wins: (seed: number) => boolean): number {
  const percent =
    (100 * Array.from({ length: MATCHES }, (_, index) => wins(index + 1)).filter(Boolean).length) / MATCHES;
  report.add(row, percent);
  return percent;
}

const botOf = (game: Game, name: string): SlowBot => game.bots.get(name) ?? randomBot;

/** `ours` takes each side in turn. */
function duel(game: Game, sides: readonly string[], ours: string, theirs: string): number {
  return rate(`${game.name}: ${ours} against ${theirs}`, (seed) => {
    const bots = [botOf(game, ours), botOf(game, theirs)];
    const { outcome } = playOut(game, { seed, bots: seed % 2 ? bots.toReversed() : bots });
    return outcome?.winners[0] === sides[seed % 2];
  });
}

const duels = [
  duel(fleet, ["west", "east"], "normal", "random"),
  duel(front, ["blue", "red"], "normal", "random"),
  duel(hunt, ["runner", "hunters"], "normal", "random"),
];
const [searching = 0, random = 0] = ["normal", "random"].map((name) =>
  rate(
    `crypt: ${name}`,
    (seed) => playOut(crypt, { seed, bots: [botOf(crypt, name)] }).outcome?.winners.length === 1,
  ),
);
const steps = [
  duel(skirmish, ["blue", "red"], "easy", "random"),
  duel(skirmish, ["blue", "red"], "normal", "easy"),
  duel(skirmish, ["blue", "red"], "hard", "normal"),
];
duel(skirmish, ["blue", "red"], "hard", "standard");

report.print("The search bot");
verdict(Math.min(...duels) >= 85, `against the random bot: at least ${Math.min(...duels)}%, goal 85%`);
verdict(searching >= random + 30, `crypt: ${searching - random} points more than the random bot, goal 30`);
verdict(
  Math.min(...steps) > 50,
  `each strength against the one below: at least ${Math.min(...steps)}%, goal over 50%`,
);
