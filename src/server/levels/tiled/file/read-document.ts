/** Tells what a file is, and parses its XML or JSON. A sound file of another sort is named, not called damaged. */
import { z } from "zod";
import { normalizeName } from "../../../engine/definition/import-rule.ts";
import { SAVE_AGAIN } from "../../io/xml.ts";
import { LevelError, quoted } from "../../problems/level-error.ts";
import { jsonOf } from "./tmx.ts";

interface OtherFile {
  readonly is: (document: Record<string, unknown>) => boolean;
  readonly fault: string;
  readonly remedy: string;
}

/** What people give in place of a map. */
const NOT_MAPS: readonly OtherFile[] = [
  {
    is: (document) => ["__header__", "jsonVersion", "layerInstances"].some((key) => key in document),
    fault: "This is an LDtk file, and those are not read.",
    remedy: 'Turn on "Export as Tiled TMX" in its project settings, save, and give one of the .tmx files.',
  },
  {
    is: (document) => "ogmoVersion" in document,
    fault: "This is an Ogmo Editor file, and those are not read.",
    remedy: "Give a Tiled map, an ASCII level or a Moving AI map.",
  },
  {
    is: (document) => !("layers" in document) && ("folders" in document || "propertyTypes" in document),
    fault: "This is a Tiled project, not a map.",
    remedy: "Give one of its maps (.tmx or .tmj), or their folder. The project is then found by itself.",
  },
  {
    is: (document) => !("layers" in document) && ("activeFile" in document || "openFiles" in document),
    fault: "This is a Tiled session, not a map.",
    remedy: "Give one of the project's maps (.tmx or .tmj), or their folder.",
  },
  {
    is: (document) =>
      document.type === "world" ||
      (!("layers" in document) && ("maps" in document || "patterns" in document)),
    fault: "This is a Tiled world, not a map.",
    remedy: "Give one of its maps (.tmx or .tmj), or their folder.",
  },
  {
    is: (document) => document.orientation === "oblique",
    fault: "The map has Tiled's oblique orientation, which is not read.",
    remedy: "Set its orientation to Orthogonal under Map > Map Properties. Its cells stay as they are.",
  },
];

export function isTiled(content: string): boolean {
  return /^\s*(<[?!a-z]|\{\s*("|\}|$))/.test(content);
}

/** The content of a map's, a tileset's or a template's file. */
export function documentIn(content: string, sort: "map" | "tileset" | "template"): unknown {
  const document = readDocument(content, sort);
  const fields = z.record(z.string(), z.unknown()).catch({}).parse(document);
  const other = sort === "map" && NOT_MAPS.find(({ is }) => is(fields));
  if (other) throw new LevelError("unknown-format", other.fault, other.remedy);
  const { type = sort } = fields;
  if (typeof type === "string" && normalizeName(type) === sort) return document;
  throw new LevelError(
    "unknown-format",
    `This is not a Tiled ${sort}, but a ${quoted(type)}.`,
    "Check its path.",
  );
}

/** Any of Tiled's files, in the shape of its JSON. */
export function readDocument(content: string, sort: string): unknown {
  if (/^\s*[^\s<{[]/.test(content)) {
    const fault = `This is not a Tiled ${sort}: it is neither XML nor JSON.`;
    throw new LevelError("unknown-format", fault, SAVE_AGAIN);
  }
  return content.trimStart().startsWith("<") ? jsonOf(content) : readJson(content);
}

function readJson(content: string): unknown {
  try {
    return JSON.parse(content);
  } catch (error) {
    const message = error instanceof Error ? error.message : "";
    const position = Number(/position (\d+)/.exec(message)?.[1]);
    if (message.includes("end of JSON") || position >= content.trimEnd().length) {
      throw new LevelError("cut-off", "The file is cut off before its end.", SAVE_AGAIN);
    }
    const line = Number.isNaN(position) ? undefined : content.slice(0, position).split("\n").length;
    throw new LevelError("bad-json", "The JSON is malformed.", SAVE_AGAIN, { line });
  }
}
