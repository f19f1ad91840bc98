import { type Area, type FloorPlan, joinRooms, roomsAndCorridors } from "takeback/kit";
import { floorsOf, reachable, terrainOf } from "takeback/space";
import { expect, test } from "vitest";
import { Random } from "../../src/server/testing/random.ts";

const seeded = (seed: number) => new Random(String(seed)).next;
const room = (x: number, y: number, width = 1, height = 1): Area => ({ x, y, width, height });
const loopsOf = ({ rooms }: FloorPlan): number =>
  rooms.flatMap(({ adjoins }) => adjoins).length / 2 - rooms.length + 1;

function rowsOf({ terrain: { cells, width } }: FloorPlan): string[] {
  return cells.match(new RegExp(`.{${width}}`, "g"));
}

test("whatever the options, all floor is connected and walled in, and the rooms are of the size asked for", () => {
  for (let seed = 0; seed < 150; seed++) {
    const dice = new Random(`options ${seed}`);
    const [least, gap] = [1 + dice.below(4), 1 + dice.below(4)];
    const options = {
      width: 6 + dice.below(30),
      height: 6 + dice.below(20),
      roomSize: [least, least + dice.below(8)],
      gap: [gap, gap + dice.below(6)],
      loops: dice.below(8),
      directions: ([4, 6, 8] as const)[seed % 3],
    } as const;
    const plan = roomsAndCorridors(seeded(seed), options);
    const terrain = terrainOf(plan.terrain);
    const floors = [...floorsOf(terrain)];
    expect(reachable(terrain.graph, floors[0], Infinity).size, `seed ${seed}`).toBe(floors.length);
    const { width } = options;
    const beside = floors.flatMap((node) =>
      [-width, 0, width].flatMap((row) => [node + row - 1, node + row + 1]),
    );
    expect(beside.filter((node) => !/[.#]/.test(plan.terrain.cells[node] ?? ""))).toEqual([]);
    const sides = plan.rooms.flatMap(({ width, height }) => [width, height]);
    expect(sides.filter((side) => side < least || side > options.roomSize[1])).toEqual([]);
    expect(loopsOf(plan)).toBeLessThanOrEqual(options.loops);
  }
});

test("by default it gives a dozen rooms or so, the same for a seed, with as many loops as are asked for", () => {
  for (let seed = 0; seed < 20; seed++) {
    const plan = roomsAndCorridors(seeded(seed));
    expect(plan).toEqual(roomsAndCorridors(seeded(seed)));
    expect(plan.rooms.length).toBeGreaterThanOrEqual(10);
    expect([0, 2].map((loops) => loopsOf(roomsAndCorridors(seeded(seed), { loops })))).toEqual([0, 2]);
  }
});

test("with the doorways shut, no room can be reached from another", () => {
  const plan = roomsAndCorridors(seeded(1));
  const cells = [...plan.terrain.cells];
  for (const { at } of plan.doorways) cells[at] = "#";
  const { graph } = terrainOf({ ...plan.terrain, cells: cells.join("") });
  for (const { centre } of plan.rooms) {
    const reached = reachable(graph, centre, Infinity);
    expect(plan.rooms.filter((other) => reached.has(other.centre))).toHaveLength(1);
  }
});

test("rooms of one's own are joined through a shared wall, or by a corridor with a doorway at each end", () => {
  const plan = joinRooms(seeded(1), [room(1, 1), room(3, 1), room(7, 1, 1, 2)], { width: 9, height: 4 });
  expect(rowsOf(plan)).toEqual(["#########", "#.......#", "#######.#", "      ###"]);
  expect(plan).toMatchObject({
    rooms: [{ adjoins: [1] }, { adjoins: [0, 2] }, { adjoins: [1], nodes: [16, 25] }],
    doorways: [
      { at: 11, from: 0, to: 1 },
      { at: 13, from: 1, to: 2 },
      { at: 15, from: 2, to: 1 },
    ],
    sharedWalls: [{ rooms: [0, 1], nodes: [11] }],
  });
});

test("a dead end gets one way in, the cheapest, and a pair that costs Infinity is never joined", () => {
  const square = [room(1, 1), room(3, 1), room(1, 3), room(3, 3)];
  const grid = { width: 5, height: 5, loops: 9 };
  const isDeadEnd = (each: Area) => each === square[3];
  expect(joinRooms(seeded(1), square, { ...grid, isDeadEnd, cost: (a) => -a.y }).rooms[3].adjoins).toEqual([
    2,
  ]);
  const cost = (a: Area, b: Area) => (a === square[0] && b === square[1] ? Infinity : 1);
  expect(rowsOf(joinRooms(seeded(1), square, { ...grid, cost }))).toEqual([
    "#####",
    "#.#.#",
    "#.#.#",
    "#...#",
    "#####",
  ]);
});

test.each([
  [{ width: 2.5 }, '"width" must be a whole number from 3 to 256, but is 2.5.'],
  [{ height: "9" }, '"height" must be a whole number from 3 to 256, but is "9".'],
  [{ loops: -1 }, '"loops" must be a whole number from 0 to 1000, but is -1.'],
  [{ directions: 5 }, '"directions" must be 4, 6 or 8, but is 5.'],
  [{ roomSize: 4 }, '"roomSize" must be [least, most], but is 4.'],
  [{ roomSize: [5, 4] }, 'The most of "roomSize" must be a whole number of at least 5, but is 4.'],
  [{ gap: [0, 2] }, 'The least of "gap" must be a whole number of at least 1, but is 0.'],
  [
    { height: 6, roomSize: [5, 9] },
    "The smallest room takes 7 cells each way with its walls, and the grid is 40x6.",
  ],
])("the options %j are refused", (options, message) => {
  expect(() => roomsAndCorridors(seeded(1), options as object)).toThrow(message);
});

test.each([
  [[], "There are no rooms to join."],
  [[room(1, 1, 8)], "Room 0 and its walls do not fit in 9x9 cells."],
  [[room(1, 1), room(2, 2)], "Rooms 0 and 1 leave no cell for a wall between them."],
  [[room(1, 1), room(5, 5)], "Room 1 cannot be joined to room 0."],
])("the rooms %j are refused", (rooms, message) => {
  expect(() => joinRooms(seeded(1), rooms, { width: 9, height: 9 })).toThrow(message);
});

test("it ends even if `random` always gives the same, and says so if that is no function", () => {
  for (const value of [0, 0.5, 0.999]) expect(roomsAndCorridors(() => value).rooms.length).toBeGreaterThan(0);
  expect(() => roomsAndCorridors({ width: 9 } as never)).toThrow("The first argument must be `random`");
});
