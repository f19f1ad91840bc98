/** Furnishes rooms as people do. Each arrangement offers cells in order, and those are used that block no way. */
import type { Placement } from "takeback";
import { cellsOf } from "./allot.ts";
import { type Random, ranked } from "./chance.ts";
import type { Plan, Space } from "./plan.ts";
import { type Arrangement, PURPOSES } from "./purposes.ts";

/** A room, by cells along its longer side and across it. */
interface Frame {
  readonly long: number;
  readonly short: number;
  nodeAt(along: number, across: number): number;
  canUse(node: number): boolean;
  isAtNorth(node: number): boolean;
}

type Offer = (frame: Frame, pieces: number, random: Random) => number[];

/** More pieces would leave too little floor to play on, and each is an entity. */
const CELLS_PER_PIECE = { crowded: 4.5, bare: 6 };
const SPACING = 3;

/** Up to `count` positions, `step` apart, about the middle of a side and at least `margin` from its ends. */
function spread(side: number, count: number, step: number, margin = 1): number[] {
  const fitting = Math.max(0, Math.min(count, Math.floor((side - 2 * margin - 1) / step) + 1));
  const first = Math.floor((side - 1 - (fitting - 1) * step) / 2);
  return Array.from({ length: fitting }, (_, index) => first + index * step);
}

function lattice({ nodeAt }: Frame, alongs: readonly number[], acrosses: readonly number[]): number[] {
  return acrosses.flatMap((across) => alongs.map((along) => nodeAt(along, across)));
}

function sidesOf(frame: Frame): number[][] {
  const [alongs, acrosses] = [spread(frame.long, Infinity, 1, 0), spread(frame.short, Infinity, 1, 0)];
  return [
    ...[0, frame.short - 1].map((across) => lattice(frame, alongs, [across])),
    ...[0, frame.long - 1].map((along) => lattice(frame, [along], acrosses)),
  ];
}

const OFFERS: Readonly<Record<Arrangement, Offer>> = {
  /** Side by side against a wall, and best against the north one, where their fronts show. */
  wall(frame, pieces, random) {
    const runs = sidesOf(frame).flatMap((side) =>
      side.map((_, first) => {
        const run = side.slice(first, first + pieces);
        return run.slice(0, [...run.map(frame.canUse), false].indexOf(false));
      }),
    );
    const score = (run: number[]): number =>
      run.length * (run.every(frame.isAtNorth) ? 1.6 : 1) + random() / 2;
    return ranked(runs, score)[0] ?? [];
  },
  corners: (frame) => lattice(frame, [0, frame.long - 1], [0, frame.short - 1]).sort((a, b) => a - b),
  /** One piece, or a short row, with a way all round. */
  centre(frame, pieces) {
    const count = pieces > 1 && (frame.long - pieces) % 2 === 1 ? pieces - 1 : pieces;
    return lattice(frame, spread(frame.long, count, 1), spread(frame.short, 1, 1));
  },
  /** Single pieces in rows and columns. */
  grid(frame, pieces) {
    const acrosses = spread(frame.short, pieces > 3 ? 2 : 1, frame.short % 2 === 0 ? 3 : 2);
    const perRow = Math.floor(pieces / acrosses.length);
    return lattice(
      frame,
      spread(frame.long, perRow, frame.long > 2 * perRow + 2 || frame.long === 6 ? 3 : 2),
      acrosses,
    );
  },
  /** Unbroken rows with aisles between them. */
  rows(frame, pieces) {
    const acrosses = spread(frame.short, pieces > 3 ? 2 : 1, 2);
    return lattice(frame, spread(frame.long, Math.floor(pieces / acrosses.length), 1), acrosses);
  },
  /** A row with room behind it for those who serve. */
  counter(frame, pieces) {
    const alongs = spread(frame.long, pieces, 1);
    const lines = [1, frame.short - 2, 2].map((across) => lattice(frame, alongs, [across]));
    return ranked(lines, (line) => line.filter(frame.canUse).length)[0] ?? [];
  },
  /** A step in from each corner of a large room, whose middle would otherwise have no cover. */
  quarters(frame) {
    const { long, short } = frame;
    return long >= 7 && short >= 4 ? lattice(frame, [1, long - 2], short > 4 ? [short - 2, 1] : [2]) : [];
  },
  /** At intervals along the long walls, on each in turn. */
  spaced(frame, pieces) {
    const step = Math.max(frame.short > 2 ? 2 : SPACING + 2, Math.floor(frame.long / pieces));
    return spread(frame.long, pieces, step).flatMap((along, index) => {
      const sides = lattice(frame, [along], index % 2 === 0 ? [0, frame.short - 1] : [frame.short - 1, 0]);
      return sides.find(frame.canUse) ?? [];
    });
  },
};

export function furnish(plan: Plan, space: Space, random: Random): Placement[] {
  const { x, y, width, height } = space;
  const [along, across] = width >= height ? [1, plan.width] : [plan.width, 1];
  const frame: Frame = {
    long: Math.max(width, height),
    short: Math.min(width, height),
    nodeAt: (steps, rows) => y * plan.width + x + steps * along + rows * across,
    canUse: (node) => plan.canBlock(node),
    isAtNorth: (node) => node < (y + 1) * plan.width,
  };
  const placed: Placement[] = [];
  const { furniture } = PURPOSES[space.purpose];
  // A room that is large for its purpose gets more along its walls.
  const more = furniture.filter(([arrangement]) => arrangement === "wall");
  for (const [index, [arrangement, kind, most]] of [...furniture, ...more].entries()) {
    const cellsPerPiece = index < furniture.length ? CELLS_PER_PIECE.crowded : CELLS_PER_PIECE.bare;
    const limit = Math.min(placed.length + most, Math.round(cellsOf(space) / cellsPerPiece));
    if (placed.length >= limit) break;
    for (const at of OFFERS[arrangement](frame, limit - placed.length, random)) {
      if (placed.length === limit || !plan.canBlock(at)) continue;
      plan.block(at);
      placed.push({ kind, at });
    }
  }
  return placed;
}
