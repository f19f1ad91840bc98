/** A level's surfaces and kinds of link, in words and in samples. */
import type { VNode } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { LinkLook, SurfaceLook } from "../../../../shared/space/terrain/data.ts";
import type { GroundMap } from "../../../../shared/space/terrain/ground-map.ts";
import { exitsFrom } from "../../../../shared/space/terrain/surfaces.ts";
import { paintTrack } from "../../board/ground/links.ts";
import { paintSample, surfaceLookAt, wallLookAt } from "../../board/ground/surfaces.ts";
import { paintUnknownSample } from "../../board/ground/unknown.ts";
import { asPlanned } from "../../board/known-ground.ts";
import { penOf } from "../../board/pen.ts";
import type { View } from "../../connection/index.ts";

/** A bare label is for unexplored ground. */
type Look = SurfaceLook | LinkLook | { readonly label: string };

/** A sample's side, in art pixels. */
const SIDE = 60;
const UNEXPLORED = "Unexplored";

/** A node's surface, the kinds of link that leave it and what the plan makes of it, or "" if there is nothing to say. */
export function describeGround(known: GroundMap, view: Pick<View, "plannedGround">, node: number): string {
  const ground = asPlanned(known, view);
  if (!ground.isKnown(node)) return UNEXPLORED;
  const { terrain } = ground;
  const leaves = ({ name }: LinkLook): boolean => exitsFrom(terrain, node).some(({ kind }) => kind === name);
  const links = (terrain.data.legend?.linkKinds ?? []).filter(leaves).map(({ label }) => label);
  const surface = (surfaceLookAt(terrain, node) ?? wallLookAt(terrain, node))?.label;
  if (view.plannedGround?.some(({ at }) => at === node)) return `Planned: ${surface ?? terrain.ground(node)}`;
  return [surface, links.join(", ")].filter(Boolean).join(" · ");
}

export function Legend({ ground }: { ground: GroundMap }): VNode | null {
  const { surfaces = [], linkKinds = [] } = ground.base.data.legend ?? {};
  const looks: Look[] = [...surfaces, ...linkKinds, ...(ground.isPartial ? [{ label: UNEXPLORED }] : [])];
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

function Sample({ look }: { look: Look }): VNode {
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
    else if ("line" in look) paintTrack(pen, { from, to, oneWay: false, look }, true);
    else paintUnknownSample(pen, SIDE);
  }, [look]);
  return <canvas ref={canvas} width={SIDE} height={SIDE} />;
}
