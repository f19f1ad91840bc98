import { describe, expect, test } from "vitest";
import { NOBODY } from "../../../shared/protocol/frame.ts";
import { terrainOf } from "../../../shared/space/index.ts";
import { AnimationClock } from "../../../src/client/board/animation-clock.ts";
import { Animator, stillOf } from "../../../src/client/board/pieces/animator.ts";
import { pieceSpecsOf } from "../../../src/client/board/pieces/appearance.ts";

const PLAIN = { url: "plain", width: 1, height: 1, turns: false };

/** Its frames last 100 ms, and each has its number as its x. */
function clip(name: string, count: number, more = {}) {
  const frames = Array.from({ length: count }, (_, x) => ({ x, y: 0, width: 1, height: 1 }));
  return { url: name, name, frames, frameMs: 100, facing: null, turns: false, ...more };
}

const ALL = [clip("stand", 2), clip("walk", 4), clip("act", 3), clip("hit", 2)];
const subject = (clips = ALL, more = {}) => ({ sprite: null, clips, angle: 0, presence: "seen", ...more });

function piece(looks = subject()) {
  const clock = new AnimationClock();
  const animator = new Animator(clock);
  const at = (nowMs: number, { walking = false, stopped = false } = {}): string => {
    clock.beginFrame(nowMs, stopped);
    animator.advance(walking);
    const { sprite, region } = animator.frameOf(looks);
    return `${sprite.url} ${region.x}`;
  };
  return { clock, animator, at };
}

describe("playing", () => {
  test("standing loops, and the board sleeps until its next frame", () => {
    const { at, clock } = piece();
    expect([at(0), at(100), at(230), clock.waitMs]).toEqual(["stand 0", "stand 1", "stand 0", 70]);
  });

  test("walking goes on over the gap between two steps, and then gives way to standing", () => {
    const { at } = piece();
    const walking = { walking: true };
    expect([at(0, walking), at(150, walking), at(210), at(310, walking), at(600)]).toEqual([
      "walk 0",
      "walk 1",
      "walk 2",
      "walk 3",
      "stand 0",
    ]);
  });

  test("acting plays once from the next frame on, however long the board slept", () => {
    const { at, animator } = piece();
    at(0);
    animator.update("act", 1);
    expect([at(5050), at(5150), at(5349), at(5350)]).toEqual(["act 0", "act 1", "act 2", "stand 1"]);
  });

  test("a hit of one frame interrupts walking, at the player's speed, and wakes the board when it is over", () => {
    const { at, animator, clock } = piece(subject([clip("walk", 4), clip("hit", 1)]));
    animator.update("hit", 2);
    expect([at(0, { walking: true }), clock.waitMs, at(50, { walking: true })]).toEqual([
      "hit 0",
      50,
      "walk 1",
    ]);
  });

  test("a stopped clock shows the first standing frame, and what happened meanwhile is not played later", () => {
    const { at, animator, clock } = piece();
    animator.update("hit", 1);
    expect([at(100, { stopped: true }), clock.waitMs, at(110)]).toEqual(["stand 0", Infinity, "stand 1"]);
  });

  test.each(["planned", "remembered"])("a piece that is %s is still", (presence) => {
    const { at, clock } = piece(subject(ALL, { presence }));
    expect([at(100, { walking: true }), clock.waitMs]).toEqual(["stand 0", Infinity]);
  });

  test.each([
    [subject([clip("walk", 4)], { sprite: PLAIN }), "plain 0"],
    [subject([clip("hit", 2), clip("walk", 4)]), "walk 0"],
  ])("without a standing clip, a piece rests and lets the board sleep: %#", (looks, shown) => {
    const { at, animator, clock } = piece(looks);
    animator.update("act", 1);
    expect([at(100), clock.waitMs]).toEqual([shown, Infinity]);
  });
});

describe("facing", () => {
  const shown = (facings: (number | null)[], degrees: number, more = {}) => {
    const clips = facings.map((facing) => clip("stand", 1, { facing, url: `${facing}`, ...more }));
    return stillOf(subject(clips, { angle: (degrees * Math.PI) / 180 }));
  };

  test.each([
    [[0, 90, 270], 300, "270", false],
    [[0, 90, 270], 180, "0", true],
    [[0, 180], 180, "180", false],
    [[0], 90, "0", false],
    [[45], 120, "45", true],
    [[null], 180, "null", false],
    [[0, null], 270, "null", false],
    [[null, 0], 135, "0", true],
  ])("of clips facing %j, a piece facing %d shows %s (mirrored: %s)", (facings, degrees, url, mirrored) => {
    expect(shown(facings, degrees)).toMatchObject({ sprite: { url }, mirrored });
  });

  test("a clip that turns is rotated from its own facing, and never mirrored", () => {
    expect(shown([0], 180, { turns: true })).toMatchObject({ mirrored: false, rotation: Math.PI });
    expect(shown([90], 180, { turns: true }).rotation).toBeCloseTo(Math.PI / 2);
  });
});

test("a state's art takes over whole from its kind's", () => {
  const terrain = terrainOf({ shape: "square", directions: 4, width: 1, height: 1, cells: "." });
  const art = { sprites: { "cat.asleep": PLAIN }, clips: { cat: ALL, "cat.cross": [clip("hit", 1)] } };
  const shown = (fields: object): string => {
    const view = { seats: [], ghosts: [], entities: [{ ...NOBODY, kind: "cat", fields }] };
    const [{ appearance }] = pieceSpecsOf({ game: { kinds: {} }, terrain, ...art }, view, null);
    return stillOf(appearance).sprite.url;
  };
  expect([shown({}), shown({ asleep: true }), shown({ cross: true })]).toEqual(["stand", "plain", "hit"]);
});
