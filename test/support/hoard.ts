import {
  dailyOf,
  defineCommand,
  defineGame,
  defineKind,
  defineProgress,
  generated,
  type Json,
  sight,
  target,
  together,
  variable,
  won,
} from "takeback";
import type { Player } from "takeback/client";

const looter = defineKind("looter", {
  symbol: "@",
  player: true,
  side: "looters",
  points: 4,
  senses: [sight({ range: 2 })],
});

/** What `setup` was told of each seat. */
const told = variable.public<Json>("told", null);
const isOver = variable("isOver", false);

export const HARD_IS_LOCKED = "Win once first.";
export const WIZARD_IS_LOCKED = "Gather 10 gold.";

/** A game of one turn, in which each player loots some gold and keeps it. `changes` are to its progress. */
export function hoard(changes: object = {}, version = 1) {
  const purse = defineProgress<{ wins: number; gold: number }, number>({
    version,
    initial: { wins: 0, gold: 0 },
    credit: ({ wins, gold }, gain) => ({ wins: wins + 1, gold: gold + gain }),
    locks: ({ wins, gold }) => ({
      difficulty: { hard: wins < 1 ? HARD_IS_LOCKED : undefined },
      role: gold < 10 ? { wizard: WIZARD_IS_LOCKED } : undefined,
    }),
    describe: ({ gold }) => [{ type: "counter", label: "Gold", value: gold }],
    ...changes,
  });
  const loot = defineCommand({
    label: "Loot",
    cost: 1,
    input: { gold: target.choice(Array.from({ length: 20 }, (_, index) => `${index + 1}`)) },
    execute: ({ world, actor, onResolve }, { gold }) =>
      onResolve(() => {
        purse.earn(world, actor.seat ?? 0, Number(gold));
        world.set(isOver, true);
      }),
  });
  const cave = (random: () => number) => {
    const row = () => `#.${Array.from({ length: 30 }, () => (random() < 0.5 ? "." : "#")).join("")}#`;
    return ["#".repeat(33), `#@@@${".".repeat(28)}#`, row(), "#".repeat(33)].join("\n");
  };
  return defineGame({
    name: "hoard",
    version,
    progress: purse,
    leaderboard: { label: "Gold", score: purse.earned, per: ["difficulty"] },
    turns: together({ ticks: 2 }),
    kinds: [looter],
    variables: { told },
    commands: { loot },
    lobby: {
      match: { difficulty: { choices: ["normal", "hard"] } },
      seat: { role: { choices: ["thief", "wizard"] } },
    },
    levels: {
      cave: generated(cave),
      daily: generated(cave, { daily: true }),
      other: generated(cave, { daily: true }),
    },
    setup(world) {
      const of = (seat: number) => ({ progress: purse.of(world, seat), daily: dailyOf(world, seat) ?? null });
      world.set(told, [...world.seats.keys()].map(of));
    },
    outcome: (world) => (world.get(isOver) ? won("looters") : undefined),
  });
}

/** What `setup` was told of each seat, once the match has started. */
export async function toldTo(player: Player) {
  const { variables } = await player.until(({ phase }) => phase !== "lobby");
  return JSON.parse(JSON.stringify(variables.told));
}

/** Ends a match that has started. Each loots so much. */
export async function loot(...shares: [Player, number][]) {
  for (const [player, gold] of shares) {
    const { actors } = await player.until(({ phase }) => phase === "plan");
    await player.queue({ type: "loot", actor: actors[0], gold: `${gold}` });
  }
  await Promise.all(shares.map(([player]) => player.endTurn()));
  await Promise.all(shares.map(([player]) => player.until(({ phase }) => phase === "over")));
}
