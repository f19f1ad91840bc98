/**
 * Checks an export's frames, which anyone may have written. What is not named here is dropped, so no address gets through,
 * and every number that the board counts or allocates by has a bound.
 */
import * as z from "zod/mini";
import { array, boolean, literal, nullable, object, optional, partial, record, string } from "zod/mini";
import type { Gear, Look } from "../../../../shared/protocol/game-info.ts";
import { FRAMES_FORMAT, type Frames } from "../../../../shared/protocol/recording.ts";
import { type Change, REVEALED } from "../../../../shared/protocol/replay.ts";
import type { SurfaceLook, TerrainData } from "../../../../shared/space/terrain/data.ts";
import { sharedTerrain } from "../../../../shared/space/terrain/terrain-of.ts";
import { PAPER } from "../../board/palette.ts";

/** As a level's. */
const MOST_NODES = 4_000_000;
const PATCH_NODES = 64;
const FARTHEST = 1e6;

const within = (least: number, most: number): z.ZodMiniNumber => z.number().check(z.gte(least), z.lte(most));
const upTo = (most: number): z.ZodMiniNumberFormat => z.int().check(z.gte(0), z.lte(most));
/** Of a list that later releases may add to. The board draws what it does not know in a plain way, or not at all. */
const named = <Name extends string>(): z.ZodMiniType<Name> =>
  z.custom<Name>((value) => typeof value === "string" && /^[a-z]+$/.test(value) && !(value in {}));

