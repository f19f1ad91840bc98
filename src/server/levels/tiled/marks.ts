/** Decides what each object of a map is: one of the game's kinds, a route, a zone, or nothing that matters. */
import { type ImportRule, type Properties, tidy } from "../../engine/import-rule.ts";
import type { Kind } from "../../engine/kind.ts";
import { type Cell, type Place, quoted } from "../level-error.ts";
import { keyOf, nearest, spelt, unknown } from "../names.ts";
import type { Problem, Problems } from "../problems.ts";
import type { Purpose } from "../reading.ts";
import { STOCK_CLASSES, settled } from "../stock-rules.ts";
import { type Property, propertiesOf } from "./documents.ts";
import { FLIPS, type WholeObject } from "./library.ts";
import type { Projection } from "./projection.ts";
import { type Figure, figureOf } from "./shapes.ts";
import type { Layer, TiledMap } from "./tiled-map.ts";

type Role = (typeof STOCK_CLASSES)[number] | "entity";

export interface Mark extends Figure {
  readonly role: Role;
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
  readonly place: Place;
  readonly problems: Problems;
}

export interface Marks {
  readonly all: readonly Mark[];
  /** How bad a stray name is. A map that places none of the game's kinds was drawn for some other game. */
  readonly strictness: Problem["severity"];
}

type Unsorted = Omit<Mark, "role" | "kind"> & { readonly layer: Layer };

interface Means {
  readonly purpose: Purpose;
  readonly rules: readonly ImportRule[];
  readonly projection: Projection;
  readonly problems: Problems;
}

export function marksOf(map: TiledMap, means: Means): Marks {
  const { kinds } = means.purpose;
  const known = [...(kinds?.keys() ?? []), ...STOCK_CLASSES];
  const objects = map.layers.flatMap((layer) =>
    layer.objects.map((object) => markOf(object, layer, map, means)),
  );
  const kindOf = (object: Unsorted): Kind | undefined => kinds?.get(spelt(object.class, kinds.keys()) ?? "");
  const strictness = objects.some(kindOf) ? "error" : "warning";
  const routes = objects.map(({ own, inherited }) => own.route ?? inherited.route);
  const walked = new Set(
    routes.flatMap((route) => (route && typeof route !== "object" ? keyOf(`${route}`) : [])),
  );
  const linked = linkedPoints(objects.filter((object) => object.class === "" && object.shape === "point"));

  const roleOf = (object: Unsorted): Role => {
    const { shape, layer, problems } = object;
    const stock = spelt(object.class, STOCK_CLASSES);
    if (stock) return stock;
    if (object.class !== "" && kinds) {
      const isSlip = nearest(object.class, [...kinds.keys()])?.isSlip;
      problems.add(isSlip ? "error" : strictness, unknown("class", object.class, known).details);
      return "note";
    }
    if (layer.settings.wall && object.class === "" && shape !== "point") return "wall";
    if (shape === "polyline") return "route";
    if (shape === "polygon")
      return walked.has(keyOf(object.name)) || walked.has(object.reference) ? "route" : "zone";
    if (object.class !== "") return "entity";
    if (shape === "rectangle" || shape === "ellipse") return "zone";
    if (linked.has(object.reference)) return "waypoint";
    if (strictness === "error")
      problems.warn("no-class", "It has no class, so it is left out.", 'Give it one, or "note".');
    return "note";
  };
  const all = objects.map((object): Mark => {
    const kind = kindOf(object);
    return { ...object, kind, role: kind ? "entity" : roleOf(object) };
  });
  return { all, strictness };
}

function markOf(
  object: WholeObject,
  layer: Layer,
  map: TiledMap,
  { rules, projection, problems }: Means,
): Unsorted {
  const figure = figureOf(object, layer.offset, map, projection);
  const name = (object.name ?? "").normalize().trim();
  const own = propertiesOf(object.properties.flatMap(withReference));
  const inherited = {
    ...layer.properties,
    ...propertiesOf(object.tile?.own?.properties ?? []),
    ...turnOf(object, figure),
  };
  const facts = {
    name: tidy(name),
    class: tidy(object.class ?? ""),
    shape: figure.shape,
    layer,
    properties: { ...inherited, ...own },
  };
  const { class: given = object.class ?? "", properties = {} } = settled(rules, (rule) =>
    rule.object?.(facts),
  );

  const cell = projection.cellAt(figure.spot);
  const title = [
    /^[\w -]{1,40}$/.test(given) ? given : "object",
    name && quoted(name),
    object.id !== undefined && `(id ${object.id})`,
  ];
  const place = { layer: layer.title, object: title.filter(Boolean).join(" "), cell };
  return {
    ...figure,
    class: given,
    name,
    reference: `#${object.id}`,
    cell,
    own,
    inherited: { ...inherited, ...properties },
    targets: object.properties.filter(isReference).map(({ value }) => `#${value}`),
    layer,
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

/** A picture faces east until it is turned or mirrored. */
function turnOf({ rotation = 0, gid = 0 }: WholeObject, { shape }: Figure): Properties {
  const degrees = rotation + (gid & FLIPS.across ? 180 : 0);
  return degrees === 0 || shape === "polyline" || shape === "polygon" ? {} : { facing: degrees };
}

function linkedPoints(points: readonly Unsorted[]): Set<string> {
  const references = new Set(points.map(({ reference }) => reference));
  return new Set(
    points.flatMap(({ reference, targets }) =>
      targets.filter((target) => references.has(target)).flatMap((target) => [reference, target]),
    ),
  );
}
