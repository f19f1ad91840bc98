/** The conventions that hold unless a game says otherwise. docs/levels.md lists them. */
import {
  type GroundSettings,
  type ImportRule,
  type Named,
  wallsIn,
} from "../engine/definition/import-rule.ts";
import { assetRules } from "./art/asset-rules.ts";
import { matchName } from "./problems/spelling.ts";
import { truthOf } from "./properties.ts";
import type { ReadOptions } from "./read-options.ts";

const WALL_LAYER = /collision|collide|wall|obstacle|block/;
export const WALL_PROPERTIES = ["collides", "collision", "solid", "wall", "blocked"];

/** The classes that mean the same in every game. */
export const STOCK_CLASSES = ["route", "stop", "zone", "wall", "waypoint", "link", "note"] as const;

export function rulesFor(options: ReadOptions): ImportRule[] {
  const { importRules = [], walls } = options;
  const stock = [ground, classes(options), ...assetRules(options)];
  return [...stock, ...importRules, ...(walls === undefined ? [] : [wallsIn(walls)])];
}

/** The settings of all the rules, merged. A later rule wins. */
export function mergedSettings<Settings extends object>(
  rules: readonly ImportRule[],
  ask: (rule: ImportRule) => Settings | undefined,
): Partial<Settings> {
  const settings: Partial<Settings> = {};
  for (const said of rules.map(ask)) {
    for (const name in said) settings[name] = said[name] ?? settings[name];
  }
  return settings;
}

const ground: ImportRule = {
  layer: (layer) => ({
    ...groundOf(layer),
    wall: WALL_LAYER.test(layer.name) || isMarkedWall(layer),
    ignored: [layer.name, ...layer.groups].some((name) => name.startsWith("//")),
  }),
  tile: (tile) => ({ ...groundOf(tile), wall: isMarkedWall(tile) }),
};

function groundOf({ properties: { cost, height, drawn } }: Named): GroundSettings {
  const numberOf = (value: typeof cost): number | undefined => {
    if (value === undefined) return undefined;
    return typeof value === "object" ? Number.NaN : Number(value);
  };
  return { cost: numberOf(cost), height: numberOf(height), drawn: truthOf(drawn) };
}

function isMarkedWall({ properties }: Named): boolean {
  return WALL_PROPERTIES.some((name) => truthOf(properties[name]));
}

/** An object with no class takes one from its name, such as "Guard 2", or from its layer's, such as "Guards". */
function classes({ kinds }: ReadOptions): ImportRule {
  const kindNames = [...(kinds?.keys() ?? [])];
  const named = (name: string, known: readonly string[]): string | undefined => {
    const bare = name.replace(/(?<!\d)\d+$/, "");
    return matchName(bare, known) ?? matchName(bare.replace(/s$/, ""), known);
  };
  return {
    object({ name, class: own, layer, shape }) {
      if (own !== "") return undefined;
      if (shape === "text") return { class: "note" };
      // A line called "guard" is more likely his route than he.
      const known = shape === "polyline" || shape === "polygon" ? [] : kindNames;
      const ofLayer = [layer.class, layer.name].map((word) =>
        named(word, [...known, "route", "zone", "waypoint", "note"]),
      );
      return { class: named(name, known) ?? ofLayer.find(Boolean) };
    },
  };
}
