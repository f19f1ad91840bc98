/** Joins rooms by a minimum spanning tree, and then adds the loops that save the longest ways round. */
import { pickFrom, shuffled } from "../../engine/world/chance.ts";
import {
  type Area,
  checkGrid,
  type Doorway,
  type FloorPlan,
  type GridOptions,
  nodesIn,
  withWalls,
} from "./floor-plan.ts";
import { type Pair, type Passage, pairsAmong } from "./passages.ts";

interface JoinOptions<Room> extends GridOptions {
  /**
   * The cheapest pairs are joined first, and those that cost Infinity never. `gap` is the cells between the two, which
   * is 1 for a shared wall, and is the cost by default.
   */
  readonly cost?: (a: Room, b: Room, gap: number) => number;
  /** Such a room gets one way in, and so no way leads through it. */
  readonly isDeadEnd?: (room: Room) => boolean;
}

/** A loop is the best of this many of the cheapest pairs, and is judged this far, so that large plans stay quick. */
const LOOP_CHOICES = 16;
const LOOP_HOPS = 8;

/** Makes a connected terrain of rooms that you have laid out. It throws if some cannot be joined. */
export function joinRooms<Room extends Area>(
  random: () => number,
  rooms: readonly Room[],
  options: JoinOptions<Room>,
): FloorPlan {
  checkGrid(random, options);
  if (rooms.length === 0) throw new RangeError("There are no rooms to join.");
  const { loops = 0, isDeadEnd = () => false } = options;
  const all = pairsAmong(rooms, options);
  const pairs = cheapestFirst(shuffled(all, random), rooms, options);
  const deadEnds = rooms.map(isDeadEnd);
  const deadEndsOf = (pair: Pair): number => pair.rooms.filter((room) => deadEnds[room]).length;
  const through = pairs.filter((pair) => deadEndsOf(pair) === 0);
  const ways = new Ways(random, rooms.length);

  ways.span(through);
  for (const [room, isOne] of deadEnds.entries()) {
    if (!isOne) continue;
    const own = pairs.filter((pair) => pair.rooms.includes(room) && deadEndsOf(pair) === 1);
    const pair = own.find((each) => ways.isClear(each)) ?? own[0];
    if (pair) ways.open(pair);
  }
  const apart = rooms.findIndex((_, room) => !ways.areConnected(0, room));
  if (apart >= 0)
    throw new RangeError(
      `Room ${apart} cannot be joined to room 0. Rooms are joined by straight lines, never through a dead end or at a cost of Infinity.`,
    );
  ways.addLoops(through, loops);

  const { width } = options;
  return {
    terrain: terrainWith(rooms, ways.dug, options),
    rooms: rooms.map(({ x, y, width: across, height }, index) => ({
      ...{ x, y, width: across, height },
      nodes: nodesIn({ x, y, width: across, height }, width),
      centre: (y + Math.floor(height / 2)) * width + x + Math.floor(across / 2),
      adjoins: ways.adjoining[index] ?? [],
    })),
    doorways: ways.doorways,
    sharedWalls: all
      .filter((pair) => gapOf(pair) === 1)
      .map((pair) => ({ rooms: pair.rooms, nodes: pair.passages.flatMap(({ nodes }) => nodes) })),
  };
}

function gapOf({ passages }: Pair): number {
  return passages[0]?.nodes.length ?? 0;
}

function cheapestFirst<Room>(
  pairs: readonly Pair[],
  rooms: readonly Room[],
  { cost = (_a, _b, gap) => gap }: JoinOptions<Room>,
): Pair[] {
  const priced = pairs.flatMap((pair) => {
    const [a, b] = pair.rooms.map((index) => rooms[index]);
    const price = a && b ? cost(a, b, gapOf(pair)) : Infinity;
    if (typeof price !== "number" || Number.isNaN(price))
      throw new RangeError(
        `"cost" must give a number, but gave ${price} for rooms ${pair.rooms.join(" and ")}.`,
      );
    return price < Infinity ? [{ pair, price }] : [];
  });
  return priced.sort((a, b) => a.price - b.price).map(({ pair }) => pair);
}

