import { setTimeout as sleep } from "node:timers/promises";
import { brotliDecompressSync } from "node:zlib";
import Database from "libsql";
import { pino } from "pino";
import { onTestFinished } from "vitest";
import type { Journal } from "../../src/server/store/journal.ts";
import { entriesIn } from "../../src/server/store/segment.ts";
import { openJournal, type StoreLocation } from "../../src/server/store/sql-journal.ts";
import { sqliteFile } from "../../src/server/store/sqlite-file.ts";
import { TABLE_NAMES } from "../../src/server/store/tables.ts";
import { queryPostgres } from "../support/postgres.ts";

/** Makes an empty store. The suites in this folder take one for SQLite and one for Postgres. */
export type NewStore = () => Promise<StoreLocation>;

/** A journal that closes with the test. */
export async function journalAt(store: StoreLocation) {
  const journal = await openJournal(store, pino({ level: "silent" }));
  onTestFinished(() => journal.close());
  return journal;
}

/** Goes behind the journal's back. */
export async function query({ dataDir = "", databaseUrl }: StoreLocation, text: string) {
  if (databaseUrl) return queryPostgres(databaseUrl, text);
  // It must not block while it waits for the lock: a server in this process needs the thread to end its transaction.
  for (;;) {
    const db = new Database(sqliteFile(dataDir));
    try {
      db.exec("pragma busy_timeout = 20");
      if (text.startsWith("select")) return db.prepare(text).all();
      db.exec(text);
      return [];
    } catch (error) {
      if (!`${error.code}`.startsWith("SQLITE_BUSY")) throw error;
    } finally {
      db.close();
    }
    await sleep(5);
  }
}

export async function countOf(store: StoreLocation, table: string) {
  const [{ count }] = await query(store, `select count(*) as count from ${table}`);
  return Number(count);
}

/** How many of the stored entries hold a word, in rows of their own and in segments. */
export async function entriesWith(store: StoreLocation, word: string, id?: string) {
  const where = id ? `where match_id = '${id}'` : "";
  const texts = (await query(store, `select data from entries ${where}`)).map(({ data }) => data);
  for (const [, entry] of (await query(store, `select * from segments ${where}`)).flatMap(entriesIn))
    texts.push(JSON.stringify(entry));
  return texts.filter((text) => text.includes(word)).length;
}

/** Every row of one match, or of all and of the profiles. Bytes are written in base 64. */
export async function rowsOf(store: StoreLocation, id?: string) {
  const keys = {
    matches: "id",
    entries: "match_id",
    snapshots: "match_id",
    segments: "match_id",
    ...(!id && { merits: "" }),
  };
  const tables = Object.entries(keys).map(([table, key]) =>
    query(store, `select * from ${table} ${id ? `where ${key} = '${id}'` : ""} order by 1, 2`),
  );
  const rows = (await Promise.all(tables)).flat();
  return rows.map((row) => ({ ...row, compressed: Buffer.from(row.compressed ?? []).toString("base64") }));
}

/** All that is stored, decompressed, to look for a text in. */
export async function dump(store: StoreLocation) {
  const textOf = (base64: string) => base64 && `${brotliDecompressSync(Buffer.from(base64, "base64"))}`;
  return JSON.stringify((await rowsOf(store)).map((row) => [row, textOf(row.compressed)]));
}

/** Gives a test the server's own journal, to spy on. */
export function spied() {
  let journal: Journal;
  const parts = {
    journal(real: Journal) {
      journal = real;
      return real;
    },
  };
  return { parts, journal: () => journal };
}

/** The tables in which a text occurs, be it compressed. */
export async function tablesWith(store: StoreLocation, text: string) {
  const found: string[] = [];
  for (const table of TABLE_NAMES) {
    const rows = await query(store, `select * from ${table}`);
    const plain = rows.map((row) => [
      row,
      row.compressed && `${brotliDecompressSync(Buffer.from(row.compressed))}`,
    ]);
    if (JSON.stringify(plain).includes(text)) found.push(table);
  }
  return found;
}
