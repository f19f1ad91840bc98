import { newKey, type Server } from "takeback/client";
import { expect, test, vi } from "vitest";
import { readReplayFile } from "../../src/server/replay/replay-file.ts";
import { verify } from "../../src/server/replay/verify.ts";
import { hashOf } from "../../src/server/store/hash.ts";
import { hoard, loot } from "../support/hoard.ts";
import { namesIn, operated, started, table, talkIn } from "../support/operated.ts";
import { statusOf } from "../support/running.ts";
import { sandbox } from "../support/sandbox.ts";
import { countOf, type NewStore, query, spied, tablesWith } from "./stores.ts";

const [HOARD, SANDBOX] = [hoard(), sandbox()];
const games = [HOARD, SANDBOX];

/** Mallory talks, and both loot. */
async function finished(server: Server, adaKey: string, key: string) {
  const { ada, mallory } = await started(table(server, { game: "hoard", profile: adaKey }, key));
  await Promise.all([mallory.say("secret words"), ada.say("Ada's words")]);
  await loot([ada, 3], [mallory, 5]);
  return { ada, mallory };
}

export function erasureSuite(newStore: NewStore) {
  test("a download has all that is kept of a player, and nothing of another's", async () => {
    const { server } = await operated(games, await newStore());
    const [adaKey, key, phone] = [newKey(), newKey(), newKey()];
    const { ada, mallory } = await finished(server, adaKey, key);
    await mallory.report({ seat: 0 }, "No reason");
    await server.link(phone, await server.linkCode(key, { label: "Desk", settings: { name: "Mallory" } }));
    await server.profile(key);
    const data = await server.download(phone);
    expect(data).toMatchObject({
      record: {
        games: { hoard: { levelsWon: { cave: 1 } } },
        progress: [{ game: "hoard", data: { gold: 5 } }],
      },
      devices: { devices: [{ label: "Desk" }, { label: "" }], settings: { name: "Mallory" } },
      reports: [{ name: "Ada", reason: "No reason" }],
      matches: [
        {
          matchId: ada.matchId,
          stage: "over",
          name: "Mallory",
          lines: [{ to: "side", text: "secret words" }],
        },
      ],
    });
    for (const text of ["Ada's words", key, hashOf(key), hashOf(adaKey)])
      expect(JSON.stringify(data)).not.toContain(text);
    expect(await server.download(newKey())).toMatchObject({ record: { games: {} }, matches: [] });
  });

  test("erasure leaves no name, line or id, and the others' matches and replays go on working", async () => {
    const store = await newStore();
    const { server, get, restart } = await operated(games, store);
    const [adaKey, key, phone] = [newKey(), newKey(), newKey()];
    await finished(server, adaKey, phone);
    await server.link(phone, await server.linkCode(key, { settings: { name: "Mallory" } }));
    const over = await finished(server, adaKey, key);
    await over.mallory.say("secret words after the end");
    await Promise.all([over.ada.report({ seat: 1 }), over.mallory.report({ seat: 0 }, "secret words")]);
    const reopened = await server.open(over.ada.matchId, phone);
    const playing = await started(table(server, { profile: adaKey }, key));
    const kicked = await started(table(server, {}, key));
    const left = await table(server, {}, key);
    for (const { mallory } of [playing, kicked, left]) await mallory.say("secret words");
    await Promise.all([kicked.ada.kick(1), server.leave(left.mallory)]);
    await server.join(left.ada.invite, { name: "Cy" }).then((cy) => cy.say("Cy's words"));
    const record = await server.profile(adaKey);

    await server.erase(phone);
    await restart();
    for (const text of ["Mallory", "secret words"]) expect(await tablesWith(store, text)).toEqual([]);
    for (const each of [key, phone]) {
      expect(await tablesWith(store, hashOf(each))).toEqual(["profile_devices"]);
      await expect(server.profile(each)).rejects.toMatchObject({ code: "revoked" });
    }
    for (const { ticket } of [over.mallory, reopened, playing.mallory])
      await expect(server.resume(ticket)).rejects.toMatchObject({ code: "unknown-ticket" });

    expect(await server.profile(adaKey)).toEqual(record);
    expect((await get("reports")).reports).toMatchObject([{ name: "Ada", reporter: null }]);
    const ada = await server.resume(over.ada.ticket);
    expect(namesIn(ada)).toEqual(["Ada", "Former player"]);
    expect(talkIn(ada).sort()).toEqual([
      "Ada: Ada's words",
      "Former player: (erased)",
      "Former player: (erased)",
    ]);
    expect(verify(readReplayFile(await server.export(ada.ticket)), HOARD)).toMatchObject({ same: true });
    expect(await (await server.recording(await server.replayLink(ada.ticket))).replay({})).toMatchObject({
      ok: true,
    });
    expect(talkIn(await server.resume(left.ada.ticket))).toEqual([
      "Former player: (erased)",
      "Cy: Cy's words",
    ]);
    await playing.ada.endTurn();
    await playing.ada.until(({ turn }) => turn === 2);
    await playing.ada.resign();
  });

  test("the operator erases a player who has no profile from a finished match", async () => {
    const store = await newStore();
    const { server, post, idOf } = await operated(games, store);
    const solo = await server.create({ game: "hoard", name: "Mallory", players: 1, startsWhenFull: true });
    await loot([solo, 1]);
    await post(`players/${await idOf(solo)}/erase`);
    await statusOf(solo, "gone");
    expect(await tablesWith(store, "Mallory")).toEqual([]);
  });

  test("two who erase themselves at once from the same matches leave nothing of either", async () => {
    const store = await newStore();
    const { server } = await operated(games, store);
    const keys = [newKey(), newKey()];
    for (const _ of [1, 2, 3]) await finished(server, keys[0], keys[1]);
    await Promise.all(keys.map((key) => server.erase(key)));
    expect([await tablesWith(store, "words"), await countOf(store, "players")]).toEqual([[], 0]);
  });

  test("a player whose matches have all expired can still be renamed and erased", async () => {
    const store = await newStore();
    const { server, post, idOf, restart } = await operated(games, store);
    const { ada, mallory } = await started(table(server));
    const id = await idOf(mallory);
    await post(`matches/${ada.matchId}/end`);
    await Promise.all([ada.close(), mallory.close()]);
    await restart({}, () =>
      query(store, `${store.databaseUrl ? "" : "pragma foreign_keys = on;"} delete from matches`),
    );
    expect(await tablesWith(store, "Mallory")).toEqual(["match_result_seats"]);
    await post(`players/${id}/rename`, { name: "Polite" });
    expect(await tablesWith(store, "Mallory")).toEqual([]);
    await post(`players/${id}/erase`);
    expect(await tablesWith(store, "Polite")).toEqual([]);
  });

  test("a server that is too full to load a match still takes the name out of it", async () => {
    const store = await newStore();
    const { server, restart } = await operated(games, { ...store, quotas: { openMatches: 1 } });
    const { ada, mallory, key } = await started(table(server));
    await Promise.all([ada.close(), mallory.close()]);
    await restart();
    await server.create({ game: "sandbox", name: "Cy" });
    await server.erase(key);
    expect([await tablesWith(store, "Mallory"), await countOf(store, "player_tasks")]).toEqual([[], 1]);
  });

  test("a room that is open shows the erasure at once, and writes nothing of the player back", async () => {
    const store = await newStore();
    const { server, post, idOf } = await operated(games, store);
    const { ada, mallory } = await started(table(server));
    await Promise.all(Array.from({ length: 45 }, (_, index) => mallory.say(`secret words ${index}`)));
    await post(`players/${await idOf(mallory)}/erase`);
    await statusOf(mallory, "kicked");
    await ada.until(({ talk }) => talk.every(({ text }) => text === "(erased)"));
    await ada.endTurn();
    await ada.until(({ turn }) => turn === 2);
    expect([await tablesWith(store, "secret words"), await tablesWith(store, "Mallory")]).toEqual([[], []]);
  });

  test.each([1, 2, 3])(
    "an erasure that is cut off at its write %i is finished after a restart",
    async (cut) => {
      const store = await newStore();
      const spy = spied();
      const { server, restart } = await operated(games, store, spy.parts);
      const { ada, mallory, key } = await started(table(server));
      await Promise.all(Array.from({ length: 25 }, () => mallory.say("secret words")));
      await ada.close();
      const rewrite = spy.journal().rewrite.bind(spy.journal());
      let writes = 0;
      vi.spyOn(spy.journal(), "rewrite").mockImplementation((...given) =>
        ++writes >= cut ? Promise.reject(new Error("Cut off")) : rewrite(...given),
      );
      await server.erase(key);
      expect(await tablesWith(store, "Mallory")).not.toEqual([]);
      await restart({}, () => query(store, "update player_tasks set due_at = 0"));
      await expect.poll(() => countOf(store, "player_tasks")).toBe(0);
      expect([await tablesWith(store, "secret words"), await tablesWith(store, "Mallory")]).toEqual([[], []]);
    },
  );

  test("a match whose game is not served is erased too, and gives the seat to a bot when it is back", async () => {
    const store = await newStore();
    const { server, restart } = await operated(games, store);
    const { ada, mallory, key } = await started(table(server));
    await Promise.all([ada.close(), mallory.close()]);
    await restart({ games: [HOARD] });
    await server.erase(key);
    expect([await tablesWith(store, "Mallory"), await countOf(store, "player_tasks")]).toEqual([[], 0]);
    await restart();
    expect((await server.resume(ada.ticket)).view.room.bots).toEqual([1]);
  });
}
