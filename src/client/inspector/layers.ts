/** What the board is given: the world with nothing hidden, and over it what one actor senses, recalls and intends. */
import type { EntityFrame } from "../../../shared/protocol/frame.ts";
import type { ActorState } from "../../../shared/protocol/inspection.ts";
import type { Mark, Tone } from "../../../shared/protocol/marks.ts";
import type { Shown } from "./inspection.ts";

export interface Layer {
  readonly name: string;
  readonly tone: Tone;
  readonly isOn: boolean;
  readonly marks: readonly Mark[];
  readonly ghosts: readonly EntityFrame[];
}

/** `choices` has the layers that the user has switched on or off. */
export function layersOf(
  shown: Shown | undefined,
  unchanged: Shown | undefined,
  choices: Readonly<Record<string, boolean>>,
): Layer[] {
  const layer = (name: string, tone: Tone, parts: Partial<Layer>): Layer => ({
    name,
    tone,
    marks: [],
    ghosts: [],
    ...parts,
    isOn: choices[name] ?? parts.isOn ?? true,
  });
  const reading = shown?.reading;
  if (!reading) return [];
  const { senses, route, path, ghosts, lead } = reading;
  const leadMarks: Mark[] = lead === null ? [] : [{ type: "label", tone: "warning", at: lead, text: "lead" }];
  return [
    // Several senses at once would hide the floor, so only the first is on at the start.
    ...senses.map(({ name, nodes }, index) =>
      index === 0
        ? layer(name, "danger", {
            marks: [{ type: "cone", tone: "danger", nodes }],
            isOn: name !== "omniscient",
          })
        : layer(name, "warning", { marks: [{ type: "area", tone: "warning", nodes }], isOn: false }),
    ),
    ...(route
      ? [layer("route", "info", { marks: routeMarks(route, [lead, ...shown.entities.map(({ at }) => at)]) })]
      : []),
    layer("path", "plan", { marks: path.length > 1 ? [{ type: "path", tone: "plan", nodes: path }] : [] }),
    layer("memory", "warning", { ghosts, marks: leadMarks }),
    ...(unchanged && unchanged.floor?.number === shown.floor?.number
      ? [layer("unchanged", "info", displaced(shown, unchanged))]
      : []),
  ];
}

export function entitiesOf({ entities }: Shown, layers: readonly Layer[]): EntityFrame[] {
  const ghosts = layers.flatMap(({ isOn, ghosts }) => (isOn ? ghosts : []));
  return [...entities.map((entity) => ({ ...entity, marks: [] })), ...ghosts];
}

/** A waypoint goes without its number while something else is to be seen there. */
function routeMarks(
  { nodes, waypoints }: NonNullable<ActorState["route"]>,
  taken: readonly (number | null)[],
): Mark[] {
  const numbers = waypoints.flatMap((at, index): Mark[] =>
    taken.includes(at) ? [] : [{ type: "label", tone: "info", at, text: `${index}` }],
  );
  return nodes.length > 1 ? [{ type: "path", tone: "info", nodes }, ...numbers] : numbers;
}

/** Those who would stand elsewhere without the tweaks. */
function displaced(shown: Shown, unchanged: Shown): Pick<Layer, "ghosts" | "marks"> {
  const places = new Map(shown.entities.map(({ id, at }) => [id, at]));
  const moved = unchanged.entities.filter(({ id, at, holder }) => holder === null && places.get(id) !== at);
  return {
    ghosts: moved.map((entity) => ({
      ...entity,
      id: `${entity.id} unchanged`,
      remembered: true,
      emote: null,
      marks: [],
    })),
    marks: moved.map(({ at }) => ({ type: "label", tone: "info", at, text: "unchanged" })),
  };
}
