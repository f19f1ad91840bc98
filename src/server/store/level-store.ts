import type { Kysely } from "kysely";
import { LRUMap } from "mnemonist";
import type { TerrainData } from "../../../shared/space/index.ts";
import type { Level } from "../engine/definition/level.ts";
import { DamageError } from "./errors.ts";
import { hashOf } from "./hash.ts";
import { inSteps } from "./steps.ts";
import type { Tables } from "./tables.ts";

type Content = Tables["contents"];
type LevelColumns = Pick<Tables["matches"], "level_name" | "terrain_hash" | "furniture_hash">;

const TERRAINS_CACHED = 32;
const CONTENTS_AT_ONCE = 200;

const terrainHashes = new WeakMap<TerrainData, string>();

/** The key under which a terrain is stored. It is worked out once at most, and not at all for one that came from a store. */
export function terrainHashOf(terrain: TerrainData): string {
  const hash = terrainHashes.get(terrain) ?? contentOf(terrain).hash;
  terrainHashes.set(terrain, hash);
  return hash;
}

const preferred = new Map<string, WeakRef<TerrainData>>();

/** Stored matches on the same terrain will be given this very object, and so the search tables that it has. */
export function preferTerrain(terrain: TerrainData): void {
  preferred.set(terrainHashOf(terrain), new WeakRef(terrain));
}

/**
 * Content-addressed storage of levels. Terrain and furniture are stored apart, because a large map that each match
 * furnishes from its own seed would otherwise be stored again each time.
 */
export class LevelStore {
  /**
   * A cache by hash. Matches that share the object also share the graph and the search tables that are built from it.
   */
  readonly #terrains = new LRUMap<string, TerrainData>(TERRAINS_CACHED);
  readonly #written = new WeakMap<TerrainData, Content>();

  /** The two rows that hold a level. */
  split({ name: _, terrain, ...furniture }: Level): { terrain: Content; furniture: Content } {
    const ground = this.#written.get(terrain) ?? contentOf(terrain);
    this.#written.set(terrain, ground);
    this.#remember(ground.hash, terrain);
    return { terrain: ground, furniture: contentOf(furniture) };
  }

  /** Those that are not stored yet, each once. Asking is cheaper than sending a terrain of a megabyte. */
  async missing(db: Kysely<Tables>, contents: readonly Content[]): Promise<Content[]> {
    const byHash = new Map(contents.map((content) => [content.hash, content]));
    const query = db
      .selectFrom("contents")
      .select("hash")
      .where("hash", "in", [...byHash.keys()]);
    for (const { hash } of await query.execute()) byHash.delete(hash);
    return [...byHash.values()];
  }

  async load(db: Kysely<Tables>, { level_name, terrain_hash, furniture_hash }: LevelColumns): Promise<Level> {
    const terrain = this.#terrains.get(terrain_hash) ?? (await readTerrain(db, terrain_hash));
    this.#remember(terrain_hash, terrain);
    const furniture = await read<Omit<Level, "name" | "terrain">>(db, furniture_hash);
    return { name: level_name, terrain, ...furniture };
  }

  async dropUnused(db: Kysely<Tables>, signal?: AbortSignal): Promise<void> {
    let after = "";
    await inSteps(async () => {
      const query = db.selectFrom("contents").select("hash").where("hash", ">", after).orderBy("hash");
      const hashes = (await query.limit(CONTENTS_AT_ONCE).execute()).map(({ hash }) => hash);
      if (hashes.length > 0)
        await db.transaction().execute((transaction) => dropIfUnused(transaction, hashes));
      after = hashes.at(-1) ?? "";
      return hashes.length === CONTENTS_AT_ONCE;
    }, signal);
  }

  #remember(hash: string, terrain: TerrainData): void {
    this.#terrains.set(hash, terrain);
    terrainHashes.set(terrain, hash);
  }
}

async function dropIfUnused(db: Kysely<Tables>, hashes: readonly string[]): Promise<void> {
  await db
    .deleteFrom("contents")
    .where("hash", "in", hashes)
    .where(({ not, exists, selectFrom, and }) =>
      and(
        (["terrain_hash", "furniture_hash"] as const).map((column) =>
          not(exists(selectFrom("matches").select("id").whereRef(column, "=", "contents.hash"))),
        ),
      ),
    )
    .execute();
}

function contentOf(value: object): Content {
  const data = JSON.stringify(value);
  return { hash: hashOf(data), data };
}

/** The row is read even if a preferred object stands in for it, so that damage shows on every node alike. */
async function readTerrain(db: Kysely<Tables>, hash: string): Promise<TerrainData> {
  const stored = await read<TerrainData>(db, hash);
  return preferred.get(hash)?.deref() ?? stored;
}

async function read<T>(db: Kysely<Tables>, hash: string): Promise<T> {
  const row = await db.selectFrom("contents").select("data").where("hash", "=", hash).executeTakeFirst();
  if (!row || hashOf(row.data) !== hash) throw new DamageError("Its level is missing or altered.");
  return JSON.parse(row.data);
}
