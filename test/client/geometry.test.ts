import { expect, test } from "vitest";
import { terrainOf } from "../../shared/space/index.ts";
import { borderOf, doorwayAngle, edgesOf } from "../../src/client/board/geometry.ts";
import { Glide } from "../../src/client/board/pieces/glide.ts";

const OPEN = { width: 3, height: 3, cells: "........." };

test("two squares side by side have a border of six edges", () => {
  expect(borderOf(terrainOf({ shape: "square", directions: 8, ...OPEN }), [3, 4])).toHaveLength(6);
});

test.each(["pointy", "flat"] as const)(
  "a %s hex has six neighbours, and two have ten edges",
  (orientation) => {
    const terrain = terrainOf({ shape: "hex", orientation, stagger: "odd", ...OPEN });
    expect(new Set(edgesOf(terrain, 4).map(({ beyond }) => beyond)).size).toBe(6);
    expect(borderOf(terrain, [3, 4])).toHaveLength(10);
  },
);

test("a door lies along the wall that it is in", () => {
  const slope = (cells: string): number =>
    Math.abs(Math.sin(doorwayAngle(terrainOf({ shape: "square", directions: 8, ...OPEN, cells }), 4)));
  expect(slope("...#.#...")).toBeCloseTo(0);
  expect(slope(".#.....#.")).toBeCloseTo(1);
});

test("a glide that is redirected goes on from where it is", () => {
  const glide = new Glide({ x: 0, y: 0 });
  glide.headFor({ x: 10, y: 0 }, 100);
  glide.advance(50);
  glide.headFor({ x: 5, y: 10 }, 100);
  expect(glide.at).toEqual({ x: 5, y: 0 });
  glide.advance(500);
  expect([glide.at, glide.moving]).toEqual([{ x: 5, y: 10 }, false]);
});
