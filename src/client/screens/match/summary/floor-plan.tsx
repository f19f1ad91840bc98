import type { VNode } from "preact";
import { useMemo } from "preact/hooks";
import type { MapWidget, PanelWidget } from "../../../../../shared/protocol/frame.ts";
import { seatColour } from "../../../board/palette.ts";
import { namedApart, shapesOf } from "./plan-shapes.ts";

interface Props {
  readonly map: MapWidget;
  /** All that are shown together, among which a route's label has one colour. */
  readonly among: readonly PanelWidget[];
}

/** The labels of the routes on some maps, each once. */
function routeLabels(widgets: readonly PanelWidget[]): string[] {
  const routes = widgets.flatMap((widget) => (widget.type === "map" ? namedApart(widget.routes) : []));
  return [...new Set(routes.map(({ label }) => label))];
}

/** A map widget: the plan, whose routes are on it, what its pins mean, and its caption. */
export function FloorPlan({ map, among }: Props): VNode {
  // Each frame brings a new copy of the same map.
  const shapes = useMemo(() => shapesOf(map), [JSON.stringify(map)]);
  const { box, pinRadius: radius } = shapes;
  const labels = routeLabels(among);
  const colourOf = (label: string): { "--route": string } => ({
    "--route": seatColour(labels.indexOf(label)),
  });
  const travellers = [...new Set(shapes.routes.map(({ label }) => label))];
  return (
    <figure class="floor-plan">
      <figcaption>
        <strong>{map.label}</strong> {map.caption && <small>{map.caption}</small>}
      </figcaption>
      <svg
        role="img"
        aria-label={`Plan of ${map.label}`}
        viewBox={`${box.left} ${box.top} ${box.right - box.left} ${box.bottom - box.top}`}
      >
        <path class="walls" d={shapes.walls} />
        <path class="lines" d={shapes.lines} />
        <path class="floor" d={shapes.floor} />
        {shapes.surfaces.map(({ colour, path }, index) => (
          <path key={index} d={path} fill={colour} opacity={0.35} />
        ))}
        {shapes.routes.map(({ label, steps, leaps, start, end }, index) => (
          <g key={index} class="route" style={colourOf(label)}>
            <path class="glow" d={steps} />
            <path d={steps} />
            <path class="leaps" d={leaps} />
            <circle class="start" cx={start.x} cy={start.y} r={radius * 0.4} />
            <circle cx={end.x} cy={end.y} r={radius * 0.4} />
          </g>
        ))}
        {shapes.pins.map(({ x, y }, index) => (
          <g
            key={index}
            data-tone={map.pins[index]?.tone}
            transform={`translate(${x} ${y}) scale(${radius / 10})`}
          >
            <circle r={10} />
            <text y={4.5}>{index + 1}</text>
          </g>
        ))}
      </svg>
      {travellers.length > 0 && (
        <ul class="routes" aria-label="Routes">
          {travellers.map((label) => (
            <li key={label} style={colourOf(label)}>
              <bdi>{label}</bdi>
            </li>
          ))}
        </ul>
      )}
      {map.pins.length > 0 && (
        <ol aria-label="Pins">
          {map.pins.map(({ tone, text }, index) => (
            <li key={index} data-tone={tone}>
              <b>{index + 1}</b> <bdi>{text}</bdi>
            </li>
          ))}
        </ol>
      )}
    </figure>
  );
}
