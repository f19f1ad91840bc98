/** Loads and caches the tilesets and templates that a map refers to. */
import { bytesOf, fileNamed, shown } from "../../io/files.ts";
import { decode } from "../../io/text.ts";
import { LevelError, quoted } from "../../problems/level-error.ts";
import type { Budget } from "../../problems/limits.ts";
import { ID_MASK } from "../geometry/flips.ts";
import {
  classOf,
  type ObjectDocument,
  parsed,
  referenceSchema,
  type TilesetDocument,
  templateSchema,
  tilesetSchema,
} from "./documents.ts";
import { documentIn } from "./read-document.ts";

const LONGEST_CHAIN = 16;

type TileDocument = TilesetDocument["tiles"][number];

export interface Tileset extends Omit<TilesetDocument, "tiles"> {
  /** What its images' paths start from. */
  readonly file: string;
  /** The tiles that have an entry of their own in the tileset. */
  readonly tiles: ReadonlyMap<number, TileDocument>;
}

export interface TileOfSet {
  readonly tileset: Tileset;
  readonly id: number;
  readonly own: TileDocument | undefined;
}

/** An object with its template's parts filled in. Its tile's are not, since an instance may swap the tile. */
export interface WholeObject extends ObjectDocument {
  readonly tile?: TileOfSet | undefined;
}

/** The tilesets of one file, by the ids that it gives them. */
export class Tilesets {
  readonly all: readonly { readonly firstgid: number; readonly tileset: Tileset }[];

  constructor(all: Tilesets["all"]) {
    this.all = all.toSorted((a, b) => a.firstgid - b.firstgid);
  }

  tile(gid: number): TileOfSet | undefined {
    const bare = gid & ID_MASK;
    let [low, high] = [0, this.all.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if ((this.all[middle]?.firstgid ?? 0) <= bare) low = middle + 1;
      else high = middle;
    }
    const entry = this.all[low - 1];
    if (!entry) return undefined;
    const id = bare - entry.firstgid;
    return { tileset: entry.tileset, id, own: entry.tileset.tiles.get(id) };
  }
}

export class ResourceLoader {
  readonly #budget: Budget;
  /** A file that failed is not read again for each of its users. */
  readonly #tilesets = new Map<string, Tileset | LevelError>();
  readonly #templates = new Map<string, WholeObject | LevelError>();

  constructor(budget: Budget) {
    this.#budget = budget;
  }

  /** An entry of the list of tilesets in the file `by`: the tileset itself, or the name of its file. */
  tileset(entry: unknown, by: string): Tilesets["all"][number] {
    const { firstgid, source } = parsed(referenceSchema, entry, "tileset");
    const whole = (document: unknown, file: string): Tileset => {
      this.#budget.spend("tilesets");
      const { tiles, ...rest } = parsed(tilesetSchema, document, "tileset");
      return { ...rest, file, tiles: new Map(tiles.map((tile) => [tile.id, tile])) };
    };
    const tileset =
      source === undefined ? whole(entry, by) : load(this.#tilesets, "tileset", source, by, whole);
    return { firstgid, tileset };
  }

  /** `chain` is the templates that led here. */
  object(own: ObjectDocument, tilesets: Tilesets, by: string, chain: readonly string[] = []): WholeObject {
    const template = own.template ? this.#template(own.template, by, chain) : undefined;
    const tile = own.gid ? tilesets.tile(own.gid) : template?.tile;
    const object = {
      ...template,
      ...own,
      tile,
      class: classOf(own) || template?.class,
      properties: [...(template?.properties ?? []), ...own.properties],
    };
    const parts = [object.properties, object.polygon, object.polyline, tile?.own?.properties];
    const amount = parts.reduce((sum, part) => sum + (part?.length ?? 0), 0);
    this.#budget.spend("corners and properties in all its objects", amount);
    return object;
  }

  #template(source: string, by: string, chain: readonly string[]): WholeObject {
    return load(this.#templates, "template", source, by, (document, file) => {
      if (chain.includes(file) || chain.length >= LONGEST_CHAIN) {
        const fault = `Templates are made from each other in a cycle: ${[...chain, file].map(shown).join(" -> ")}.`;
        throw new LevelError("template-cycle", fault, "Detach one of them from its template.");
      }
      const { tileset, object } = parsed(templateSchema, document, "template");
      const tilesets = new Tilesets(tileset ? [this.tileset(tileset, file)] : []);
      return this.object(object, tilesets, file, [...chain, file]);
    });
  }
}

function load<T>(
  cache: Map<string, T | LevelError>,
  sort: "tileset" | "template",
  source: string,
  by: string,
  make: (document: unknown, file: string) => T,
): T {
  const file = fileNamed(source, by);
  if (file === undefined) {
    const remedy = "Put it at that path, counted from the file that names it, or correct the path.";
    throw new LevelError(`missing-${sort}`, `The ${sort} ${quoted(source)} is missing.`, remedy);
  }
  let result = cache.get(file);
  try {
    result ??= make(documentIn(decode(bytesOf(file)), sort), file);
  } catch (error) {
    if (!(error instanceof LevelError)) throw error;
    const { code, fault, remedy, line } = error.details;
    const where = `In the ${sort} ${quoted(source)}${line === undefined ? "" : `, line ${line}`}`;
    result = code === "template-cycle" ? error : new LevelError(code, `${where}: ${fault}`, remedy);
  }
  cache.set(file, result);
  if (result instanceof LevelError) throw result;
  return result;
}
