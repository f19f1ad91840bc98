import { expect, test } from "vitest";
import { type Box, boxAround, grown, UNIT } from "../../../src/client/board/geometry.ts";
import type { Label } from "../../../src/client/board/labels/label.ts";
import { sidestepped } from "../../../src/client/board/labels/sidestep.ts";

const bodyAt = (x: number, y: number): Box => grown(boxAround([{ x: x * UNIT, y: y * UNIT }]), 26);

/** As large as on a phone: 120 by 33. */
const BADGE: Label = {
  face: { width: 80, height: 22, draw() {} },
  subject: { x: 0, y: 0 },
  at: { x: 0, y: 45 },
  size: 1.5,
  clearance: 26,
};

test.each([
  ["stays below when that hides nobody", [bodyAt(1, 0)], BADGE.at],
  ["goes right of its piece when another stands below", [bodyAt(0, 1)], { x: 86, y: 0 }],
  ["goes left when the right is taken too", [bodyAt(0, 1), bodyAt(2, 0)], { x: -86, y: 0 }],
  ["goes above when both sides are", [bodyAt(0, 1), bodyAt(1, 0), bodyAt(-1, 0)], { x: 0, y: -42.5 }],
  ["hides the least in a crowd", [bodyAt(1, 1), bodyAt(1, 0), bodyAt(-1, 0), bodyAt(0, -1)], BADGE.at],
])("a badge %s", (_, others, at) => {
  expect(sidestepped(BADGE, [bodyAt(0, 0), ...others]).at).toEqual(at);
});

test("a label with no clearance, such as a bubble with a tail, keeps its side", () => {
  const { clearance, ...bubble } = BADGE;
  expect(sidestepped(bubble, [bodyAt(0, 1)]).at).toEqual(BADGE.at);
});
