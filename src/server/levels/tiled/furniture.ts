/** Makes placements, routes and zones of a map's objects. */
import type { Furniture, Placement, Route, Waypoint } from "../../engine/definition/level.ts";
import { LevelError, type Place, quoted } from "../problems/level-error.ts";
import type { Problems } from "../problems/problems.ts";
import { keyOf, unknownName } from "../problems/spelling.ts";
import { booleanOf, STOP, settingsOf, traitsOf, wordOf } from "../properties.ts";
import type { ReadOptions } from "../read-options.ts";
import { floorSettingsOf } from "../surfaces.ts";
import type { FloorPlan } from "./floor-plan.ts";
import type { Projection } from "./geometry/projection.ts";
import { isLine } from "./geometry/shapes.ts";
import type { MapObject, MapObjects } from "./roles.ts";

/** A route's own `wait`, `facing` and `meet` go for all its corners. A stop's go for the corner that it is on. */
const ROUTE = { ...STOP, backAndForth: booleanOf };
const STOP_OF_ROUTE = { ...STOP, route: wordOf };

export class Furnisher {
  readonly places = new Map<Placement | Route, Place>();
  readonly #objects: MapObjects;
  readonly #plan: FloorPlan;
  readonly #projection: Projection;
  readonly #options: ReadOptions;
  readonly #routes = new Map<string, Route>();
  /** Each route's name, by that name's key and by its object's reference. A broken route is here too. */
  readonly #routeNames = new Map<string, string>();
  /** The stops that are on no corner so far, each with the route that it names, and all stops by node and route. */
  readonly #unusedStops = new Map<MapObject, string>();
  readonly #stops = new Map<string, { object: MapObject; settings: Omit<Waypoint, "at"> }>();

  constructor(objects: MapObjects, plan: FloorPlan, projection: Projection, options: ReadOptions) {
    this.#objects = objects;
    this.#plan = plan;
    this.#projection = projection;
    this.#options = options;
  }

  furnish(painted: ReadonlyMap<Placement, Place>, problems: Problems): Furniture {
    for (const object of this.#all("stop")) object.problems.attempt(() => this.#addStop(object));
    for (const object of this.#unique("route"))
      this.#addRoute(object, object.name || `route ${object.reference}`);
    const zones = this.#unique("zone").flatMap((object) => this.#zoneOf(object));
    const placements = [
      ...[...painted].map(([placement, place]) => this.#routed(placement, place, problems.at(place))),
      ...this.#unique("entity").flatMap(
        (object) =>
          object.problems.attempt(() => this.#place(object), object.kind ? "error" : "warning") ?? [],
      ),
    ];
    for (const [stop, route] of this.#unusedStops) stop.problems.add("error", this.#strayStop(route).details);
    return { placements, routes: Object.fromEntries(this.#routes), zones: Object.fromEntries(zones) };
  }

  #all(role: MapObject["role"]): MapObject[] {
    return this.#objects.all.filter((object) => object.role === role);
  }

  /**
   * The same, with a warning about those that share a name. Nothing refers to an entity by name, so that is no error.
   */
  #unique(role: MapObject["role"]): MapObject[] {
    const firsts = new Map<string, MapObject>();
    for (const object of this.#all(role)) {
      const key = keyOf(object.name);
      const first = firsts.get(key);
      if (key === "" || (role === "entity" && key === keyOf(object.class))) continue;
      if (!first) firsts.set(key, object);
      else {
        const fault = `The name ${quoted(object.name)} is also that of ${first.place.object}.`;
        object.problems.add(role === "entity" ? "warning" : this.#objects.strictness, {
          code: "duplicate-name",
          fault,
          remedy: "Rename one of them.",
        });
      }
    }
    return this.#all(role);
  }

  #addStop(object: MapObject): void {
    const { route = "", ...settings } = settingsOf(STOP_OF_ROUTE, object, object.problems);
    const key = `${this.#plan.nodeFor(object.cell)} ${keyOf(route)}`;
    if (this.#stops.has(key)) {
      const remedy = "Give one of them all the properties, and remove the other.";
      throw new LevelError("shared-cell", "Another stop is on the same cell.", remedy);
    }
    this.#stops.set(key, { object, settings });
    this.#unusedStops.set(object, route);
  }

  #strayStop(route: string): LevelError {
    if (route !== "" && !this.#routeNames.has(keyOf(route))) return this.#noRoute(route);
    const fault = `The stop is on no corner of ${route === "" ? "a" : "its"} route.`;
    return new LevelError("stray-stop", fault, "Move it onto one, or add a corner there.");
  }

  /** A polygon, or a line that ends where it began, is a loop. Any other line is walked back and forth. */
  #addRoute(object: MapObject, name: string): void {
    this.#routeNames.set(keyOf(name), name).set(object.reference, name);
    const { strictness } = this.#objects;
    const cells = (object.corners.length > 0 ? object.corners : [object.spot]).map(this.#projection.cellAt);
    const corners = object.problems.attempt(() => cells.map((cell) => this.#plan.nodeFor(cell)), strictness);
    if (!corners) return;
    const nodes = corners.filter((node, index) => node !== corners[index - 1]);
    const isClosed = nodes.length > 1 && nodes[0] === nodes.at(-1);
    const { backAndForth = object.shape === "polyline" && !isClosed, ...everywhere } = settingsOf(
      ROUTE,
      object,
      object.problems,
      strictness,
    );
    const waypoints = (isClosed ? nodes.slice(0, -1) : nodes).map((at) => {
      const stop = [keyOf(name), object.reference, ""]
        .map((route) => this.#stops.get(`${at} ${route}`))
        .find(Boolean);
      if (stop) this.#unusedStops.delete(stop.object);
      return { at, ...everywhere, ...stop?.settings };
    });
    const route = { waypoints, backAndForth };
    this.#routes.set(name, route);
    this.places.set(route, object.place);
  }

  #zoneOf(object: MapObject): [string, number[]][] {
    const { strictness } = this.#objects;
    const nodes = this.#plan.cover(
      object,
      floorSettingsOf(object, this.#options, object.problems, strictness),
    );
    if (nodes.length === 0 && strictness === "error") {
      object.problems.warn(
        "empty-zone",
        "The zone holds the middle of no floor cell.",
        "Move it, or make it larger.",
      );
    }
    return object.name === "" ? [] : [[object.name, nodes]];
  }

  /** One that is drawn as a line stands at its start, and walks it. */
  #place(object: MapObject): Placement {
    const placement = {
      kind: object.kind?.name ?? object.class,
      at: this.#plan.nodeFor(object.cell),
      ...traitsOf(object.kind, object, object.problems),
    };
    if (!isLine(object) || !object.kind?.roams) return this.#routed(placement, object.place, object.problems);
    this.#addRoute({ ...object, own: {}, inherited: {} }, `route ${object.reference}`);
    return this.#routed({ route: object.reference, ...placement }, object.place, object.problems);
  }

  /** With its route under the name that the level has for it. */
  #routed({ route: written, ...rest }: Placement, place: Place, problems: Problems): Placement {
    const route = written === undefined ? undefined : this.#routeNames.get(keyOf(written));
    if (written !== undefined && route === undefined) problems.add("error", this.#noRoute(written).details);
    const placement = route !== undefined && this.#routes.has(route) ? { ...rest, route } : rest;
    this.places.set(placement, place);
    return placement;
  }

  #noRoute(written: string): LevelError {
    if (!written.startsWith("#")) return unknownName("route", written, this.#routes.keys());
    return new LevelError(
      "unknown-route",
      `Its route is object ${written}, which is gone or is no line.`,
      "Point it at a line.",
    );
  }
}
