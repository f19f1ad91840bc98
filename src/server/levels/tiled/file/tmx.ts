/** Brings Tiled's XML to the shape of its JSON. Attributes have the same names in both, and stay strings here. */
import { XmlElement, XmlText } from "@rgrove/parse-xml";
import { countOf } from "../../io/text.ts";
import { elementsIn, readXml } from "../../io/xml.ts";
import { checkLimit } from "../../problems/limits.ts";

type Loose = Record<string, unknown>;

interface Typed {
  readonly name?: string;
  readonly type?: string;
  readonly propertytype?: string;
  readonly value: unknown;
}

const LAYER_TYPES = new Map([
  ["layer", "tilelayer"],
  ["objectgroup", "objectgroup"],
  ["imagelayer", "imagelayer"],
  ["group", "group"],
]);

/** A cell in the XML layer format. A tileset's tiles have an id, and never match. */
const CELL = /<tile(?: gid="(\d+)")? ?\/>/g;

export function jsonOf(content: string): Loose {
  // As elements, a large map's cells would take gigabytes. So they become text before they are parsed.
  const text = content.replace(CELL, "0$1,");
  checkLimit("XML tags, besides cells", countOf("<", text));
  const root = readXml(text);
  const type = root.name;
  if (type === "tileset") return { ...tilesetOf(root), type };
  if (type === "objecttypes") return { type, objecttypes: all(root, "objecttype").map(objectTypeOf) };
  if (type === "template") {
    return {
      type,
      tileset: all(root, "tileset").map(tilesetOf)[0],
      object: all(root, "object").map(objectOf)[0],
    };
  }
  return { ...plain(root), type, tilesets: all(root, "tileset").map(tilesetOf), layers: layersIn(root, 0) };
}

function all(parent: XmlElement, name: string): XmlElement[] {
  return elementsIn(parent).filter((child) => child.name === name);
}

function plain(element: XmlElement): Loose {
  return { ...element.attributes, properties: propertiesIn(element, 0) };
}

function propertiesIn(element: XmlElement, depth: number): Typed[] {
  return all(element, "properties")
    .flatMap((list) => all(list, "property"))
    .map((property) => propertyOf(property, depth));
}

/** A property, or an item of a list. */
function propertyOf(element: XmlElement, depth: number): Typed {
  checkLimit("groups within groups", depth);
  const { name, type, propertytype, value } = element.attributes;
  if (type === "list")
    return { name, type, value: all(element, "item").map((item) => propertyOf(item, depth + 1)) };
  // A value of several lines is the element's text.
  if (type !== "class") return { name, type, value: typed(value ?? element.text, type) };
  const members = propertiesIn(element, depth + 1).map((member) => [member.name, member.value]);
  return { name, type, propertytype, value: Object.fromEntries(members) };
}

/** A value that does not fit its type stays a string, and is refused by whatever wants it. */
function typed(value: string, type: string | undefined): unknown {
  if (type === "bool" && /^(true|false)$/.test(value)) return value === "true";
  const isNumber = type === "int" || type === "float" || type === "object";
  return isNumber && Number.isFinite(Number(value)) ? Number(value) : value;
}

function pictureIn(element: XmlElement): Loose {
  const { source, width, height, trans } = all(element, "image")[0]?.attributes ?? {};
  return { image: source, imagewidth: width, imageheight: height, transparentcolor: trans };
}

function tilesetOf(tileset: XmlElement): Loose {
  return {
    ...plain(tileset),
    ...pictureIn(tileset),
    tileoffset: all(tileset, "tileoffset")[0]?.attributes,
    tiles: all(tileset, "tile").map(tileOf),
  };
}

function tileOf(tile: XmlElement): Loose {
  const within = (parent: string, child: string): XmlElement[] =>
    all(tile, parent).flatMap((element) => all(element, child));
  return {
    ...plain(tile),
    ...pictureIn(tile),
    objectgroup: { objects: within("objectgroup", "object").map(objectOf) },
    animation: within("animation", "frame").map(({ attributes }) => attributes),
  };
}

function objectTypeOf(objectType: XmlElement): Loose {
  const properties = all(objectType, "property").map(({ attributes }) => ({
    ...attributes,
    value: typed(attributes.default ?? "", attributes.type),
  }));
  return { ...objectType.attributes, properties };
}

function layersIn(parent: XmlElement, depth: number): Loose[] {
  checkLimit("groups within groups", depth);
  return elementsIn(parent).flatMap((layer) => {
    const type = LAYER_TYPES.get(layer.name);
    if (!type) return [];
    const contents = { objects: all(layer, "object").map(objectOf), layers: layersIn(layer, depth + 1) };
    return [
      { ...plain(layer), ...pictureIn(layer), ...all(layer, "data").map(dataOf)[0], ...contents, type },
    ];
  });
}

function dataOf(data: XmlElement): Loose {
  const { encoding, compression } = data.attributes;
  const tilesIn = (holder: XmlElement): string => holder.children.map(textOf).join("");
  const chunks = all(data, "chunk").map((chunk) => ({ ...chunk.attributes, data: tilesIn(chunk) }));
  return {
    encoding: encoding || "csv",
    compression,
    ...(chunks.length > 0 ? { chunks } : { data: tilesIn(data) }),
  };
}

/** A cell that is written in an unusual way is still an element. */
function textOf(node: XmlElement["children"][number]): string {
  if (node instanceof XmlText) return node.text;
  return node instanceof XmlElement && node.name === "tile" ? `${node.attributes.gid ?? 0},` : "";
}

function objectOf(object: XmlElement): Loose {
  const shapes = elementsIn(object).flatMap(({ name, attributes: { points = "" } }): [string, unknown][] => {
    if (["point", "ellipse", "capsule", "text"].includes(name)) return [[name, true]];
    if (name !== "polygon" && name !== "polyline") return [];
    const pairs = points.split(/\s+/).filter(Boolean);
    return [[name, pairs.map((pair) => pair.split(",")).map(([x, y = ""]) => ({ x, y }))]];
  });
  return { ...plain(object), ...Object.fromEntries(shapes) };
}
