/** The stock rules for the names of pictures and sounds. */
import type { ImportRule } from "../../engine/definition/import-rule.ts";
import type { Kind } from "../../engine/definition/kind.ts";
import { matchName } from "../problems/spelling.ts";
import type { ReadOptions } from "../read-options.ts";

/** Art this small is meant to show its pixels. */
const LARGEST_PIXEL_ART = 64;

export function assetRules(options: ReadOptions): ImportRule[] {
  return [roles(options), smoothing];
}

/** A picture is the sprite of the kind, or the icon of the command, that it is named after. Any other icon goes by its own name, for choices and cards. */
function roles({ kinds, commands }: ReadOptions): ImportRule {
  return {
    asset({ name, tags, medium }) {
      if (medium === "sound") return { role: "sound", subject: name };
      const kind = kinds?.get(matchName(name, kinds.keys()) ?? "");
      const command = matchName(name, commands?.keys() ?? []);
      const isIcon = tags.includes("icon") || tags.includes("icons");
      if (isIcon) return { role: "icon", subject: command ?? name };
      if (!kind) return command === undefined ? undefined : { role: "icon", subject: command };
      const when = tags.map((tag) => matchName(tag, statesOf(kind))).findLast(Boolean);
      return {
        role: "sprite",
        subject: when ? `${kind.name}.${when}` : kind.name,
        turns: tags.includes("turns"),
      };
    },
  };
}

/** What a kind can have a sprite for, besides its plain one. */
export function statesOf({ fields, lookWhen }: Kind): string[] {
  return [...fields.keys(), ...Object.keys(lookWhen)];
}

const smoothing: ImportRule = {
  asset({ tags, medium, size }) {
    if (tags.includes("pixel") || tags.includes("smooth")) return { smooth: tags.includes("smooth") };
    return { smooth: medium === "vector" || size > LARGEST_PIXEL_ART };
  },
};
