/** A map with its groups flattened, its tiles decoded and its templates filled in. Nothing has a meaning yet. */

import type { Rgb } from "../../../../../shared/protocol/tiling.ts";
import type { Point } from "../../../../../shared/space/index.ts";
import { type ImportRule, type Named, normalizeName } from "../../../engine/definition/import-rule.ts";
import { type Budget, checkLimit, checkSize } from "../../problems/limits.ts";
import type { Problems } from "../../problems/problems.ts";
import { type ExplainedSettings, mergedSettings } from "../../stock-rules.ts";
import {
  classOf,
  type LayerDocument,
  layerSchema,
  type MapDocument,
  mapSchema,
  objectSchema,
  parsed,
} from "./documents.ts";
import { Project } from "./project.ts";
import { documentIn } from "./read-document.ts";
import { idsIn } from "./tile-data.ts";
import { ResourceLoader, Tilesets, type WholeObject } from "./tilesets.ts";

/** A rectangle of tile ids, row after row. A finite map has one in each layer. */
export interface Chunk extends Point {
  readonly width: number;
  readonly ids: Uint32Array;
}

/** What groups hand down to their layers. */
interface Inherited {
  readonly groups: readonly string[];
  readonly visible: boolean;
  readonly opacity: number;
  /** What its colours are multiplied by. */
  readonly tint: Rgb;
  readonly hasParallax: boolean;
  /** In pixels on the screen. */
  readonly offset: Point;
  readonly properties: Named["properties"];
}

export interface Layer extends Inherited, Named {
  /** Its name as it was written. */
  readonly title: string;
  readonly settings: ExplainedSettings;
  /** Its own part of the file, for what only bears on its look. */
  readonly document: Omit<LayerDocument, "data" | "chunks" | "objects" | "layers">;
  readonly chunks: readonly Chunk[];
  readonly objects: readonly WholeObject[];
}

export interface TiledMap extends Omit<MapDocument, "layers" | "tilesets"> {
  readonly file: string;
  readonly project: Project;
  readonly tilesets: Tilesets;
  /** The lowest first. */
  readonly layers: readonly Layer[];
}

interface Context {
  readonly rules: readonly ImportRule[];
  readonly budget: Budget;
  readonly problems: Problems;
}

const TOP: Inherited = {
  groups: [],
  visible: true,
  opacity: 1,
  tint: [255, 255, 255],
  hasParallax: false,
  offset: { x: 0, y: 0 },
  properties: {},
};

/** A part that cannot be read is reported and left out. */
export function loadMap(content: string, file: string, { rules, budget, problems }: Context): TiledMap {
  const map = parsed(mapSchema, documentIn(content, "map"), "map");
  if (!map.infinite) checkSize(map.width, map.height);
  checkLimit("tilesets", map.tilesets.length);
  const project = Project.of(file, problems);
  const loader = new ResourceLoader(budget);
  const tilesets = new Tilesets(
    map.tilesets.flatMap((entry) => problems.attempt(() => loader.tileset(entry, file)) ?? []),
  );

  const objectsOf = ({ objects }: LayerDocument, here: Problems): WholeObject[] => {
    budget.spend("objects", objects.length);
    return objects.flatMap((entry) => {
      const own = here.attempt(() => parsed(objectSchema, entry, "object"));
      const whole =
        own && here.at({ object: `object (id ${own.id})` }).attempt(() => loader.object(own, tilesets, file));
      return whole ?? [];
    });
  };

  const flattened = (entries: readonly unknown[], parent: Inherited): Layer[] => {
    budget.spend("layers", entries.length);
    checkLimit("groups within groups", parent.groups.length);
    return entries.flatMap((entry) => {
      const layer = problems.attempt(() => parsed(layerSchema, entry, "layer"));
      if (!layer) return [];
      const name = normalizeName(layer.name);
      const layerClass = classOf({ class: layer.class });
      const own = within(parent, layer, project.withDefaults("layer", layerClass, layer.properties));
      budget.spend(
        "corners and properties in all its objects",
        Object.keys(own.properties).length * (1 + layer.objects.length),
      );
      if (layer.type === "group") return flattened(layer.layers, { ...own, groups: [...own.groups, name] });

      const named = { ...own, name, title: layer.name, class: normalizeName(layerClass) };
      const settings = mergedSettings(rules, (rule) => rule.layer?.(named));
      if (settings.ignored) return [];
      const here = problems.at({ layer: layer.name });
      const chunks = here.attempt(() => chunksOf(layer, map, budget)) ?? [];
      return [
        { ...named, settings, document: withoutContents(layer), chunks, objects: objectsOf(layer, here) },
      ];
    });
  };
  return { ...map, file, project, tilesets, layers: flattened(map.layers, TOP) };
}

/** Whether its ground is seen at an angle, and not from above. */
export function isSlanted({ orientation }: TiledMap): boolean {
  return orientation === "isometric" || orientation === "staggered";
}

function within(parent: Inherited, layer: LayerDocument, properties: Named["properties"]): Inherited {
  const { channels, opacity } = layer.tintcolor ?? { channels: TOP.tint, opacity: 1 };
  const tinted = (channel: 0 | 1 | 2): number => Math.round((parent.tint[channel] * channels[channel]) / 255);
  return {
    groups: parent.groups,
    visible: parent.visible && layer.visible,
    opacity: parent.opacity * opacity * Math.min(1, Math.max(0, layer.opacity)),
    tint: [tinted(0), tinted(1), tinted(2)],
    hasParallax: parent.hasParallax || layer.parallaxx !== 1 || layer.parallaxy !== 1,
    offset: { x: parent.offset.x + layer.offsetx, y: parent.offset.y + layer.offsety },
    properties: { ...parent.properties, ...properties },
  };
}

/** The tiles as they were written can be larger than all the rest of a map, so they are not kept. */
function withoutContents({ data, chunks, objects, layers, ...rest }: LayerDocument): Layer["document"] {
  return rest;
}

function chunksOf(layer: LayerDocument, map: MapDocument, budget: Budget): Chunk[] {
  const { type, width = map.width, height = map.height, data = [] } = layer;
  // An infinite map's layer with nothing painted on it has no chunks.
  const isBlank = map.infinite && (typeof data === "string" ? data.trim() : data).length === 0;
  if (type === "objectgroup" || type === "imagelayer" || (isBlank && !layer.chunks)) return [];
  return (layer.chunks ?? [{ x: 0, y: 0, width, height, data }]).map((chunk) => {
    checkSize(chunk.width, chunk.height);
    const cells = chunk.width * chunk.height;
    budget.spend("cells in all its layers", cells);
    return { x: chunk.x, y: chunk.y, width: chunk.width, ids: idsIn(chunk.data, cells, layer) };
  });
}
