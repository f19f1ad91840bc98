/** The conventions that hold unless a game says otherwise. docs/tiled.md lists them. */
import {
  type GroundSettings,
  type ImportRule,
  type Named,
  wallsIn,
} from "../engine/definition/import-rule.ts";
import { assetRules } from "./art/asset-rules.ts";
import { matchName, unnumbered } from "./problems/spelling.ts";
import { truthOf } from "./properties.ts";
import type { ReadOptions } from "./read-options.ts";
import { markInGroups, markInPhrase, markInProperties, markInWord } from "./wall-names.ts";

/** With what made it a wall, for `takeback check` to tell: `its name`. */
export interface ExplainedSettings extends GroundSettings {
  readonly reason?: string | undefined;
}

/** The stock rule is told more than a game's: the name as written, whose capitals part "plantsNonBlocking" into words. */
type LayerFacts = Named & { readonly groups: readonly string[]; readonly title?: string };

/** The classes that mean the same in every game. */
export const STOCK_CLASSES = [
  "route",
  "stop",
  "zone",
  "wall",
  "waypoint",
  "link",
  "scenery",
  "note",
] as const;

export function rulesFor(options: ReadOptions): ImportRule[] {
  const { importRules = [], walls } = options;
  const stock = [ground, classes(options), ...assetRules(options)];
  return [
    ...stock,
    ...importRules.map((rule) => explained(rule, "an import rule of the game")),
    ...(walls === undefined ? [] : [explained(wallsIn(walls), "--walls")]),
  ];
}

function explained(rule: ImportRule, reason: string): ImportRule {
  const withReason = (settings: GroundSettings | undefined): ExplainedSettings | undefined =>
    settings?.wall ? { ...settings, reason } : settings;
  return {
    layer: (layer) => withReason(rule.layer?.(layer)),
    tile: (tile) => withReason(rule.tile?.(tile)),
    object: (object) => rule.object?.(object),
    asset: (asset) => rule.asset?.(asset),
  };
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
  layer(layer: LayerFacts): ExplainedSettings {
    const { name, title = name, groups, properties } = layer;
    const ofGroup = markInGroups(groups);
    const ofWords = markInPhrase(title, "name") ?? markInPhrase(layer.class, "class");
    const mark = markInProperties(properties) ?? (ofGroup?.isWall === false ? ofGroup : (ofWords ?? ofGroup));
    return {
      ...groundOf(layer),
      wall: mark?.isWall,
      reason: mark && `its ${mark.by}`,
      ignored: [name, ...groups].some((each) => each.startsWith("//")),
    };
  },
  tile(tile): ExplainedSettings {
    const mark = markInProperties(tile.properties) ?? markInWord(tile.class, "class");
    if (!mark) return groundOf(tile);
    const blocking = mark.isWall ? { wall: true, reason: `its tiles' ${mark.by}` } : {};
    return { ...groundOf(tile), ...blocking, passable: !mark.isWall };
  },
};

function groundOf({ properties: { cost, height, drawn } }: Named): GroundSettings {
  const numberOf = (value: typeof cost): number | undefined => {
    if (value === undefined) return undefined;
    return typeof value === "object" ? Number.NaN : Number(value);
  };
  return { cost: numberOf(cost), height: numberOf(height), drawn: truthOf(drawn) };
}

/** An object with no class takes one from its name, such as "Guard 2", or from its layer's, such as "Guards". */
function classes({ kinds }: ReadOptions): ImportRule {
  const kindNames = [...(kinds?.keys() ?? [])];
  const named = (name: string, known: readonly string[]): string | undefined => {
    const bare = unnumbered(name);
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
