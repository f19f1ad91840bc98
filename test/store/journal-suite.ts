import { randomBytes } from "node:crypto";
import { expect, test, vi } from "vitest";
import { compress } from "../../src/server/store/compression.ts";
import { DamageError } from "../../src/server/store/errors.ts";
import { hashOf } from "../../src/server/store/hash.ts";
import type { Write } from "../../src/server/store/journal.ts";
import { LevelStore } from "../../src/server/store/level-store.ts";
import { contextOf } from "../support/headless.ts";
import { itemsOf } from "../support/pages.ts";
import { sandbox } from "../support/sandbox.ts";
import { countOf, journalAt, type NewStore, query } from "./stores.ts";

const { level } = contextOf(sandbox());
const TICK = { type: "tick" } as const;

/** After so many writes of one entry each. */
const at = (count: number) => ({ revision: count, length: count });

/** The write that follows so many others of one entry each. */
export function nth(id: string, writes: number, changes: Partial<Write> = {}): Write {
  const terms = {
    policy: "together",
    bots: 0,
    standInSeconds: null,
    public: false,
    spectators: true,
    startsWhenFull: false,
  };
  const fixed = {
    terms,
    game: "sandbox",
    gameVersion: 1,
    rulesRevision: 2,
    level,
    seed: "s",
    capacity: 2,
    turnSeconds: 0.5,
  };
  return {
    record: { id, invite: `invite-${id}`, ...fixed },
    after: { revision: writes, length: writes },
    indexed: { stage: "playing", dueAt: null },
    entries: [TICK],
    ...changes,
  };
}

const snapshot = (text: string) => ({ snapshot: { engineFormat: 1, gameVersion: 1, state: compress(text) } });

