/** A level's surfaces and kinds of link, in words and in samples. */
import type { VNode } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Terrain } from "../../../../shared/space/index.ts";
import type { LinkLook, SurfaceLook } from "../../../../shared/space/terrain/data.ts";
import { exitsFrom } from "../../../../shared/space/terrain/surfaces.ts";
import { paintTrack } from "../../board/ground/links.ts";
import { paintSample, surfaceLookAt } from "../../board/ground/surfaces.ts";
import { penOf } from "../../board/pen.ts";

/** A sample's side, in art pixels. */
const SIDE = 60;

/** A node's surface and the kinds of link that leave it, or "" if it has neither. */
export function describeGround(terrain: Terrain, node: number): string {
  const leaves = ({ name }: LinkLook): boolean => exitsFrom(terrain, node).some(({ kind }) => kind === name);
  const links = (terrain.data.legend?.linkKinds ?? []).filter(leaves).map(({ label }) => label);
  return [surfaceLookAt(terrain, node)?.label, links.join(", ")].filter(Boolean).join(" · ");
}

export function Legend({ terrain }: { terrain: Terrain }): VNode | null {
  const { surfaces = [], linkKinds = [] } = terrain.data.legend ?? {};
  const looks = [...surfaces, ...linkKinds];
  if (looks.length === 0) return null;
  return (
    <ul class="legend" aria-label="Legend">
      {looks.map((look, index) => (
        <li key={index}>
          <Sample look={look} />
          {look.label}
        </li>
      ))}
    </ul>
  );
}

function Sample({ look }: { look: SurfaceLook | LinkLook }): VNode {
  const canvas = useRef<HTMLCanvasElement>(null);
  useLayoutEffect(() => {
    if (!canvas.current) return;
    const pen = penOf(canvas.current);
    pen.setTransform(1, 0, 0, 1, SIDE / 2, SIDE / 2);
    const [from, to] = [
      { x: -SIDE / 2, y: 0 },
      { x: SIDE / 2, y: 0 },
    ];
    if ("pattern" in look) paintSample(pen, look, SIDE);
    else paintTrack(pen, { from, to, oneWay: false, look }, true);
  }, [look]);
  return <canvas ref={canvas} width={SIDE} height={SIDE} />;
}
