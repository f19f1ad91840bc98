/** Tiled's files, in the shape of its JSON format. Its XML is brought to that shape, so that all else is written once. */
import { z } from "zod";
import type { Json } from "../../../../../shared/json.ts";
import type { Rgb } from "../../../../../shared/protocol/tiling.ts";
import { normalizeName, type Properties } from "../../../engine/definition/import-rule.ts";
import { SAVE_AGAIN } from "../../io/xml.ts";
import { LevelError, quoted } from "../../problems/level-error.ts";

/** Further than any map reaches, and near enough for sums to stay exact. */
const FARTHEST = 1e9;
const DEEPEST_PROPERTY = 16;

const numeric = z.union([z.number(), z.string().trim().min(1).transform(Number)]);
const number = numeric.pipe(z.number().min(-FARTHEST).max(FARTHEST));
const whole = number.pipe(z.int());
const count = number.pipe(z.int().min(0));
const positive = number.pipe(z.int().min(1));
const gid = numeric.pipe(z.int().min(0).max(0xffff_ffff));
const flag = z.union([z.boolean(), z.literal([0, 1]).transform(Boolean), z.stringbool()]);
const text = z.union([z.string(), z.number().transform(String)]);
const word = <const Word extends string>(...words: Word[]) =>
  z.string().transform(normalizeName).pipe(z.enum(words));
