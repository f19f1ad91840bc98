/** Keeps a piece's words off its neighbours. From afar words outgrow the cells, and would hide a whole figure. */
import type { Point } from "../../../../shared/space/index.ts";
import { type Box, contains } from "../geometry.ts";
import type { Label } from "./label.ts";

/** The label on whichever side of its subject hides least of the bodies. All is in art pixels. */
export function sidestepped(label: Label, bodies: readonly Box[]): Label {
  const { face, subject, at, size, clearance } = label;
  if (clearance === undefined) return label;
  const [across, down] = [(face.width * size) / 2, (face.height * size) / 2];
  const hiddenAt = ({ x, y }: Point): number => {
    const box: Box = { left: x - across, top: y - down, right: x + across, bottom: y + down };
    return bodies.reduce((sum, body) => sum + (contains(body, subject) ? 0 : sharedArea(box, body)), 0);
  };
  if (hiddenAt(at) === 0) return label;
  const sides: Point[] = [
    { x: subject.x + clearance + across, y: subject.y },
    { x: subject.x - clearance - across, y: subject.y },
    { x: subject.x, y: subject.y + Math.sign(subject.y - at.y) * (clearance + down) },
  ];
  return { ...label, at: sides.reduce((best, side) => (hiddenAt(side) < hiddenAt(best) ? side : best), at) };
}

function sharedArea(a: Box, b: Box): number {
  const width = Math.min(a.right, b.right) - Math.max(a.left, b.left);
  const height = Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top);
  return Math.max(0, width) * Math.max(0, height);
}
