/**
 * Layers and tiles may have any class and property, since other tools and a game's own rules read them too. So a name
 * is never an error here. One that is nearly ours is worth a warning, or the typo would go unnoticed.
 */
import type { Properties } from "../../engine/definition/import-rule.ts";
import { quoted } from "../problems/level-error.ts";
import type { Problems } from "../problems/problems.ts";
import { matchName, mistypedAs } from "../problems/spelling.ts";
import { booleanOf, FLOOR, STOP } from "../properties.ts";
import type { ReadOptions } from "../read-options.ts";
import { isWallProperty } from "../wall-names.ts";
import { propertiesOf } from "./file/documents.ts";
import type { TiledMap } from "./file/tiled-map.ts";

/** Typos are sought of the commonest wall words only, or "locking" and "talkable" would be taken for some. */
const SWITCHES = ["collides", "collision", "solid", "wall", "blocked", "drawn"];
const STOCK_PROPERTIES = [...SWITCHES, ...Object.keys({ ...FLOOR, ...STOP }), "route", "side"];

export function checkProperties(map: TiledMap, { kinds, surfaces }: ReadOptions, problems: Problems): void {
  const known = [
    ...STOCK_PROPERTIES,
    ...(surfaces?.size ? ["surface"] : []),
    ...[...(kinds?.values() ?? [])].flatMap(({ fields }) => [...fields.keys()]),
  ];
  // Each is reported once, though a whole tileset may have it.
  const told = new Set<string>();
  const check = (properties: Properties, here: Problems): void => {
    for (const [name, value] of Object.entries(properties)) {
      const isSwitch = name === "drawn" || isWallProperty(name);
      const subject = isSwitch ? `${name} ${quoted(value)}` : name;
      if (told.has(subject)) continue;
      told.add(subject);
      if (isSwitch) here.attempt(() => booleanOf(value, name), "warning");
      // Without a game, "locked" may be a field and no typo of "blocked".
      const meant = isSwitch ? undefined : mistypedAs(name, known);
      if (meant && (kinds || meant !== "blocked"))
        here.warn(
          "unknown-property",
          `The property ${quoted(name)} has no effect.`,
          `Did you mean ${quoted(meant)}?`,
        );
    }
  };
  for (const { title, properties } of map.layers) check(properties, problems.at({ layer: title }));
  for (const tileset of new Set(map.tilesets.all.map((entry) => entry.tileset))) {
    const object = `the tileset ${quoted(tileset.name)}`;
    check(propertiesOf(tileset.properties), problems.at({ object }));
    for (const { id, properties } of tileset.tiles.values())
      check(propertiesOf(properties), problems.at({ object: `tile ${id} of ${object}` }));
  }
}

/** The class of a tile that is painted on a tile layer. */
export function checkPaintedClass(name: string, kinds: ReadOptions["kinds"], problems: Problems): void {
  if (name === "" || matchName(name, kinds?.keys() ?? [])) return;
  const meant = mistypedAs(name, [...(kinds?.keys() ?? [])]);
  if (meant)
    problems.warn("unknown-class", `A ${quoted(name)} is only floor.`, `Did you mean ${quoted(meant)}?`);
  if (name === "stop")
    problems.warn(
      "stray-stop",
      "A painted stop has no effect.",
      "Place it on an object layer, with Insert Tile.",
    );
}
