import { setImmediate as nextTurn } from "node:timers/promises";
import { expect, test, vi } from "vitest";
import { endAll, ending, eventually, idsOf, NEVER_MS, rowsIn, sending } from "../results/ended.ts";
import { nth } from "./journal-suite.ts";
import { journalAt, type NewStore } from "./stores.ts";

export function resultOutboxSuite(newStore: NewStore) {
  async function opened() {
    const store = await newStore();
    const journal = await journalAt(store);
    journal.resultOutbox.open(["hook", "webhook"], () => undefined);
    return { store, journal, outbox: journal.resultOutbox };
  }

  test("a row is written with a match's end or not at all, and outlives the match", async () => {
    const journal = await journalAt(await newStore());
    await journal.write(ending("unasked"));
    journal.resultOutbox.open(["hook", "webhook"], () => undefined);
    await journal.write(nth("running", 0));
    const stale = { ...ending("running"), after: { revision: 5, length: 5 } };
    expect(await Promise.all([journal.write(stale), journal.write(ending("over"))])).toEqual([
      "stale",
      "stored",
    ]);
    expect(await journal.expire("over", Date.now() + 1000, () => false)).toBe(2);
    expect(await rowsIn(journal)).toMatchObject([
      { matchId: "over", destination: "hook", status: "waiting", tries: 0 },
      { matchId: "over", destination: "webhook", status: "waiting", tries: 0 },
    ]);
    const onResult = vi.fn();
    await sending(journal, { onResult });
    await eventually(async () => expect(await rowsIn(journal)).toMatchObject([{ destination: "webhook" }]));
    expect(onResult.mock.calls).toMatchObject([[{ id: "result_over", turns: 3 }, {}]]);
  });

  test("a lease keeps others out until it runs out, and its former holder then changes nothing", async () => {
    const { journal, outbox } = await opened();
    await journal.write(ending("a"));
    const [former] = await outbox.claim("hook", 9, 0);
    const [holder] = await outbox.claim("hook", 9, NEVER_MS);
    expect([former.tries, holder.tries]).toEqual([1, 2]);
    await outbox.failed(former, "late", 0);
    await outbox.release(former);
    expect(await outbox.requeue(["hook"], "a")).toBe(0);
    expect(await outbox.claim("hook", 9, NEVER_MS)).toEqual([]);
    await outbox.failed(holder, "status 500", null);
    expect(await outbox.list({ status: "failed", limit: 9 })).toMatchObject([
      { destination: "hook", tries: 2, reason: "status 500", dueAt: null },
    ]);
    expect(await outbox.claim("hook", 9, NEVER_MS)).toEqual([]);
  });

  test("rows are listed in pages, counted, queued again and discarded", async () => {
    const { journal, outbox } = await opened();
    await endAll(journal, ["a", "b"]);
    for (const row of await outbox.claim("hook", 9, NEVER_MS)) await outbox.failed(row, "no", null);
    const [first] = await outbox.list({ limit: 1 });
    expect(await outbox.list({ after: first, limit: 2 })).toMatchObject([
      { matchId: "a", destination: "webhook" },
      { matchId: "b", destination: "hook" },
    ]);
    expect((await outbox.backlog()).sort((a, b) => a.waiting - b.waiting)).toEqual([
      { destination: "hook", waiting: 0, failed: 2, oldestQueuedAt: null },
      { destination: "webhook", waiting: 2, failed: 0, oldestQueuedAt: expect.any(Number) },
    ]);
    expect(await outbox.requeue(["hook"], "a")).toBe(1);
    expect(await outbox.discard({ status: "failed" })).toBe(1);
    expect(await outbox.claim("hook", 9, NEVER_MS)).toMatchObject([{ matchId: "a", tries: 1 }]);
    expect(await outbox.requeue(["hook"], "b")).toBe(1);
  });

  test("of three nodes, one sends each result", async () => {
    const { store, journal } = await opened();
    await endAll(journal, idsOf(100));
    const sent: string[] = [];
    const onResult = ({ matchId }) => nextTurn(sent.push(matchId));
    // A file of SQLite's has one connection.
    const nodes = await Promise.all([1, 2, 3].map(() => (store.databaseUrl ? journalAt(store) : journal)));
    await Promise.all(nodes.map((node) => sending(node, { onResult, isShared: true })));
    await eventually(async () =>
      expect(await journal.resultOutbox.list({ destination: "hook", limit: 1 })).toEqual([]),
    );
    expect(sent.sort()).toEqual(idsOf(100).sort());
  });

  test("what a dead process had claimed is left alone by a node, and sent at once by a server that is alone", async () => {
    const { journal, outbox } = await opened();
    await journal.write(ending("claimed"));
    await outbox.claim("hook", 9, NEVER_MS);
    const sent: string[] = [];
    const onResult = ({ matchId }) => sent.push(matchId);
    const { sender } = await sending(journal, { onResult, isShared: true });
    await journal.write(ending("later"));
    await eventually(() => expect(sent).toEqual(["later"]));
    await sender.close();
    await sending(journal, { onResult });
    await eventually(() => expect(sent).toEqual(["later", "claimed"]));
  });
}
