/** Two floors of unexplored ground. The stairs of the first lie behind a weak wall, and the second is of hexes. */
import {
  ascii,
  defineGame,
  defineKind,
  levelData,
  type Outcome,
  sight,
  together,
  type World,
  won,
} from "takeback";
import { dig, move } from "takeback/kit";

const digger = defineKind("digger", { symbol: "@", player: true, points: 9, senses: [sight({ range: 3 })] });
const stairs = defineKind("stairs", { symbol: ">", look: { shape: "pad" } });

const UPPER = `
  ############
  #@.......#>#
  #..###...###
  #..#.#.....#
  ############`;
const WEAK_WALL = 21;

const LOWER = {
  terrain: {
    shape: "hex",
    orientation: "pointy",
    stagger: "odd",
    width: 9,
    height: 5,
    cells: ["#########", "#.......#", "#.....#.#", "#.......#", "#########"].join(""),
  },
  placements: [
    { kind: "digger", at: 20 },
    { kind: "stairs", at: 22 },
  ],
} as const;

function isOnStairs(world: World): boolean {
  return world.all(digger).some(({ at }) => world.all(stairs).some((each) => each.at === at));
}

function escaped({ terrain }: World): Outcome {
  const routes = [{ label: "<i>Digger</i>", nodes: [20, 21, 22] }];
  const pins = [{ at: 21, tone: "warning", text: "<b>A rat</b>" }] as const;
  return {
    ...won("players", "Out at last."),
    summary: [
      { type: "counter", label: "Floors", value: 2 },
      { type: "text", text: "<u>Well dug</u>" },
      { type: "map", label: "Lower cellar", terrain: terrain.data, routes, pins, caption: "Two steps" },
    ],
  };
}

export default defineGame({
  name: "cellars",
  ground: "unexplored",
  turns: together(),
  kinds: [digger, stairs],
  surfaces: { weak: { label: "Weak wall", pattern: "cracks" } },
  commands: { move, dig: dig({ through: ({ surface }) => surface === "weak" }) },
  levels: { upper: ascii(UPPER), lower: levelData(LOWER, { later: true }) },
  setup: (world) => world.setGround(WEAK_WALL, { surface: "weak" }),
  nextFloor: (world) =>
    world.floor === 1 && isOnStairs(world) ? { level: "lower", keep: world.all(digger) } : undefined,
  outcome: (world) => (world.floor === 2 && isOnStairs(world) ? escaped(world) : undefined),
});