export function journalSuite(newStore: NewStore) {
  test("a match loads from its last snapshot and the entries since, and its history has them all", async () => {
    const journal = await journalAt(await newStore());
    const odd = { type: "join", name: "\u0000 ' \ud800 🎲", ticketHash: "t" } as const;
    const indexed = { stage: "playing", dueAt: 1_800_000_000_001 } as const;
    const changes = [{}, snapshot("first"), snapshot("second"), { entries: [odd], indexed }];
    for (const [index, change] of changes.entries())
      expect(await journal.write(nth("a", index, change))).toBe("stored");

    expect(await journal.load("a")).toEqual({
      record: nth("a", 0).record,
      position: { revision: 4, length: 4 },
      indexed,
      stalls: 0,
      entries: [odd],
      ...snapshot("second"),
    });
    expect(await itemsOf(journal.entries("a", at(4)))).toEqual([TICK, TICK, TICK, odd]);
    expect([await journal.findInvite("invite-a"), await journal.load("b")]).toEqual(["a", undefined]);
    expect([await journal.due(indexed.dueAt - 1), await journal.due(indexed.dueAt)]).toEqual([[], ["a"]]);
  });

  test("entries and replays come back in order, from segments and from the rows of an earlier format", async () => {
    const store = await newStore();
    const journal = await journalAt(store);
    const entries = [0, 1, 2, 3, 4, 5].map((time) => ({ type: "deadline", at: time }) as const);
    const viewpoints = ["", "*", 'a "side"\n'];
    const seen = (turn: number) =>
      viewpoints.map((viewpoint, tick) => ({ viewpoint, ticks: [{ turn, tick }] }));
    const changes = [
      {},
      {},
      { ...snapshot("first"), earlierEntries: [entries[1]], replayChunks: seen(2) },
      {},
      { ...snapshot("second"), earlierEntries: [entries[3]], replayChunks: seen(3).slice(1) },
      {},
    ];
    for (const [index, change] of changes.entries())
      await journal.write(nth("a", index, { ...change, entries: [entries[index]] }));
    await query(store, `insert into reels values ('a', '*', 0, '[{"turn":1,"tick":1}]')`);

    expect(await query(store, "select number from entries order by 1")).toEqual([
      { number: 1 },
      { number: 6 },
    ]);
    expect(await itemsOf(journal.entries("a", at(6)))).toEqual(entries);
    expect(await itemsOf(journal.entries("a", at(4)))).toEqual(entries.slice(0, 4));
    expect(await itemsOf(journal.replayTicks("a", "*", at(4)))).toHaveLength(2);
    expect((await journal.load("a"))?.entries).toEqual(entries.slice(5));
    const replays = await Promise.all(
      viewpoints.map((viewpoint) => itemsOf(journal.replayTicks("a", viewpoint, at(6)))),
    );
    const turns = [[2], [1, 2, 3], [2, 3]];
    expect(replays).toEqual(turns.map((each, tick) => each.map((turn) => ({ turn, tick }))));
  });

  test("entries come back whole over many pages, while snapshots move them from rows into segments", async () => {
    const journal = await journalAt(await newStore());
    const deadline = (time: number) => ({ type: "deadline", at: time }) as const;
    const many = Array.from({ length: 450 }, (_, index) => deadline(40 + index));
    for (let index = 0; index < 40; index++)
      await journal.write(nth("a", index, { ...snapshot("state"), entries: [deadline(index)] }));
    await journal.write(nth("a", 40, { entries: many }));
    const position = { revision: 41, length: 490 };
    const read = [];
    for await (const page of journal.entries("a", position)) {
      if (read.push(...page) !== 240) continue;
      const folding = { ...snapshot("state"), after: position, earlierEntries: many };
      expect(await journal.write(nth("a", 41, folding))).toBe("stored");
    }
    expect((await journal.load("a"))?.position.revision).toBe(42);
    expect(read).toEqual(Array.from({ length: 490 }, (_, index) => deadline(index)));
    await expect(itemsOf(journal.entries("a", at(492)))).rejects.toThrow("lacks number 492");
  });

  test("a snapshot of an earlier format is read as it is, and checked", async () => {
    const store = await newStore();
    const journal = await journalAt(store);
    await journal.write(nth("a", 0));
    await query(store, `insert into snapshots values ('a', 1, 1, 1, 'plain', '${hashOf("plain")}', null)`);
    expect(await journal.load("a")).toMatchObject(snapshot("plain"));
    await query(store, "update snapshots set data = 'plane'");
    await expect(journal.load("a")).rejects.toThrow(DamageError);
  });

  test("an altered segment is damage to its match alone, and goes with it", async () => {
    const store = await newStore();
    const journal = await journalAt(store);
    const replayChunks = [{ viewpoint: "*", ticks: [{ turn: 1, tick: 1 }] }];
    for (const id of ["a", "b"]) await journal.write(nth(id, 0, { ...snapshot("state"), replayChunks }));
    await query(store, "update segments set compressed = substr(compressed, 2) where match_id = 'a'");
    const damage = new DamageError("Its segment 0 has been altered.");
    await expect(itemsOf(journal.replayTicks("a", "*", at(1)))).rejects.toEqual(damage);
    await expect(itemsOf(journal.entries("a", at(1)))).rejects.toEqual(damage);
    expect(await itemsOf(journal.replayTicks("b", "*", at(1)))).toEqual(replayChunks[0].ticks);
    await journal.expire("playing", Date.now() + 1, (id) => id === "b");
    expect(await countOf(store, "segments")).toBe(1);
  });

  test("of two writers that continue from one place, one is stale and leaves no trace", async () => {
    const journal = await journalAt(await newStore());
    const credits = [{ profile: "p", game: "sandbox", kind: "statistic", name: "steps", amount: 3 }] as const;
    await journal.write(nth("a", 0, { credits }));
    const rivals = ["one", "two"].map((text) => journal.write(nth("a", 1, { ...snapshot(text), credits })));
    expect(await Promise.all(rivals)).toEqual(["stored", "stale"]);
    expect(await journal.write(nth("a", 0))).toBe("stale");
    expect(await journal.load("a")).toMatchObject({ position: { length: 2 }, ...snapshot("one") });
    expect((await journal.profile("p")).games.sandbox.statistics).toEqual({ steps: 6 });
  });

  test("the writes of many rooms share a commit, and one that the database rejects fails alone", async () => {
    const store = await newStore();
    const journal = await journalAt(store);
    const ids = Array.from({ length: 50 }, (_, index) => `m${index}`);
    await Promise.all(ids.map((id) => journal.write(nth(id, 0))));
    expect(await query(store, "select distinct written_at from matches")).toHaveLength(1);

    await query(store, "insert into entries values ('m7', 2, 'in the way')");
    const results = await Promise.all(ids.map((id) => journal.write(nth(id, 1))));
    expect(results).toEqual(ids.map((id) => (id === "m7" ? "failed" : "stored")));
  });

  test("rejected writes make the store unhealthy if they are of several matches, and not of one", async () => {
    const store = await newStore();
    const journal = await journalAt(store);
    const ids = ["a", "b"];
    await Promise.all(ids.map((id) => journal.write(nth(id, 0))));
    const rejected = (id: string) => journal.write(nth(id, 1, { after: { revision: 1, length: 0 } }));
    expect([await rejected("a"), await rejected("a"), await journal.isHealthy()]).toEqual([
      "failed",
      "failed",
      true,
    ]);
    expect([await rejected("b"), await journal.isHealthy()]).toEqual(["failed", false]);
  });

  test("stale writes in a shared commit leave no trace, and the others are stored once", async () => {
    const journal = await journalAt(await newStore());
    const ids = Array.from({ length: 9 }, (_, index) => `m${index}`);
    const isStale = (id: string) => id === "m2" || id === "m8";
    const credits = [{ profile: "p", game: "sandbox", kind: "statistic", name: "steps", amount: 1 }] as const;
    await Promise.all(ids.map((id) => journal.write(nth(id, 0))));
    const results = await Promise.all(
      ids.map((id) => journal.write(nth(id, isStale(id) ? 5 : 1, { credits }))),
    );
    expect(results).toEqual(ids.map((id) => (isStale(id) ? "stale" : "stored")));
    const loaded = await Promise.all(ids.map((id) => journal.load(id)));
    expect(loaded.map((match) => match?.entries.length)).toEqual(ids.map((id) => (isStale(id) ? 1 : 2)));
    expect((await journal.profile("p")).games.sandbox.statistics).toEqual({ steps: 7 });
  });

  test("a write that names no stage and deadline leaves them as they were", async () => {
    const journal = await journalAt(await newStore());
    const indexed = { stage: "playing", dueAt: 7 } as const;
    await journal.write(nth("a", 0, { indexed }));
    await journal.write(nth("a", 1, { indexed: undefined }));
    expect(await journal.load("a")).toMatchObject({ indexed, position: { revision: 2 } });
  });

  test("a match is created although its level expires with another match at that moment", async () => {
    const journal = await journalAt(await newStore());
    await journal.write(nth("a", 0));
    vi.spyOn(LevelStore.prototype, "missing").mockImplementationOnce(async () => {
      await journal.expire("playing", Date.now() + 1, () => false);
      return [];
    });
    expect(await journal.write(nth("b", 0))).toBe("stored");
    expect([await journal.load("a"), (await journal.load("b"))?.record.level]).toEqual([undefined, level]);
  });

  test("a level is stored once per content, and goes with its last match", async () => {
    const store = await newStore();
    const journal = await journalAt(store);
    const refurnished = { ...structuredClone(level), placements: level.placements.slice(1) };
    await journal.write(nth("a", 0));
    await journal.write(nth("b", 0));
    await journal.write(nth("c", 0, { record: { ...nth("c", 0).record, level: refurnished } }));
    expect(await countOf(store, "contents")).toBe(3);

    expect(await journal.expire("playing", Date.now() + 1, (id) => id === "b")).toBe(2);
    expect([await countOf(store, "contents"), await countOf(store, "entries")]).toEqual([2, 1]);
    expect((await journal.load("b"))?.record.level).toEqual(level);
  });

  test("a match with three stalls is set aside, and is not due until they are cleared", async () => {
    const store = await newStore();
    const journal = await journalAt(store);
    for (const id of ["a", "b"]) await journal.write(nth(id, 0, { indexed: { stage: "playing", dueAt: 1 } }));
    await query(store, "update matches set stalls = case id when 'a' then 3 else 2 end");
    expect(await journal.listMatches({ setAside: true, limit: 9 })).toMatchObject([
      { id: "a", setAside: true },
    ]);
    expect(await journal.listMatches({ setAside: false, limit: 9 })).toMatchObject([
      { id: "b", setAside: false },
    ]);
    expect([await journal.due(1), (await journal.load("a"))?.stalls]).toEqual([["b"], 3]);
    await journal.clearStalls("a");
    expect([(await journal.due(1)).sort(), (await journal.load("b"))?.stalls]).toEqual([["a", "b"], 2]);
  });

  test("the store's size grows by what is written", async () => {
    const journal = await journalAt(await newStore());
    const before = await journal.sizeBytes();
    await journal.write(nth("a", 0, snapshot(randomBytes(1_000_000).toString("base64"))));
    expect(((await journal.sizeBytes()) - before) / 1e6).toSatisfy(
      (megabytes) => megabytes > 1 && megabytes < 2,
    );
  });

  test("a store of a later format is refused, with both numbers", async () => {
    const store = await newStore();
    await (await journalAt(store)).close();
    await query(store, "insert into formats values ('0099', '2999-01-01T00:00:00.000Z')");
    await expect(journalAt(store)).rejects.toThrow(/has format 99, .* reads up to format \d+\./);
  });
}
