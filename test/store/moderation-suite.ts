import { newKey } from "takeback/client";
import { expect, onTestFinished, test, vi } from "vitest";
import { LIMITS } from "../../shared/protocol/limits.ts";
import { namesIn, operated, started, table, talkIn } from "../support/operated.ts";
import { statusOf, waiting } from "../support/running.ts";
import { sandbox } from "../support/sandbox.ts";
import { type NewStore, tablesWith } from "./stores.ts";

const HOUR_MS = 60 * 60 * 1000;
const SOLO = { game: "sandbox", name: "Mallory" };

export function moderationSuite(newStore: NewStore) {
  const open = async () => operated([sandbox()], await newStore());

  test("a report has the server's copy of a line and its speaker, though he has left and the server has restarted", async () => {
    const { server, get, post, idOf, restart } = await open();
    const { ada, mallory } = await table(server);
    const [adaId, malloryId] = [await idOf(ada), await idOf(mallory)];
    await mallory.say("<b>rude</b>");
    await server.leave(mallory);
    await server.join(ada.invite, { name: "Mallory" });
    await restart();
    const line = ada.view.talk[0].id;
    expect(await Promise.all([ada.report({ line }, "Rude"), ada.report({ line })])).toEqual([
      { ok: true },
      { ok: true },
    ]);
    const { reports } = await get("reports");
    expect(reports).toEqual([
      {
        id: expect.any(String),
        matchId: ada.matchId,
        game: "sandbox",
        player: malloryId,
        name: "Mallory",
        text: "<b>rude</b>",
        reporter: { player: adaId, name: "Ada" },
        reason: "Rude",
        madeAt: expect.any(Number),
        closedAt: null,
      },
    ]);
    await post(`reports/${reports[0].id}/close`);
    expect((await get("reports")).reports).toEqual([]);
    expect((await get("reports?status=closed")).reports).toMatchObject([{ closedAt: expect.any(Number) }]);
  });

  test("a spectator reports a name; nobody reports themselves, a bot, or a line that they did not hear", async () => {
    const { server, get } = await open();
    const { ada, mallory } = await started(table(server, { spectators: true }));
    const watcher = await server.watch(ada.invite);
    await mallory.say("to the side");
    expect(await watcher.report({ line: 1 })).toMatchObject({ code: "unknown-line" });
    expect(await mallory.report({ line: 1 })).toMatchObject({ code: "invalid" });
    expect(await watcher.report({ seat: 1 })).toEqual({ ok: true });
    expect((await get("reports")).reports).toMatchObject([{ name: "Mallory", text: null, reporter: null }]);
    await ada.kick(1);
    for (const seat of [1, 7]) expect(await ada.report({ seat })).toMatchObject({ code: "unknown-seat" });
  });

  test("reports are limited, and paged with the newest first", async () => {
    const { server, get } = await open();
    const { ada, mallory } = await table(server);
    const codes = [];
    for (let line = 1; line <= LIMITS.reportsPerMinute + 1; line++) {
      await mallory.say(`${line}`);
      codes.push((await ada.report({ line })).code);
    }
    expect(codes).toEqual([...Array(LIMITS.reportsPerMinute), "too-fast"]);
    const first = await get("reports?limit=6");
    const rest = await get(`reports?limit=4&after=${first.next}`);
    const all = [...first.reports, ...rest.reports];
    expect([new Set(all.map(({ text }) => text)).size, rest.next]).toEqual([10, null]);
    expect(all.map(({ madeAt }) => madeAt)).toEqual(all.map(({ madeAt }) => madeAt).sort((a, b) => b - a));
  });

  test("the operator reads all that was said, to every side and beyond what a room shows", async () => {
    const { server, get, idOf } = await open();
    const { ada, mallory } = await started(table(server));
    const texts = Array.from({ length: LIMITS.talkLines + 5 }, (_, index) => `line ${index}`);
    await Promise.all(texts.map((text) => mallory.say(text)));
    const player = await idOf(mallory);
    await ada.kick(1);
    expect((await get(`matches/${ada.matchId}/chat`)).lines).toEqual(
      texts.map((text) => ({ player, name: "Mallory", to: "side", text })),
    );
  });

  test("a mute holds at once, in every match and on a linked device, until it ends or is lifted", async () => {
    const { server, post, ask, get, idOf } = await open();
    const { mallory, key } = await started(table(server));
    const id = await idOf(mallory);
    await post(`players/${id}/mute`, { hours: 1, reason: "Spam" });
    const phone = newKey();
    await server.link(key, await server.linkCode(phone));
    const elsewhere = await server.create({ ...SOLO, profile: phone });
    const muted = { code: "muted", message: expect.stringMatching(/until \d{4}-.* UTC\. Reason: Spam$/) };
    expect([await mallory.say("hi"), await mallory.ping(1), await elsewhere.say("hi")]).toMatchObject([
      muted,
      muted,
      muted,
    ]);
    expect(await mallory.queue(waiting(mallory))).toEqual({ ok: true });
    expect(await get("sanctions")).toMatchObject({
      sanctions: [{ kind: "mute", knownAs: "Mallory" }],
      next: null,
    });

    await ask(`players/${await idOf(elsewhere)}/mute`, "DELETE");
    expect(await mallory.say("lifted")).toEqual({ ok: true });
    await post(`players/${id}/mute`, { hours: 1 });
    const later = vi.spyOn(Date, "now").mockReturnValue(Date.now() + 1.1 * HOUR_MS);
    onTestFinished(() => later.mockRestore());
    expect(await mallory.say("ended")).toEqual({ ok: true });
  });

  test("a player with no profile is muted, renamed and kicked in their one match", async () => {
    const { server, post, idOf } = await open();
    const { ada, mallory } = await started(table(server));
    const player = await idOf(ada);
    await post(`players/${player}/mute`);
    expect(await ada.say("hi")).toMatchObject({ code: "muted" });
    await post(`players/${player}/rename`, { name: "Host" });
    await mallory.until(({ seats }) => seats[0].name === "Host");
    await post(`matches/${ada.matchId}/kick`, { player });
    await statusOf(ada, "kicked");
    await mallory.until(({ room }) => room.bots.includes(0));
    await mallory.endTurn();
    await mallory.until(({ turn }) => turn === 2);
    expect(await post(`matches/${ada.matchId}/kick`, { player })).toMatchObject({
      status: 404,
      body: { code: "unknown-seat" },
    });
  });

  test("a ban takes a player out of every match and keeps them out, until it is lifted", async () => {
    const { server, post, ask, get, idOf } = await open();
    const { ada, mallory, key } = await started(table(server));
    const waitingRoom = await table(server, {}, key);
    const own = await server.create({ ...SOLO, profile: key, players: 2 });
    const id = await idOf(mallory);
    await post(`players/${id}/ban`, { reason: "Threats" });
    await Promise.all([
      statusOf(mallory, "kicked"),
      statusOf(waitingRoom.mallory, "kicked"),
      statusOf(own, "gone"),
    ]);
    await Promise.all([
      ada.until(({ room }) => room.bots.length === 1),
      waitingRoom.ada.until(({ seats }) => seats.length === 1),
    ]);
    const banned = { code: "banned", message: "The server's operator has banned you. Reason: Threats" };
    await expect(server.create({ ...SOLO, profile: key })).rejects.toMatchObject(banned);
    await expect(server.join(waitingRoom.ada.invite, { name: "Other", profile: key })).rejects.toMatchObject(
      banned,
    );
    await expect(server.quick({ ...SOLO, profile: key })).rejects.toMatchObject(banned);
    expect(await get(`players/${id}`)).toMatchObject({
      player: id,
      sanctions: [{ kind: "ban", until: null }],
    });
    await ask(`players/${id}/ban`, "DELETE");
    expect((await server.create({ ...SOLO, profile: key })).seat).toBe(0);
  });

  test("a new name holds in running, finished and later matches, and the old one is nowhere", async () => {
    const store = await newStore();
    const { server, post, get, ask, idOf } = await operated([sandbox()], store);
    const adaKey = newKey();
    const over = await started(table(server, { profile: adaKey }));
    await over.mallory.say("before");
    await post(`matches/${over.ada.matchId}/end`);
    const link = await server.replayLink(over.ada.ticket);
    const { ada, mallory, key } = await started(table(server, { profile: adaKey }, over.key));
    await Promise.all([mallory.say("hello"), mallory.queue(waiting(mallory))]);
    const id = await idOf(mallory);

    expect((await post(`players/${id}/rename`, { name: "Polite" })).status).toBe(200);
    expect(await tablesWith(store, "Mallory")).toEqual([]);
    await ada.until(({ seats }) => seats[1].name === "Polite");
    expect(await mallory.say("again")).toEqual({ ok: true });
    expect([talkIn(mallory), mallory.view.entries.length]).toEqual([["Polite: hello", "Polite: again"], 1]);
    expect((await server.recording(link)).seats.map(({ name }) => name)).toEqual(["Ada", "Polite"]);
    expect((await server.matches(adaKey)).map(({ name, others }) => [name, others[0].name])).toEqual([
      ["Ada", "Polite"],
      ["Ada", "Polite"],
    ]);
    expect((await get("matches?player=polite")).matches).toHaveLength(2);
    expect((await get("matches?player=mallory")).matches).toEqual([]);
    expect(namesIn(await server.create({ ...SOLO, profile: key }))).toEqual(["Polite"]);
    await ask(`players/${id}/rename`, "DELETE");
    expect(namesIn(await server.create({ ...SOLO, name: "Mal", profile: key }))).toEqual(["Mal"]);
  });

  test("chat stops in a match that the operator has ended, also one that was over, and stays stopped", async () => {
    const { server, post, restart } = await open();
    const [running, over] = [await started(table(server)), await started(table(server))];
    await Promise.all([over.ada.resign(), over.mallory.resign()]);
    expect(await over.mallory.say("good game")).toEqual({ ok: true });
    const { outcome } = await over.ada.until((view) => view.outcome !== null);
    for (const { ada } of [running, over, over])
      expect((await post(`matches/${ada.matchId}/end`)).status).toBe(200);
    await restart();
    for (const { mallory } of [running, over]) {
      expect([await mallory.say("more"), await mallory.ping(1)]).toMatchObject([
        { code: "chat-closed" },
        { code: "chat-closed" },
      ]);
      expect(mallory.view.room.chatClosed).toBe(true);
    }
    expect(over.mallory.view.outcome).toEqual(outcome);
  });

  test("a mistyped id or a bad body is refused, and changes nothing", async () => {
    const { server, post, ask, get, idOf } = await open();
    const { mallory } = await table(server);
    const id = await idOf(mallory);
    for (const route of ["players/none/ban", "players/%00/mute", "players/none/erase"])
      expect(await post(route)).toMatchObject({ status: 404, body: { code: "unknown-player" } });
    expect(await post("reports/%00/close")).toMatchObject({ status: 404, body: { code: "unknown-report" } });
    expect(await ask("matches/%00/chat")).toMatchObject({ status: 404, body: { code: "unknown-match" } });
    for (const [what, body] of [
      ["ban", { days: 1 }],
      ["mute", { hours: 0 }],
      ["rename", {}],
      ["rename", { name: "a\nb" }],
    ])
      expect(await post(`players/${id}/${what}`, body)).toMatchObject({
        status: 400,
        body: { code: "invalid" },
      });
    for (const route of ["reports?after=x", "reports?status=all", "sanctions?after=%00"])
      expect((await ask(route)).status).toBe(400);
    expect((await get("sanctions")).sanctions).toEqual([]);
  });
}
