import {
  ascii,
  defineBrain,
  defineCommand,
  defineGame,
  defineKind,
  field,
  type GameDefinition,
  sight,
  target,
  together,
} from "takeback";
import { dig, move, patrol, wait } from "takeback/kit";

export const miner = defineKind("miner", {
  symbol: "@",
  player: true,
  side: "miners",
  points: 8,
  senses: [sight({ range: 3 })],
  costs: { water: Infinity },
  fields: { gold: field.own(0) },
});

export const rival = defineKind("rival", {
  symbol: "R",
  player: true,
  side: "rivals",
  points: 8,
  senses: [sight({ range: 3 })],
});

export const troll = defineKind("troll", {
  symbol: "T",
  side: "trolls",
  points: 4,
  showsIntent: true,
  brain: defineBrain({
    senses: [sight({ range: 2 })],
    initial: "walking",
    states: { walking: { run: patrol() } },
  }),
});

export const stairs = defineKind("stairs", { symbol: ">", known: true });
export const lamp = defineKind("lamp", { symbol: "l" });

const reshaping = (label, change) =>
  defineCommand({
    label,
    cost: 1,
    input: { at: target.node() },
    execute: ({ world }, { at }) => world.setGround(at, change),
  });

/** A game whose ground can be dug, built on, flooded and raised. */
export function mine(changes: Partial<GameDefinition> = {}) {
  return defineGame({
    name: "mine",
    ground: "changing",
    turns: together({ ticks: 10 }),
    kinds: [miner, rival, troll, stairs, lamp],
    surfaces: { water: { symbol: "~" }, clay: { symbol: "," } },
    commands: {
      move,
      wait,
      dig: dig(),
      build: reshaping("Build", { ground: "wall" }),
      flood: reshaping("Flood", { surface: "water" }),
      raise: reshaping("Raise", { height: 2, weight: 3 }),
    },
    levels: { shaft: ascii("#######\n#@.#.>#\n#######") },
    outcome: () => undefined,
    ...changes,
  });
}