const text = string();
const amount = z.number();
const length = within(-FARTHEST, FARTHEST);
const node = z.int().check(z.gte(-1), z.lte(MOST_NODES));
const nodes = array(node);
const tone = z.enum(["plan", "info", "warning", "danger"]);
/** A page would fetch a colour such as `url(...)`. */
const colour = z.catch(string().check(z.regex(/^#[\da-f]{6}$/i)), PAPER);

const swatch = { name: text, label: text, colour };
const legend = object({
  surfaces: array(object({ ...swatch, pattern: named<SurfaceLook["pattern"]>() })),
  linkKinds: array(object({ ...swatch, line: z.enum(["solid", "dashed", "dotted", "double", "ties"]) })),
});
const grid = {
  width: upTo(MOST_NODES),
  height: upTo(MOST_NODES),
  cells: string().check(z.maxLength(MOST_NODES)),
  weights: optional(array(amount)),
  heights: optional(array(length)),
  surfaces: optional(array(nullable(text))),
  legend: optional(legend),
};
const point = { x: length, y: length };
const terrain = z
  .discriminatedUnion("shape", [
    object({ ...grid, shape: literal("square"), directions: literal([4, 8]) }),
    object({
      ...grid,
      shape: literal("hex"),
      orientation: z.enum(["pointy", "flat"]),
      stagger: z.enum(["odd", "even"]),
    }),
    object({
      shape: literal("waypoints"),
      points: array(
        object({ ...point, z: optional(length), weight: optional(amount), surface: optional(text) }),
      ),
      links: array(
        object({
          from: node,
          to: node,
          oneWay: optional(boolean()),
          cost: optional(amount),
          kind: optional(text),
        }),
      ),
      walls: optional(array(object({ from: object(point), to: object(point) }))),
      legend: optional(legend),
    }),
  ])
  .check(z.refine(isSound));

const mark = z.discriminatedUnion("type", [
  object({ type: literal("path"), tone, nodes }),
  object({ type: literal("area"), tone, nodes }),
  object({ type: literal("cone"), tone, nodes }),
  object({
    type: literal("arc"),
    tone,
    from: node,
    to: node,
    rise: length,
    manner: optional(z.enum(["leap", "blink", "dash", "throw", "shot"])),
  }),
  object({ type: literal("noise"), tone, at: node, range: within(0, FARTHEST), nodes }),
  object({ type: literal("risk"), tone, sense: z.enum(["sight", "hearing"]), nodes }),
  object({ type: literal("label"), tone, at: node, text }),
]);

const entity = z.extend(
  partial(
    object({
      kind: string().check(z.refine((kind) => !(kind in {}))),
      name: text,
      at: node,
      facing: length,
      side: nullable(text),
      seat: nullable(upTo(FARTHEST)),
      holder: nullable(text),
      points: length,
      emote: nullable(text),
      remembered: boolean(),
      fields: record(text, z.any()),
      marks: array(mark),
    }),
  ),
  { id: text },
);

const panelItem = z.discriminatedUnion("type", [
  object({ type: literal("objective"), text, done: boolean(), main: optional(boolean()) }),
  object({
    type: literal("meter"),
    label: text,
    value: amount,
    max: amount,
    about: optional(text),
    tone: optional(tone),
    side: optional(text),
  }),
]);

const icon = optional(text);
const widget = z.discriminatedUnion("type", [
  object({ type: literal("text"), text, tone: optional(tone) }),
  object({ type: literal("counter"), label: text, value: amount, icon, side: optional(text) }),
  object({
    type: literal("cards"),
    label: text,
    cards: array(object({ label: text, help: optional(text), icon, badge: optional(text) })),
  }),
  object({
    type: literal("map"),
    label: text,
    terrain,
    routes: array(object({ label: text, nodes })),
    pins: array(object({ at: node, tone, text })),
    caption: optional(text),
  }),
]);

const notice = object({
  ...{ id: amount, turn: amount, type: text, text, tone },
  ...{ about: nullable(text), at: nullable(node), sides: optional(array(text)) },
});
const cell = object({
  ground: z.enum(["floor", "wall", "void"]),
  surface: optional(text),
  weight: optional(amount),
  height: optional(length),
});
const patchId = upTo(MOST_NODES / PATCH_NODES);
const change = partial(
  object({
    entities: array(entity),
    gone: array(text),
    lit: nodes,
    dimmed: nodes,
    notices: array(notice),
    cues: array(object({ id: amount, by: nullable(text), event: nullable(text), mark })),
    panel: array(panelItem),
    widgets: array(widget),
    floor: object({ number: amount, level: text, terrain }),
    ground: array(
      object({ id: patchId, cells: string().check(z.maxLength(PATCH_NODES)), palette: array(cell) }),
    ),
    unpatched: array(patchId),
  }),
);

const look = object({
  shape: named<Look["shape"]>(),
  colour,
  badge: optional(text),
  gear: optional(array(named<Gear>())),
  meter: optional(object({ field: text, max: length, maxField: optional(text) })),
  wish: optional(named<Look["shape"]>()),
});
const game = object({
  name: text,
  title: text,
  kinds: record(
    text,
    object({
      label: text,
      look,
      lookWhen: record(text, partial(z.extend(look, { colour: string().check(z.maxLength(30)) }))),
      points: length,
      per: optional(z.enum(["match", "side", "seat"])),
    }),
  ),
  effects: optional(record(text, object({ label: text, help: text, icon }))),
  achievements: array(object({ title: text, help: text })),
  realTime: boolean(),
  tickMs: within(0, FARTHEST),
  ground: optional(z.enum(["fixed", "changing", "unexplored"])),
});

const outcome = object({
  winners: array(text),
  text,
  drawn: optional(array(text)),
  texts: optional(record(text, text)),
  stopped: optional(boolean()),
  summary: optional(array(widget)),
});
const tally = object({ statistics: record(text, amount), achievements: array(text) });

const frames = object({
  format: literal(FRAMES_FORMAT),
  game,
  hasPlainLooks: boolean(),
  level: text,
  terrain,
  seats: array(object({ name: text, side: text, tally })).check(z.minLength(1), z.maxLength(1000)),
  outcome: nullable(outcome),
  viewpoints: array(
    object({ name: text, ticks: array(object({ turn: upTo(Number.MAX_SAFE_INTEGER), change })) }),
  ).check(z.refine((all) => all.some(({ name, ticks }) => name === REVEALED && ticks.length > 0))),
});

/** It throws an error that names the first part that is wrong. */
export function parseFrames(value: unknown): Frames {
  const result = frames.safeParse(value);
  if (!result.success) throw damagedAt(result.error.issues[0]?.path ?? []);
  checkNodes(result.data);
  return result.data;
}

function damagedAt(path: readonly PropertyKey[]): Error {
  return new Error(
    `It is damaged, at ${["frames", ...path].join(".").slice(0, 100)}. Export the match again.`,
  );
}

/** Against the largest floor so far, as the tick that enters a floor may still tell of the one before. */
function checkNodes({ terrain: first, viewpoints }: Frames): void {
  for (const [viewpoint, { ticks }] of viewpoints.entries()) {
    let { size } = sharedTerrain(first).graph;
    for (const [tick, { change = {} }] of ticks.entries()) {
      if (change.floor) size = Math.max(size, sharedTerrain(change.floor.terrain).graph.size);
      if (nodesIn(change).some((each) => each >= size))
        throw damagedAt(["viewpoints", viewpoint, "ticks", tick]);
    }
  }
}

function nodesIn({ entities = [], notices = [], cues = [], lit = [], ground = [] }: Change): number[] {
  const marks = [...entities.flatMap((each) => each.marks ?? []), ...cues.map((cue) => cue.mark)];
  return [
    ...lit,
    ...ground.map(({ id }) => id * PATCH_NODES),
    ...[...entities, ...notices].map(({ at }) => at ?? 0),
    ...marks.flatMap((each) => ("at" in each ? each.at : [])),
    ...marks.flatMap((each) => ("nodes" in each ? each.nodes : [])),
    ...marks.flatMap((each) => (each.type === "arc" ? [each.from, each.to] : [])),
  ];
}

function isSound(data: TerrainData): boolean {
  try {
    return sharedTerrain(data).graph.size > 0;
  } catch {
    return false;
  }
}
