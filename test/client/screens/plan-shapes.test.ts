import { expect, test } from "vitest";
import { shapesOf } from "../../../src/client/screens/match/summary/plan-shapes.ts";

const terrain = {
  shape: "square",
  directions: 4,
  width: 20,
  height: 1,
  cells: "#.......#".padEnd(20),
} as const;
const map = { type: "map", label: "Hall", terrain, routes: [], pins: [] } as const;

test("a plan is cropped to what is not void", () => {
  const { box, pinRadius } = shapesOf(map);
  expect(box.right - pinRadius).toBeCloseTo(8.5);
});

test("a route's leap is drawn apart from its steps, and an empty route not at all", () => {
  const { routes } = shapesOf({ ...map, routes: [{ label: "Ada", nodes: [1, 2, 5, 6] }] });
  expect(routes).toMatchObject([{ steps: "M1 0L2 0M5 0L6 0", leaps: "M2 0L5 0", end: { x: 6 } }]);
  expect(shapesOf({ ...map, routes: [{ label: "Bo", nodes: [] }] }).routes).toEqual([]);
});

test("two routes of one label are told apart", () => {
  const route = { label: "Thief", nodes: [1] };
  const { routes } = shapesOf({ ...map, routes: [route, route] });
  expect(routes.map(({ label }) => label)).toEqual(["Thief", "Thief 2"]);
});

test("pins on one node do not hide each other", () => {
  const pin = { at: 7, tone: "info", text: "" } as const;
  const { pins, pinRadius } = shapesOf({ ...map, pins: [pin, pin] });
  expect(pins[0].x).toBe(7);
  expect(pins[0].x - pins[1].x).toBeGreaterThan(pinRadius * 1.5);
});

test("waypoints are drawn with their links", () => {
  const points = [0, 4].map((x) => ({ x, y: 0 }));
  const { lines } = shapesOf({
    ...map,
    terrain: { shape: "waypoints", points, links: [{ from: 0, to: 1 }] },
  });
  expect(lines).toBe("M0 0L4 0");
});