/** The ways that have been opened so far. */
class Ways {
  readonly dug = new Set<number>();
  readonly doorways: Doorway[] = [];
  readonly adjoining: number[][];
  readonly #random: () => number;
  /** A disjoint-set forest of the rooms. */
  readonly #parents: number[];

  constructor(random: () => number, rooms: number) {
    this.#random = random;
    this.adjoining = Array.from({ length: rooms }, () => []);
    this.#parents = Array.from({ length: rooms }, (_, room) => room);
  }

  /** Corridors cross only where nothing else connects the rooms. */
  span(pairs: readonly Pair[]): void {
    for (const mayCross of [false, true])
      for (const pair of pairs)
        if (!this.areConnected(...pair.rooms) && (mayCross || this.isClear(pair))) this.open(pair);
  }

  addLoops(pairs: readonly Pair[], count: number): void {
    const isSpare = (pair: Pair): boolean =>
      !this.adjoining[pair.rooms[0]]?.includes(pair.rooms[1]) && this.isClear(pair);
    const dearestFirst = pairs.toReversed();
    let choices: Pair[] = [];
    for (let added = 0; added < count; added++) {
      choices = choices.filter(isSpare);
      while (choices.length < LOOP_CHOICES && dearestFirst.length > 0)
        choices.push(...dearestFirst.splice(-1).filter(isSpare));
      const worths = choices.map((pair) => this.#worthOf(pair));
      const best = choices[worths.indexOf(Math.max(...worths))];
      if (!best) return;
      this.open(best);
    }
  }

  areConnected(a: number, b: number): boolean {
    return this.#rootOf(a) === this.#rootOf(b);
  }

  isClear({ passages }: Pair): boolean {
    return passages.some((passage) => this.#touchesNone(passage));
  }

  open({ rooms: [from, to], passages }: Pair): void {
    const clear = passages.filter((passage) => this.#touchesNone(passage));
    const { nodes } = pickFrom(clear.length > 0 ? clear : passages, this.#random);
    for (const node of nodes) this.dug.add(node);
    const [first = 0, last = 0] = [nodes[0], nodes.at(-1)];
    this.doorways.push({ at: first, from, to });
    if (nodes.length > 2) this.doorways.push({ at: last, from: to, to: from });
    this.adjoining[from]?.push(to);
    this.adjoining[to]?.push(from);
    this.#parents[this.#rootOf(from)] = this.#rootOf(to);
  }

  #touchesNone({ nodes, across }: Passage): boolean {
    const { dug } = this;
    return nodes.every((node) => !dug.has(node) && !dug.has(node - across) && !dug.has(node + across));
  }

  /** The rooms on the way round, less a little for each way out that the two have already. */
  #worthOf({ rooms: [from, to] }: Pair): number {
    const waysOut = (room: number): number[] => this.adjoining[room] ?? [];
    const seen = new Set([from]);
    let hops = 0;
    for (let ring = [from]; !seen.has(to) && hops < LOOP_HOPS; hops++) {
      ring = [...new Set(ring.flatMap(waysOut))].filter((room) => !seen.has(room));
      for (const room of ring) seen.add(room);
    }
    return hops - (waysOut(from).length + waysOut(to).length) / 2;
  }

  #rootOf(room: number): number {
    let root = room;
    while (this.#parents[root] !== root) root = this.#parents[root] ?? root;
    this.#parents[room] = root;
    return root;
  }
}

/** Only what borders on floor is wall. The rest is void. */
function terrainWith(
  rooms: readonly Area[],
  dug: ReadonlySet<number>,
  grid: GridOptions,
): FloorPlan["terrain"] {
  const { width, height, directions = 4 } = grid;
  const corridors = [...dug].map((node) => ({
    x: node % width,
    y: Math.floor(node / width),
    width: 1,
    height: 1,
  }));
  const floors = [...rooms, ...corridors];
  const cells = new Array<string>(width * height).fill(" ");
  for (const area of floors) for (const node of nodesIn(withWalls(area), width)) cells[node] = "#";
  for (const area of floors) for (const node of nodesIn(area, width)) cells[node] = ".";
  const data = { width, height, cells: cells.join("") };
  return directions === 6
    ? { shape: "hex", orientation: "pointy", stagger: "odd", ...data }
    : { shape: "square", directions, ...data };
}
