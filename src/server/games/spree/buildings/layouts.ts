/**
 * The ways in which a building is laid out, as rows and columns of corridors, halls, gardens and blocks of rooms.
 * The street is to the south.
 */
import type { Area } from "takeback/kit";
import { between, needed, pick, type Random, type Range } from "./chance.ts";

export type Role = "room" | "corridor" | "lobby" | "hall" | "garden" | "street";

export interface Plot extends Area {
  readonly role: Role;
}

type Layout = (area: Area, random: Random) => Plot[];
/** How many cells it takes along its row or column, and what fills them. */
type Part = readonly [Range, Layout];

export const SMALLEST_SIDE = 3;
/** A longer room could be two, with a wall between. */
const LONGEST_SIDE = 2 * SMALLEST_SIDE;
/** Yet some are left whole, up to this size. */
const LARGE_ROOM = { side: 8, cells: 40, odds: 0.35 };

function only(role: Role): Layout {
  return (area) => [{ ...area, role }];
}

function transposed<T extends Area>(area: T): T {
  return { ...area, x: area.y, y: area.x, width: area.height, height: area.width };
}

/** Side by side, with a wall between each two. What is left over once each has its least is dealt out at random. */
function columns(...parts: Part[]): Layout {
  return (area, random) => {
    const shares = parts.map(([[least, most], layout]) => ({ width: least, most, layout }));
    const spare = area.width + 1 - shares.reduce((sum, { width }) => sum + width + 1, 0);
    needed(spare >= 0 ? spare : undefined, "the layout");
    for (let dealt = 0; dealt < spare; dealt++) {
      const open = shares.filter(({ width, most }) => width < most);
      needed(pick(open, random), "the layout").width += 1;
    }
    let next = area.x;
    return shares.flatMap(({ width, layout }) => {
      const x = next;
      next += width + 1;
      return layout({ ...area, x, width }, random);
    });
  };
}

function turned(layout: Layout): Layout {
  return (area, random) => layout(transposed(area), random).map(transposed);
}

function rows(...parts: Part[]): Layout {
  return turned(columns(...parts.map(([size, layout]): Part => [size, turned(layout)])));
}

function anyOf(...layouts: Layout[]): Layout {
  return (area, random) => needed(pick(layouts, random), "the layout")(area, random);
}

function block(area: Area, random: Random): Plot[] {
  const { width, height } = area;
  if (height > width) return turned(block)(area, random);
  const isLarge =
    width <= LARGE_ROOM.side && width * height <= LARGE_ROOM.cells && random() < LARGE_ROOM.odds;
  if (width <= LONGEST_SIDE || isLarge) return [{ ...area, role: "room" }];
  const first = between([SMALLEST_SIDE, width - SMALLEST_SIDE - 1], random);
  return columns([[first, first], block], [[1, Infinity], block])(area, random);
}

const rooms = (most = Infinity): Part => [[SMALLEST_SIDE, most], block];
const rest = (layout: Layout, least = SMALLEST_SIDE): Part => [[least, Infinity], layout];
/** Two cells wide, so that two can pass, and a plant can stand in it. */
const corridor: Part = [[2, 2], only("corridor")];
const front = columns(rooms(), [[5, 8], only("lobby")], rooms());

const spine = rows(rooms(8), corridor, [[4, 8], front]);
const ringRound = (core: Layout): Layout =>
  rows(corridor, [[3, 7], columns(corridor, [[4, 11], core], corridor)], corridor);
const ring = ringRound(anyOf(only("garden"), block));

export const LAYOUTS = {
  /** One corridor, with rooms on both sides and a wing across its end. */
  spine: anyOf(spine, columns(rooms(6), rest(spine)), columns(rooms(5), rest(spine), rooms(5))),
  /** A second corridor runs from the first to the front. */
  tee: anyOf(
    rows(
      rooms(6),
      corridor,
      rest(columns(rooms(), corridor, [[4, 9], rows(rest(block), [[4, 5], only("lobby")])], rooms())),
    ),
    rows(rooms(5), corridor, rest(columns(rooms(), corridor, rooms())), [[3, 4], front]),
  ),
  /** Rooms round a great hall. */
  hall: anyOf(
    columns(rooms(8), [[7, 11], rows(rooms(5), [[6, 8], only("hall")])], rooms(8)),
    columns(rooms(9), [[7, 11], rows(rooms(7), [[5, 7], only("hall")], [[3, 4], only("lobby")])], rooms(9)),
    rows(
      rooms(4),
      corridor,
      rest(columns(rooms(9), [[7, 11], rows([[5, 7], only("hall")], [[3, 4], only("lobby")])], rooms(9))),
    ),
  ),
  /** Two wings reach out to the street, with a garden between them. */
  forecourt: rows(rooms(7), corridor, [
    [7, 11],
    columns(rooms(10), [[6, 9], rows([[3, 6], only("lobby")], [[3, 4], only("garden")])], rooms(10)),
  ]),
  /** Rooms that open into each other, round a garden. */
  courtyard: rows(
    rooms(7),
    [[4, 7], columns(rooms(10), [[6, 10], only("garden")], rooms(10))],
    [[3, 6], front],
  ),
  /** A corridor round a garden or a block. */
  ring: anyOf(
    rows(rooms(6), rest(columns(rooms(7), rest(ring), rooms(7)))),
    columns(rooms(7), rest(rows(rooms(6), rest(ring), [[3, 5], front]))),
    rows(rooms(6), rest(columns(rooms(7), rest(ring), rooms(7))), [[3, 4], front]),
  ),
  /** Two wings, each with its corridor, and a hall that links them. */
  wings: columns(
    rooms(7),
    corridor,
    [
      [5, 9],
      rows(
        [[3, 7], anyOf(only("garden"), () => [], block)],
        [[4, 7], only("hall")],
        [[3, 6], anyOf(only("garden"), only("lobby"))],
      ),
    ],
    corridor,
    rooms(7),
  ),
} as const;

export type LayoutName = keyof typeof LAYOUTS;
