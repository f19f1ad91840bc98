/** The Tiled project that a map belongs to. It holds the defaults of classes, which no map repeats. */
import { existsSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import type { Json } from "../../../../../shared/json.ts";
import { normalizeName, type Properties } from "../../../engine/definition/import-rule.ts";
import { fileNamed, isBelow, namesIn, shown } from "../../io/files.ts";
import { readFile } from "../../io/read-file.ts";
import { LevelError, quoted } from "../../problems/level-error.ts";
import type { Problems } from "../../problems/problems.ts";
import { isWallProperty } from "../../wall-names.ts";
import { objectTypesSchema, type Property, parsed, projectSchema, propertiesOf } from "./documents.ts";
import { readDocument } from "./read-document.ts";

type Use = "object" | "tile" | "tileset" | "layer";

interface CustomClass {
  readonly name: string;
  readonly members: readonly Property[];
  readonly useAs?: readonly string[] | undefined;
}

const DEEPEST_CLASS = 16;

export class Project {
  /** Missing if the map belongs to no project. */
  readonly folder: string | undefined;
  readonly #classes: ReadonlyMap<string, CustomClass>;
  /** The value that a property of each class has until it is set. */
  readonly #values = new Map<string, Record<string, Json>>();

  /** The nearest one above the map among whose folders the map is. One that cannot be read is worth a warning. */
  static of(map: string, problems: Problems): Project {
    for (const folder of existsSync(map) ? foldersAbove(resolve(map)) : []) {
      const [project, rival] = namesIn(folder)
        .filter((name) => /^[^.].*\.tiled-project$/i.test(name))
        .sort()
        .flatMap((name) => problems.attempt(() => readProject(join(folder, name)), "warning") ?? [])
        .filter(({ folders }) => folders.some((each) => isBelow(map, each)));
      if (!project) continue;
      if (rival) {
        const fault = `The map is in two projects. It gets the defaults of ${quoted(shown(project.file))}.`;
        problems.warn(
          "two-projects",
          fault,
          `If ${quoted(shown(rival.file))} is meant, move the other away.`,
        );
      }
      const objectTypes = problems.attempt(() => objectTypesOf(project), "warning") ?? [];
      return new Project(folder, [...objectTypes, ...project.propertyTypes]);
    }
    return new Project(undefined, []);
  }

  private constructor(folder: string | undefined, classes: readonly CustomClass[]) {
    this.folder = folder;
    this.#classes = new Map(classes.map((each) => [normalizeName(each.name), each]));
  }

  /** The properties that a thing of this class has until they are set. */
  defaultsOf(use: Use, className: string): Properties {
    const { members = [], useAs = [use] } = this.#classes.get(normalizeName(className)) ?? {};
    // Tiled gives every member a default. An empty word, a pointer at nothing or an unticked "collides" says nothing.
    const isUnset = ({ name, type, value }: Property): boolean =>
      value === "" || type === "object" || (value === false && isWallProperty(name));
    const defaults = members.filter((member) => !isUnset(member));
    return this.propertiesOf(useAs.includes(use) ? defaults : []);
  }

  /** Properties as they were saved, with their values made whole. */
  propertiesOf(saved: readonly Property[]): Properties {
    return propertiesOf(saved.map((property) => ({ ...property, value: this.#completed(property, 0) })));
  }

  /** A thing's own properties, over the defaults of its class. */
  withDefaults(use: Use, className: string, saved: readonly Property[]): Properties {
    return { ...this.defaultsOf(use, className), ...this.propertiesOf(saved) };
  }

  /** A value of a class is saved with only the members that were set. */
  #completed({ type, value, class: className = "" }: Property, depth: number): Json {
    if (type !== "class" || depth > DEEPEST_CLASS) return value;
    const key = normalizeName(className);
    const defaults =
      this.#values.get(key) ??
      Object.fromEntries(
        (this.#classes.get(key)?.members ?? []).map((each) => [each.name, this.#completed(each, depth + 1)]),
      );
    this.#values.set(key, defaults);
    return merged(defaults, value);
  }
}

interface ProjectFile {
  readonly file: string;
  readonly folders: readonly string[];
  readonly propertyTypes: readonly CustomClass[];
  readonly objectTypesFile: string;
}

function readProject(file: string): ProjectFile {
  const project = readFile(file, (text) => parsed(projectSchema, readDocument(text, "project"), "project"));
  const folders = project.folders.length > 0 ? project.folders : ["."];
  return { ...project, file, folders: folders.flatMap((folder) => fileNamed(folder, file) ?? []) };
}

/** Before version 1.9, the classes of objects and tiles were in a file of their own. */
function objectTypesOf({ file, objectTypesFile }: ProjectFile): CustomClass[] {
  if (objectTypesFile === "") return [];
  const path = fileNamed(objectTypesFile, file);
  if (path === undefined) {
    const fault = `The object types ${quoted(objectTypesFile)} are missing, so their defaults do not count.`;
    throw new LevelError("unreadable", fault, "Put the file there, or correct the path.", {
      file: shown(file),
    });
  }
  return readFile(path, (text) => {
    const document = readDocument(text, "list of object types");
    const listed = document instanceof Object && "objecttypes" in document ? document.objecttypes : document;
    const types = parsed(objectTypesSchema, listed, "list of object types");
    return types.map(({ name, properties }) => ({ name, members: properties, useAs: ["object", "tile"] }));
  });
}

function foldersAbove(path: string): string[] {
  const parent = dirname(path);
  return parent === path ? [] : [parent, ...foldersAbove(parent)];
}

function merged(under: Json | undefined, over: Json): Json {
  if (!isRecord(under) || !isRecord(over)) return over;
  const set = Object.entries(over).map(([name, value]) => [name, merged(under[name], value)]);
  return { ...under, ...Object.fromEntries(set) };
}

function isRecord(value: Json | undefined): value is Record<string, Json> {
  return value instanceof Object && !Array.isArray(value);
}