/** Its items are parsed as they are reached, so that a limit stops the work. */
const list = z.custom<unknown[]>(Array.isArray, "Expected a list");
const point = z.object({ x: number.default(0), y: number.default(0) });
/** What only bears on the look never makes a map unreadable. */
const look = <T>(schema: z.ZodType<T>, usual: T) => schema.catch(usual);
const colour = look<Colour | undefined>(
  z
    .string()
    .regex(/^#?([\da-f]{2}){3,4}$/i)
    .transform(colourOf),
  undefined,
);

const json = z.custom<Json>((value) => isShallow(value, DEEPEST_PROPERTY), "Nested too deeply");
const property = z
  .object({
    name: text,
    type: z.string().default("string"),
    value: json.default(""),
    /** The class or enum of its value. A project's file spells it with a capital. */
    propertytype: text.optional().catch(undefined),
    propertyType: text.optional().catch(undefined),
  })
  .transform(({ name, type, value, propertytype, propertyType }): Property => {
    return { name, type, value: withoutTypes(value), class: propertytype ?? propertyType };
  });
/** Before version 1.2, they were an object. */
const properties = z.preprocess(
  (given) =>
    given instanceof Object && !Array.isArray(given)
      ? Object.entries(given).map(([name, value]) => ({ name, value }))
      : given,
  z
    .array(property)
    .nullish()
    .transform((all) => all ?? []),
);

const picture = {
  image: z.string().optional(),
  imagewidth: count.optional(),
  imageheight: count.optional(),
  transparentcolor: colour,
};
/** Version 1.9 called it `class`, and all others `type`. */
const classed = { class: text.optional(), type: text.optional(), properties };

const chunk = z.object({
  x: whole,
  y: whole,
  width: count,
  height: count,
  data: z.union([z.string(), list]),
});

export const mapSchema = z.object({
  orientation: word("orthogonal", "isometric", "staggered", "hexagonal").default("orthogonal"),
  width: count,
  height: count,
  tilewidth: positive,
  tileheight: positive,
  infinite: flag.default(false),
  staggeraxis: word("x", "y").default("y"),
  staggerindex: word("odd", "even").default("odd"),
  hexsidelength: count.default(0),
  renderorder: look(z.string(), "right-down"),
  backgroundcolor: colour,
  tilesets: list.default([]),
  layers: list,
});

export const layerSchema = z.object({
  ...classed,
  name: text.default(""),
  visible: flag.default(true),
  opacity: number.default(1),
  offsetx: number.default(0),
  offsety: number.default(0),
  /** Where an image layer was, before layers had offsets. */
  x: look(number, 0),
  y: look(number, 0),
  image: look(picture.image, undefined),
  transparentcolor: colour,
  tintcolor: colour,
  repeatx: look(flag, false),
  repeaty: look(flag, false),
  parallaxx: look(number, 1),
  parallaxy: look(number, 1),
  draworder: look(z.string(), "topdown"),
  mode: look(z.string(), "normal"),
  width: count.optional(),
  height: count.optional(),
  encoding: z.string().transform(normalizeName).default("csv"),
  compression: z.string().transform(normalizeName).default(""),
  data: chunk.shape.data.optional(),
  chunks: z.array(chunk).optional(),
  objects: list.default([]),
  layers: list.default([]),
});

/** Nothing has a default here, since a template fills in what is missing. */
export const objectSchema = z.object({
  ...classed,
  id: count.optional(),
  name: text.optional(),
  template: z.string().optional(),
  x: number.optional(),
  y: number.optional(),
  width: number.optional(),
  height: number.optional(),
  rotation: number.optional(),
  gid: gid.optional(),
  visible: flag.catch(true).optional(),
  opacity: number.catch(1).optional(),
  point: flag.optional(),
  ellipse: flag.optional(),
  capsule: flag.catch(false).optional(),
  text: z.unknown().optional(),
  polygon: z.array(point).optional(),
  polyline: z.array(point).optional(),
});

export const referenceSchema = z.object({ firstgid: positive.default(1), source: z.string().optional() });

export const templateSchema = z.object({ tileset: referenceSchema.optional(), object: objectSchema });

const tile = z.object({
  ...classed,
  ...picture,
  id: count,
  x: count.default(0),
  y: count.default(0),
  width: count.optional(),
  height: count.optional(),
  /** The shapes from the tile collision editor. */
  objectgroup: z.object({ objects: list }).catch({ objects: [] }),
  animation: look(z.array(z.object({ tileid: count, duration: count })), []),
});

export const tilesetSchema = z.preprocess(
  withTilesListed,
  z.object({
    ...picture,
    ...classed,
    name: text.default(""),
    tilewidth: count.default(0),
    tileheight: count.default(0),
    tilecount: count.optional(),
    margin: count.default(0),
    spacing: count.default(0),
    tileoffset: point.default({ x: 0, y: 0 }),
    objectalignment: z.string().default("unspecified"),
    tilerendersize: z.string().default("tile"),
    fillmode: look(z.string(), "stretch"),
    tiles: z.array(tile).default([]),
  }),
);

/** A custom type. An enum has no members, and a class from before version 1.9 may be used for anything. */
const customType = z.object({ name: text, members: properties, useAs: z.array(z.string()).optional() });

export const projectSchema = z.object({
  folders: z.array(z.string()).default([]),
  propertyTypes: z.array(customType).default([]),
  objectTypesFile: z.string().default(""),
});

export const objectTypesSchema = z.array(z.object({ name: text, properties }));

export type MapDocument = z.infer<typeof mapSchema>;
export type LayerDocument = z.infer<typeof layerSchema>;
export type ObjectDocument = z.infer<typeof objectSchema>;
export type TilesetDocument = z.infer<typeof tilesetSchema>;

export interface Property {
  readonly name: string;
  readonly type: string;
  readonly value: Json;
  readonly class?: string | undefined;
}

/** The channels are from 0 to 255, and the opacity from 0 to 1. */
export interface Colour {
  readonly channels: Rgb;
  readonly opacity: number;
}

export function parsed<T>(schema: z.ZodType<T>, document: unknown, what: string): T {
  const result = schema.safeParse(document, { reportInput: true });
  if (result.success) return result.data;
  const { path = [], input } = result.error.issues[0] ?? {};
  const name = quoted(path.join("."));
  const value = input instanceof Object || Number.isNaN(input) ? "that value" : quoted(input);
  const fault = input === undefined ? `has no ${name}` : `cannot have ${value} as its ${name}`;
  throw new LevelError(
    "bad-format",
    `The ${what} ${path.length > 0 ? fault : "is not one of Tiled's"}.`,
    SAVE_AGAIN,
  );
}

/** Later ones override earlier ones of the same name. */
export function propertiesOf(list: readonly Property[]): Properties {
  return Object.fromEntries(list.map(({ name, value }) => [normalizeName(name), value]));
}

export function classOf(thing: {
  readonly class?: string | undefined;
  readonly type?: string | undefined;
}): string {
  return (thing.class?.trim() || thing.type?.trim()) ?? "";
}

/** From RRGGBB or AARRGGBB. */
function colourOf(written: string): Colour {
  const [alpha = 0, red = 0, green = 0, blue = 0] = Buffer.from(
    written.replace("#", "").padStart(8, "f"),
    "hex",
  );
  return { channels: [red, green, blue], opacity: alpha / 255 };
}

/** Each item of a list comes with its type, as a property does. Only the values are of use. */
function withoutTypes(value: Json): Json {
  if (value === null || typeof value !== "object") return value;
  if (!Array.isArray(value))
    return Object.fromEntries(Object.entries(value).map(([name, member]) => [name, withoutTypes(member)]));
  return value.map((item) => withoutTypes(item instanceof Object && "value" in item ? item.value : item));
}

function isShallow(value: unknown, depth: number): boolean {
  if (!(value instanceof Object)) return typeof value !== "number" || Number.isFinite(value);
  return depth > 0 && Object.values(value).every((item) => isShallow(item, depth - 1));
}

/** Before version 1.2, a JSON tileset kept its tiles and their properties in two objects, by id. */
function withTilesListed(tileset: unknown): unknown {
  const byId = z.record(z.string(), z.looseObject({})).default({});
  const old = z.looseObject({ tiles: byId, tileproperties: byId }).safeParse(tileset).data;
  if (!old) return tileset;
  const ids = Object.keys({ ...old.tiles, ...old.tileproperties });
  return { ...old, tiles: ids.map((id) => ({ ...old.tiles[id], id, properties: old.tileproperties[id] })) };
}
