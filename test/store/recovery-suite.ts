import { ascii, defineCommand, together } from "takeback";
import { connect } from "takeback/client";
import { expect, test, vi } from "vitest";
import { MatchRunner } from "../../src/server/session/match-runner.ts";
import type { Journal, WriteResult } from "../../src/server/store/journal.ts";
import { pair, running, statusOf, waiting } from "../support/running.ts";
import { sandbox } from "../support/sandbox.ts";
import { wiretap } from "../support/wiretap.ts";
import { countOf, entriesWith, type NewStore, query, rowsOf, spied } from "./stores.ts";

const games = [sandbox()];
const walk = (to: number) => ({ type: "move", actor: "pawn-1", to });
const PATIENTLY = { timeout: 20_000 };

/** Has the next write end so, after reaching the disk or not. */
function spoilNextWrite(journal: Journal, result: WriteResult, lands: boolean) {
  const write = journal.write.bind(journal);
  vi.spyOn(journal, "write").mockImplementationOnce(async (sent) => {
    if (lands) await write(sent);
    return result;
  });
}

export function recoverySuite(newStore: NewStore) {
  test("a restart brings back seats and both stacks, on the match's own level, and clients return by themselves", async () => {
    const { server, restart } = await running(games, {}, await newStore());
    const { ada, bo } = await pair(server);
    await Promise.all([ada.queue(walk(2)), ada.queue(walk(3)), ada.undo()]);
    const before = ada.view;
    let redone: Promise<unknown> | undefined;
    await restart({ games: [sandbox({ levels: { yard: ascii("@@") } })] }, async () => {
      await statusOf(ada, "reconnecting");
      redone = ada.redo();
    });
    expect(await redone).toEqual({ ok: true });
    expect(ada.view).toMatchObject({ entities: before.entities, plan: [walk(2), walk(3)] });
    await bo.until(({ entries }) => entries.length === 2);
  });

  test("what was sent on the heels of a failed write is refused too, so an undo takes back no confirmed command", async () => {
    const { parts, journal } = spied();
    const { ada } = await pair((await running(games, parts, await newStore())).server);
    await ada.queue(walk(2));
    const submit = vi.spyOn(MatchRunner.prototype, "submit");
    vi.spyOn(journal(), "write").mockImplementationOnce(async () => {
      await vi.waitFor(() => expect(submit).toHaveBeenCalledTimes(2), PATIENTLY);
      return "failed";
    });
    expect(await Promise.all([ada.queue(walk(3)), ada.undo()])).toMatchObject(
      Array(2).fill({ code: "unavailable" }),
    );
    submit.mockRestore();
    expect([ada.view.plan, await ada.undo()]).toEqual([[walk(2)], { ok: true }]);
  });

  test("a call that comes just before close gets its true answer", async () => {
    const { ada } = await pair((await running(games, {}, await newStore())).server);
    expect(await Promise.all([ada.queue(walk(2)), ada.close()])).toEqual([{ ok: true }, undefined]);
  });

  test("a turn that is cut off in mid-resolve ends as one that is not", async () => {
    const levels = { yard: ascii("@.W...1\n@......\nW = walker route=r\nroute r = W 1") };
    const slow = [sandbox({ levels, turns: together({ tickMs: 60_000 }) })];
    const { server, restart } = await running(slow, { newSeed: () => "same" }, await newStore());
    const play = async () => {
      const ada = await server.create({ game: "sandbox", name: "Ada", players: 1 });
      await ada.start();
      const shot = { type: "shoot", actor: "pawn-1", victim: "pawn-2" };
      await Promise.all([
        ada.queue(shot),
        ada.queue(shot),
        ada.queue(shot),
        ada.queue(walk(1)),
        ada.endTurn(),
      ]);
      return ada;
    };
    const cutOff = await play();
    expect(cutOff.view.phase).toBe("resolve");
    await restart({ games: [sandbox({ levels })] });
    const [one, other] = [cutOff, await play()].map((player) => player.until(({ turn }) => turn === 2));
    expect(await one).toEqual(await other);
  });

  test("an intent that is resent after a restart applies once; a refused one before it is not tried again", async () => {
    const { server, url, restart } = await running(games, {}, await newStore());
    const { ada: first, bo } = await pair(server);
    const tap = await wiretap(url);
    const ada = await connect(tap.url).resume(first.ticket);
    tap.loseReplies();
    const replies = Promise.all([ada.undo(), ada.queue(waiting(ada))]);
    await bo.until(({ entries }) => entries.length === 1);
    await restart({}, tap.cut);
    expect(await replies).toMatchObject([{ ok: false }, { ok: true }]);
    expect(ada.view.plan).toHaveLength(1);
    await ada.close();
  });

  test("nothing is sent before its cause is stored, and a failed write changes nothing", async () => {
    const { parts, journal } = spied();
    const { ada, bo } = await pair((await running(games, parts, await newStore())).server);
    await ada.queue(waiting(ada));
    await bo.until(({ entries }) => entries.length === 1);
    const seen = [];
    bo.subscribe(() => seen.push(bo.view.entries.length));
    spoilNextWrite(journal(), "failed", false);
    expect(await ada.undo()).toMatchObject({ code: "unavailable" });
    await bo.undo();
    expect([ada.view.plan.length, seen]).toEqual([1, []]);
    expect(await ada.undo()).toEqual({ ok: true });
  });

  test.each([true, false])("a write of unknown outcome applies once (it landed: %s)", async (lands) => {
    const { parts, journal } = spied();
    const { ada } = await pair((await running(games, parts, await newStore())).server);
    spoilNextWrite(journal(), "unknown", lands);
    const replies = await Promise.all([ada.queue(walk(1)), ada.queue(walk(2))]);
    expect([replies, ada.view.plan]).toEqual([Array(2).fill({ ok: true }), [walk(1), walk(2)]]);
  });

  test("a match that everyone has left leaves memory, and returns without a replay", async () => {
    const { parts, journal } = spied();
    const { server } = await running(games, parts, await newStore());
    const ada = await server.create({ game: "sandbox", name: "Ada", players: 1 });
    await Promise.all([ada.start(), ada.queue(waiting(ada)), ada.queue(waiting(ada)), ada.undo()]);
    await ada.close();
    const load = vi.spyOn(journal(), "load");
    expect((await server.resume(ada.ticket)).view).toEqual(ada.view);
    expect(load).toHaveResolvedWith(expect.objectContaining({ entries: [] }));
  });

  test("the bytes written for command 60 are about those for command 1, and a long turn gets snapshots", async () => {
    const { parts, journal } = spied();
    const wave = defineCommand({ label: "Wave", cost: 0, input: {}, execute: () => undefined });
    const { server } = await running([sandbox({ commands: { wave } })], parts, await newStore());
    const { ada } = await pair(server);
    const write = vi.spyOn(journal(), "write");
    await Promise.all(Array.from({ length: 60 }, () => ada.queue({ ...waiting(ada), type: "wave" })));
    const bytes = write.mock.calls.map(([{ record, ...written }]) => JSON.stringify(written).length);
    expect(bytes).toHaveLength(60);
    expect(bytes[59]).toBeLessThan(bytes[0] + 10);

    await Promise.all(Array.from({ length: 75 }, () => [ada.undo(), ada.redo()]).flat());
    expect((await journal().load(ada.matchId))?.entries.length).toBeLessThan(20);
  });

  test("with everyone offline and across a restart, an overdue turn ends once; the next short timer waits for a player", async () => {
    const store = await newStore();
    const { server, restart } = await running(games, {}, store);
    const ada = await server.create({ game: "sandbox", name: "Ada", players: 1, turnSeconds: 1800 });
    await Promise.all([ada.start(), ada.queue(walk(2))]);
    await ada.close();
    await restart({}, () =>
      vi.useFakeTimers({ toFake: ["Date"], shouldAdvanceTime: true, now: Date.now() + 3e9 }),
    );
    try {
      await expect.poll(() => countOf(store, "matches where due_at is null"), PATIENTLY).toBe(1);
      await restart();
      expect(await entriesWith(store, "timeUp")).toBe(1);
      const arrival = Date.now();
      const { view } = await server.resume(ada.ticket);
      expect([view.turn, view.entities.find(({ id }) => id === "pawn-1")?.at]).toEqual([2, 2]);
      expect(view.deadline).toBeGreaterThanOrEqual(arrival + 1_800_000);
    } finally {
      vi.useRealTimers();
    }
  });

  test("damaged matches are reported by name and left untouched, and all others go on", async () => {
    const store = await newStore();
    const { server, restart, logged } = await running(games, {}, store);
    const damages = [
      "update snapshots set compressed = null where match_id = ID",
      "update snapshots set data = '{}' where match_id = ID",
      "update snapshots set compressed = substr(compressed, 1, 100) where match_id = ID",
      "update snapshots set compressed = (select compressed from segments where match_id = ID limit 1) where match_id = ID",
      "update snapshots set engine_format = 99 where match_id = ID",
      "update snapshots set game_version = 99 where match_id = ID",
      "update matches set length = length + 1 where id = ID",
      "update matches set game = 'chess', due_at = 0 where id = ID",
      "delete from snapshots where match_id = ID; update segments set compressed = substr(compressed, 2) where match_id = ID",
      "delete from snapshots where match_id = ID; delete from segments where match_id = ID",
      "update matches set length = length + 1 where id = ID; insert into entries select id, length, '' from matches where id = ID",
    ];
    const [sound, ...doomed] = await Promise.all(
      ["", ...damages].map(async () => {
        const player = await server.create({ game: "sandbox", name: "Ada", players: 1 });
        await player.start();
        await player.close();
        return player;
      }),
    );
    const dumps = () => Promise.all(doomed.map(({ matchId }) => rowsOf(store, matchId)));
    let before = [];
    await restart({}, async () => {
      for (const [index, damage] of damages.entries())
        await query(store, damage.replaceAll("ID", `'${doomed[index].matchId}'`));
      before = await dumps();
    });
    for (const { ticket, matchId } of doomed) {
      const refusal = { code: "stopped", message: expect.stringContaining(matchId) };
      await expect(server.resume(ticket)).rejects.toMatchObject(refusal);
      expect(logged.filter((line) => line.includes(matchId)).join()).toContain("could not be loaded");
    }
    const back = await server.resume(sound.ticket);
    expect(await back.queue(waiting(back))).toEqual({ ok: true });
    expect(await dumps()).toEqual(before);
  });

  test("a damaged replay is refused with the match's id, and that match plays on", async () => {
    const store = await newStore();
    const { server } = await running(games, {}, store);
    const ada = await server.create({ game: "sandbox", name: "Ada", players: 1 });
    await ada.start();
    await query(store, "update segments set compressed = substr(compressed, 2)");
    const refusal = { code: "damaged", message: expect.stringContaining(ada.matchId) };
    expect(await ada.replay()).toMatchObject(refusal);
    expect(await ada.queue(waiting(ada))).toEqual({ ok: true });
  });

  test("a snapshot takes the entries that it sums up out of their rows", async () => {
    const store = await newStore();
    const { server } = await running(games, {}, store);
    const ada = await server.create({ game: "sandbox", name: "Ada", players: 1 });
    await Promise.all([ada.start(), ada.queue(walk(1)), ada.queue(walk(2))]);
    expect(await countOf(store, "entries")).toBe(2);
    await ada.endTurn();
    await ada.until(({ turn }) => turn === 2);
    expect([await countOf(store, "entries"), await entriesWith(store, "queue")]).toEqual([0, 2]);
  });

  test("lobbies, abandoned and finished matches each expire in their own time, but not before a deadline", async () => {
    const store = await newStore();
    const retention = { lobbyDays: 1, finishedDays: 3, abandonedDays: 5 };
    const { server, restart } = await running(games, {}, { ...store, retention });
    const fates = [
      ["lobby", 0.5, null, "kept"],
      ["lobby", 2, null, "gone"],
      ["over", 2, null, "kept"],
      ["over", 4, null, "gone"],
      ["playing", 4, null, "kept"],
      ["playing", 6, null, "gone"],
      ["playing", 6, Date.now() + 86_400_000, "kept"],
    ] as const;
    const players = await Promise.all(fates.map(() => server.create({ game: "sandbox", name: "Ada" })));
    await Promise.all(players.map((player) => player.close()));
    await restart({}, async () => {
      for (const [index, [stage, days, due]] of fates.entries()) {
        const age = `stage = '${stage}', written_at = written_at - ${days * 86_400_000}, due_at = ${due}`;
        await query(store, `update matches set ${age} where id = '${players[index].matchId}'`);
      }
    });
    await expect.poll(() => countOf(store, "matches"), PATIENTLY).toBe(4);
    const found = players.map(({ ticket }) =>
      server.resume(ticket).then(
        () => "kept",
        () => "gone",
      ),
    );
    expect(await Promise.all(found)).toEqual(fates.map((fate) => fate[3]));
  });
}
