import { alternating, definePrompt, events, on, together } from "takeback";
import { newKey } from "takeback/client";
import { expect, test, vi } from "vitest";
import { playTurn, rivals, walk } from "../support/rivals.ts";
import { running } from "../support/running.ts";
import { type NewStore, query, spied } from "./stores.ts";

const DAY = 24 * 60 * 60;

async function duel(server, request = {}) {
  const keys = [newKey(), newKey()];
  const ada = await server.create({ game: "sandbox", name: "Ada", players: 2, profile: keys[0], ...request });
  const bo = await server.join(ada.invite, { name: "Bo", profile: keys[1] });
  await ada.start();
  await bo.until(({ phase }) => phase === "plan");
  return { ada, bo, keys };
}

export function seatsSuite(newStore: NewStore) {
  test("the list tells how each ticket's seat stands, and an invite finds a hidden match", async () => {
    const { server } = await running([rivals()], {}, await newStore());
    const { ada, bo, keys } = await duel(server);
    const [profile] = keys;
    const guest = await server.create({ game: "sandbox", name: "Cy" });
    const further = await server.open(bo.matchId, keys[1]);
    const tickets = [
      ada.ticket,
      bo.ticket,
      further.ticket,
      guest.ticket,
      `${ada.matchId}.wrong`,
      "no.such",
      "\0",
    ];
    const bos = expect.objectContaining({ invite: ada.invite, name: "Bo", seat: 1 });
    await server.hide(ada.matchId, profile);
    expect(await server.mine({ profile, tickets })).toMatchObject({
      matches: [],
      tickets: ["own", bos, bos, "unlisted", "unlisted", "gone", "gone"],
    });
    expect((await server.mine({ profile, invite: ada.invite })).matches).toMatchObject([{ name: "Ada" }]);
    for (const invite of [guest.invite, "\0"])
      expect((await server.mine({ profile, invite })).matches).toEqual([]);
    await expect(server.mine({ profile, tickets: Array(31).fill("no.such") })).rejects.toThrow("tickets");
  });

  test("a match is listed from its creation to its end, with whose move it is", async () => {
    const { server } = await running([rivals({ turns: alternating({ tickMs: 0 }) })], {}, await newStore());
    const [profile, other] = [newKey(), newKey()];
    const listed = async (key = profile) => (await server.matches(key))[0];
    const ada = await server.create({ game: "sandbox", name: "Ada", players: 2, profile, turnSeconds: DAY });
    const { matchId, invite } = ada;
    expect(await listed()).toMatchObject({
      matchId,
      invite,
      game: "sandbox",
      level: "field",
      stage: "lobby",
      yourMove: false,
    });
    const bo = await server.join(invite, { name: "Bo", profile: other });
    expect([(await listed()).yourMove, (await listed(other)).yourMove]).toEqual([true, false]);

    await ada.start();
    expect(await listed()).toMatchObject({ stage: "playing", turn: 1, yourMove: true, outcome: null });
    expect(await listed(other)).toMatchObject({
      yourMove: false,
      deadline: expect.closeTo(Date.now() + DAY * 1000, -6),
      others: [{ name: "Ada", side: "blue", isBot: false, isAwaited: true }],
    });
    await ada.endTurn();
    await vi.waitFor(async () => expect((await listed(other)).yourMove).toBe(true), 20_000);
    await bo.resign();
    expect(await listed()).toMatchObject({
      stage: "over",
      yourMove: false,
      deadline: null,
      outcome: { winners: ["blue"] },
    });
  });

  test("a seat is opened by its profile after a restart, with no match loaded for the list, and both tickets work", async () => {
    const { parts, journal } = spied();
    const { server, restart } = await running([rivals()], parts, await newStore());
    const { ada, bo, keys } = await duel(server);
    await Promise.all([ada.close(), bo.close()]);
    await restart();
    const load = vi.spyOn(journal(), "load");
    const [{ matchId }] = await server.matches(keys[1]);
    expect(load).not.toHaveBeenCalled();

    const opened = await server.open(matchId, keys[1]);
    expect([opened.seat, (await opened.queue(walk(opened, 9))).ok]).toEqual([1, true]);
    const claimed = await server.claim(await server.handOver(opened.ticket));
    for (const { ticket } of [claimed, bo])
      expect((await server.resume(ticket)).view.entries).toHaveLength(1);
    await (await server.open(matchId, keys[1])).resign();
    expect(await server.export(opened.ticket)).toBe(await server.export(bo.ticket));
  });

  test("matches that were stored with no index get the rows that they would have had", async () => {
    const store = await newStore();
    const { server, restart } = await running([rivals()], {}, store);
    const { ada, bo, keys } = await duel(server, { turnSeconds: DAY });
    await bo.endTurn();
    const lists = () => Promise.all(keys.map((key) => server.matches(key)));
    const before = await lists();
    const unindex = () => query(store, "delete from seats; update matches set seats_indexed = 0");
    await Promise.all([ada.close(), bo.close()]);
    await restart({}, unindex);
    expect(await lists()).toEqual(before);
  });

  test("no profile lists, opens or hides another's seat, and a kick takes a seat off the list", async () => {
    const store = await newStore();
    const { server } = await running([rivals()], {}, store);
    const { ada, keys } = await duel(server);
    const stranger = newKey();
    expect(await server.matches(stranger)).toEqual([]);
    const unknown = { code: "unknown-match", message: "This profile has no seat in such a match." };
    for (const id of [ada.matchId, "nobodys", "\u0001"]) {
      await expect(server.open(id, stranger)).rejects.toMatchObject(unknown);
      await expect(server.hide(id, stranger)).rejects.toMatchObject(unknown);
    }
    await expect(server.open(ada.matchId, keys[1], 0)).rejects.toMatchObject(unknown);

    const { ticket } = await server.open(ada.matchId, keys[1]);
    expect(JSON.stringify(await query(store, "select * from seat_tickets"))).not.toContain(
      ticket.split(".")[1],
    );
    await ada.kick(1);
    expect(await server.matches(keys[1])).toEqual([]);
    await expect(server.resume(ticket)).rejects.toMatchObject({ code: "unknown-ticket" });
  });

  test("the most pressing match comes first, and a hidden one returns with the next move", async () => {
    const { server } = await running([rivals({ turns: together({ tickMs: 0 }) })], {}, await newStore());
    const profile = newKey();
    const host = (request) =>
      server.create({ game: "sandbox", name: "Ada", players: 2, profile, ...request });
    const [week, lobby, day, over] = [
      await host({ turnSeconds: 7 * DAY }),
      await host({}),
      await host({ turnSeconds: DAY }),
      await host({}),
    ];
    for (const each of [week, day, over]) await each.start();
    await over.resign();
    const order = async () => (await server.matches(profile)).map(({ matchId }) => matchId);
    expect(await order()).toEqual([day, week, lobby, over].map(({ matchId }) => matchId));

    for (const { matchId } of [day, over, lobby]) await server.hide(matchId, profile);
    await server.hide(lobby.matchId, profile, false);
    await day.say("Still hidden");
    expect(await order()).toEqual([week.matchId, lobby.matchId]);
    await playTurn(day);
    expect(await order()).toEqual([day, week, lobby].map(({ matchId }) => matchId));
  });

  test("an opponent's plans and commits change nothing in the list, and it is not told whom a prompt asks", async () => {
    const fork = definePrompt({ text: "Well?", choices: ["yes", "no"], answered: () => undefined });
    const ask = on(events.moved, (world, { actor, to }) => to === 2 && world.ask(fork, actor, {}));
    const game = rivals({ turns: alternating({ tickMs: 0 }), prompts: { fork }, handlers: [ask] });
    const store = await newStore();
    const { server } = await running([game], {}, store);
    const { ada, keys } = await duel(server);
    const rows = () => query(store, "select * from seats order by ticket_hash");
    const before = await rows();
    await ada.queue(walk(ada, 1));
    await ada.commit();
    await ada.until(({ phase, entities }) => phase === "plan" && entities.some(({ at }) => at === 1));
    expect(await rows()).toEqual(before);

    expect(await ada.queue(walk(ada, 2))).toEqual({ ok: true });
    await ada.commit();
    await ada.until(({ prompt }) => prompt !== undefined);
    expect((await server.matches(keys[0]))[0].yourMove).toBe(true);
    expect((await server.matches(keys[1]))[0].others[0].isAwaited).toBe(false);
  });
}
