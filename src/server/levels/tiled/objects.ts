/** Gathers what each object of a map says of itself, from its template, tile, layer, class and the rules. */
import { normalizeName, type Properties } from "../../engine/definition/import-rule.ts";
import type { Kind } from "../../engine/definition/kind.ts";
import { type Cell, type Place, quoted } from "../problems/level-error.ts";
import type { Problems } from "../problems/problems.ts";
import { matchName } from "../problems/spelling.ts";
import { truthOf } from "../properties.ts";
import { mergedSettings } from "../stock-rules.ts";
import { markInProperties, markInWord, type WallMark } from "../wall-names.ts";
import type { MapContext } from "./context.ts";
import { classOf, type Property } from "./file/documents.ts";
import type { Layer } from "./file/tiled-map.ts";
import type { WholeObject } from "./file/tilesets.ts";
import { facingOf } from "./geometry/flips.ts";
import { type Geometry, geometryOf, isLine, middleOf } from "./geometry/shapes.ts";

export interface Unclassified extends Geometry {
  readonly source: WholeObject;
  readonly layer: Layer;
  /** Its class, and the kind of that name if the game is known. */
  readonly class: string;
  readonly kind: Kind | undefined;
  readonly name: string;
  /** What a property that points at it holds: "#7". */
  readonly reference: string;
  readonly cell: Cell;
  readonly own: Properties;
  readonly inherited: Properties;
  /** The objects that its properties point at. */
  readonly targets: readonly string[];
  /** Whether it says itself that it is a wall, or is none. */
  readonly mark: WallMark | undefined;
  readonly drawn: boolean | undefined;
  readonly place: Place;
  readonly problems: Problems;
}

export function objectsOf(context: MapContext): Unclassified[] {
  const { layers } = context.map;
  return withUniqueIds(
    layers.flatMap((layer) => layer.objects.map((object) => objectOf(object, layer, context))),
  );
}

/** Merged maps can give two objects one id, and the oldest have none. Either matters only if it is pointed at. */
function withUniqueIds(objects: readonly Unclassified[]): Unclassified[] {
  const targets = new Set(objects.flatMap((object) => object.targets));
  const taken = new Set<string>();
  return objects.map((object, index) => {
    const { reference, problems } = object;
    const isTaken = taken.has(reference);
    taken.add(reference);
    if (isTaken && targets.has(reference)) {
      const fault = "Another object has the same id, and a property points at it.";
      problems.error("duplicate-name", fault, "Cut and paste one of them, which gives it a new id.");
    }
    return isTaken ? { ...object, reference: `${reference}/${index}` } : object;
  });
}

function objectOf(
  object: WholeObject,
  layer: Layer,
  { map, extent: { projection }, options: { kinds }, rules, budget, problems }: MapContext,
): Unclassified {
  const figure = geometryOf(object, layer.offset, map, projection);
  const name = (object.name ?? "").normalize().trim();
  const ownClass = object.class || classOf(object.tile?.own ?? {});
  // An instance can clear a link of its template's, so only the last of a name counts.
  const written = [...new Map(object.properties.map((each) => [normalizeName(each.name), each])).values()];
  const { project } = map;
  const own = project.propertiesOf(written.flatMap(withReference));
  const tile = object.tile?.own;
  const defaults = {
    ...project.defaultsOf("tile", classOf(tile ?? {})),
    ...project.defaultsOf("object", ownClass),
  };
  budget.spend("corners and properties in all its objects", Object.keys(defaults).length);
  const inherited = {
    ...defaults,
    ...layer.properties,
    ...project.propertiesOf(tile?.properties ?? []),
    ...(!isLine(figure) && facingOf(object.gid ?? 0, false, object.rotation)),
  };
  const facts = {
    name: normalizeName(name),
    class: normalizeName(ownClass),
    shape: figure.shape,
    layer,
    properties: { ...inherited, ...own },
  };
  const { class: given = ownClass, properties = {} } = mergedSettings(rules, (rule) => rule.object?.(facts));
  // What it says of itself, apart from what its tile and its layer say.
  const stated = { ...(object.class && project.defaultsOf("object", object.class)), ...properties, ...own };

  const kind = kinds?.get(matchName(given, kinds.keys()) ?? "");
  // Only one who can walk a line stands at its start.
  const cell = projection.cellAt(isLine(figure) && kind && !kind.roams ? middleOf(figure) : figure.spot);
  const title = [
    /^[\w -]{1,40}$/.test(given) ? given : "object",
    name && quoted(name),
    object.id !== undefined && `(id ${object.id})`,
  ];
  const place = { layer: layer.title, object: title.filter(Boolean).join(" "), cell };
  return {
    ...figure,
    source: object,
    layer,
    class: given,
    kind,
    name,
    reference: `#${object.id ?? 0}`,
    cell,
    own,
    inherited: { ...inherited, ...properties },
    targets: written.filter(isReference).map(({ value }) => `#${value}`),
    mark: markInProperties(stated) ?? markInWord(object.class ?? "", "class"),
    drawn: truthOf(stated.drawn),
    place,
    problems: problems.at(place),
  };
}

function isReference({ type, value }: Property): boolean {
  return type === "object" && typeof value === "number" && value !== 0;
}

/** One that points at nothing is as good as none. */
function withReference(property: Property): Property[] {
  if (property.type !== "object") return [property];
  return isReference(property) ? [{ ...property, value: `#${property.value}` }] : [];
}
