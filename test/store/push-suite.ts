import { alternating, live, together } from "takeback";
import { newKey } from "takeback/client";
import { afterEach, expect, test, vi } from "vitest";
import { type Mailbox, pushService } from "../support/push-service.ts";
import { rivals } from "../support/rivals.ts";
import { running } from "../support/running.ts";
import { countOf, type NewStore, query, spied } from "./stores.ts";

const HOUR_MS = 60 * 60 * 1000;
const DAY = 24 * 60 * 60;
const TIMING = { pollMs: 20, retryMs: [20, 40, 60] };

const eventually = (check: () => unknown) => vi.waitFor(check, { timeout: 20_000, interval: 20 });
const received = (mailbox: Mailbox, titles: string[]) =>
  eventually(() => expect(mailbox.titles()).toEqual(titles));

export function pushSuite(newStore: NewStore) {
  afterEach(() => vi.restoreAllMocks());

  async function setUp({ turns = alternating({ tickMs: 0 }), pushTiming = {} } = {}) {
    const [service, other, store] = await Promise.all([pushService(), pushService(), newStore()]);
    const push = { services: [service.origin, other.origin] };
    const options = { ...store, push, allowedOrigins: ["https://play.example.com"] };
    const { parts, journal } = spied();
    const started = await running(
      [rivals({ turns })],
      { ...parts, pushTiming: { ...TIMING, ...pushTiming } },
      options,
    );
    const { server } = started;

    const subscribed = async (key = newKey(), at = service) => {
      const mailbox = at.subscribe(await server.pushKey());
      await server.subscribePush(key, mailbox.address);
      return { key, mailbox };
    };
    /** Until nothing in the outbox is due or under way. */
    const settled = () =>
      eventually(async () => {
        const soon = `select kind from push_outbox where due_at < ${Date.now() + 10 * 60_000}`;
        expect(await query(store, soon)).toEqual([]);
      });
    /** Ada hosts, and moves first. Bo has joined under this key, and has left. */
    const match = async (key: string, request = {}) => {
      const ada = await server.create({
        game: "sandbox",
        name: "Ada",
        players: 2,
        turnSeconds: DAY,
        ...request,
      });
      const bo = await server.join(ada.invite, { name: "Bo", profile: key });
      await ada.start();
      await bo.until(({ phase }) => phase !== "lobby");
      await settled();
      await bo.close();
      await ada.until(({ seats }) => !seats[1].connected);
      return ada;
    };
    const bosMove = async (key: string, request = {}) => {
      const ada = await match(key, request);
      await ada.endTurn();
      await eventually(async () => {
        const listed = (await server.matches(key)).find(({ matchId }) => matchId === ada.matchId);
        expect(listed).toMatchObject({ yourMove: true });
      });
      return ada;
    };
    const realNow = Date.now;
    const setClock = (hours: number) =>
      vi.spyOn(Date, "now").mockImplementation(() => realNow() + hours * HOUR_MS);
    return { ...started, journal, store, service, other, subscribed, settled, match, bosMove, setClock };
  }

  test("a player who is away is told once of the move, of short time and of the end, across restarts", async () => {
    const { server, restart, subscribed, settled, bosMove, setClock } = await setUp();
    const { key, mailbox } = await subscribed();
    const ada = await bosMove(key, { name: "<b>Ada</b>" });
    await received(mailbox, ["Your move"]);
    const [{ deadline }] = await server.matches(key);
    const [{ message, headers }] = mailbox.requests;
    expect(message).toMatchObject({ kind: "move", matchId: ada.matchId, invite: ada.invite });
    expect(message.body).toBe("Turn 1\nWith \u2068<b>Ada</b>\u2069");
    expect(headers.topic).toMatch(/^[\w-]{32}$/);

    // The match is loaded again, and writes all its seats anew.
    await restart();
    await ada.say("Hello");
    await settled();
    await restart({}, () => setClock(19));
    await received(mailbox, ["Your move", "Time is short"]);
    expect(mailbox.requests[1]).toMatchObject({ message: { deadline }, headers: { urgency: "high" } });
    expect(Number(mailbox.requests[1].headers.ttl) / 3600).toBeCloseTo(5, 1);

    await ada.resign();
    await received(mailbox, ["Your move", "Time is short", "You won"]);
    const late = await subscribed(key);
    await restart();
    await (await server.resume(ada.ticket)).close();
    await settled();
    expect([mailbox.requests.length, late.mailbox.requests.length]).toEqual([3, 0]);
  });

  test("a player who is connected is told nothing, and a move that has been made needs no reminder", async () => {
    const { server, subscribed, settled, match, setClock } = await setUp();
    const { key, mailbox } = await subscribed();
    const ada = await match(key);
    const bo = await server.open(ada.matchId, key);
    await ada.endTurn();
    await eventually(async () => expect((await server.matches(key))[0].yourMove).toBe(true));
    await settled();
    await bo.endTurn();
    await bo.close();
    await ada.until(({ turn }) => turn === 2);
    setClock(19);
    await settled();
    expect(mailbox.requests).toEqual([]);
  });

  test("a device that subscribes in the middle of a turn gets its reminder", async () => {
    const { store, subscribed, bosMove, setClock, server } = await setUp();
    const key = newKey();
    await bosMove(key);
    await eventually(async () => expect((await server.matches(key))[0].deadline).not.toBeNull());
    expect(await countOf(store, "push_outbox")).toBe(0);
    const { mailbox } = await subscribed(key);
    setClock(19);
    await received(mailbox, ["Time is short"]);
  });

  test.each([
    ["turns of a minute", together(), { turnSeconds: 60 }, []],
    ["real time", live(), { turnSeconds: undefined }, []],
    ["turns without a timer", together(), { turnSeconds: undefined }, ["You won"]],
  ])("fast play is not notified: %s", async (_, turns, request, titles) => {
    const { subscribed, settled, match } = await setUp({ turns });
    const { key, mailbox } = await subscribed();
    const ada = await match(key, request);
    await ada.resign();
    await ada.until(({ outcome }) => outcome !== null);
    await settled();
    expect(mailbox.titles()).toEqual(titles);
  });

  test("what waits in the outbox survives a restart, and is dropped if it is no longer true", async () => {
    const { server, restart, subscribed, settled, bosMove } = await setUp({
      pushTiming: { pollMs: HOUR_MS },
    });
    const [waiting, moved] = [await subscribed(), await subscribed()];
    const { matchId } = await bosMove(moved.key);
    const bo = await server.open(matchId, moved.key);
    await bo.endTurn();
    await bo.close();
    await restart();
    await settled();
    await bosMove(waiting.key);
    expect(waiting.mailbox.requests).toEqual([]);
    await restart();
    await received(waiting.mailbox, ["Your move"]);
    expect(moved.mailbox.requests).toEqual([]);
  });

  test("a notification is left to the node that holds its match, and of two that read it one gets it", async () => {
    const { journal, restart, store, subscribed, bosMove } = await setUp({ pushTiming: { pollMs: HOUR_MS } });
    await (await bosMove((await subscribed()).key)).close();
    await restart({ push: false });
    const { push } = journal();
    const dueFor = (leaseId: string) =>
      push.due({ now: Date.now(), limit: 9, leaseId, games: ["sandbox"], busy: [] });
    await query(
      store,
      `insert into nodes (id, name, matches, reachable, expires_at) values ('a', 'a', 1, 1, ${Date.now() + HOUR_MS})`,
    );
    await query(store, "update matches set owner = 'a'");
    expect([(await dueFor("a")).length, (await dueFor("b")).length]).toEqual([1, 0]);

    await query(store, "update nodes set expires_at = 0");
    const [{ row }] = await dueFor("b");
    const claims = await Promise.all([1, 2].map(() => push.reschedule(row, Date.now() + HOUR_MS, 1)));
    expect([claims.filter(Boolean).length, await dueFor("b")]).toEqual([1, []]);
  });

  test("a failure is tried four times, a refusal once, a redirect is not followed, and 404 and 410 unsubscribe", async () => {
    const { store, logged, service, other, subscribed, settled, bosMove } = await setUp();
    const elsewhere = other.subscribe("");
    const cases: [Mailbox["answers"], requests: number, subscriptions: number][] = [
      [[410], 1, 0],
      [[404], 1, 0],
      [[500, 503], 3, 1],
      [[500, 500, 500, 500, 500], 4, 2],
      [[403], 1, 3],
      [[[307, { Location: elsewhere.address.endpoint }]], 1, 4],
    ];
    for (const [answers, ...expected] of cases) {
      const { key, mailbox } = await subscribed();
      mailbox.answers.push(...answers);
      await bosMove(key);
      await settled();
      expect([mailbox.requests.length, await countOf(store, "push_subscriptions")]).toEqual(expected);
    }
    expect(elsewhere.requests).toEqual([]);
    expect(logged.filter((line) => line.includes("not delivered"))).toHaveLength(1);
    expect(logged.join()).not.toContain(`${service.origin}/`);
  });

  test("Retry-After is honoured, and a request that hangs is cut off and tried again", async () => {
    const { subscribed, bosMove } = await setUp({ pushTiming: { timeoutMs: 1500 } });
    const { key, mailbox } = await subscribed();
    mailbox.answers.push([429, { "Retry-After": "1" }], "hang");
    await bosMove(key);
    await received(mailbox, ["Your move", "Your move", "Your move"]);
    expect(mailbox.requests[1].at - mailbox.requests[0].at).toBeGreaterThanOrEqual(1000);
  });

  test("a service that hangs gets 16 requests, and holds up no other service, no match and no shutdown", async () => {
    const { server, other, restart, subscribed, match } = await setUp({ pushTiming: { timeoutMs: 200_000 } });
    const [stuck, free] = [await subscribed(), await subscribed(newKey(), other)];
    stuck.mailbox.answers.push(...Array(16).fill("hang"));
    const hosts = [];
    for (const { key } of [...Array(18).fill(stuck), free]) hosts.push(await match(key));
    for (const ada of hosts) await ada.endTurn();
    await received(free.mailbox, ["Your move"]);
    await eventually(async () =>
      expect((await server.matches(stuck.key)).every(({ yourMove }) => yourMove)).toBe(true),
    );
    await eventually(() => expect(stuck.mailbox.requests).toHaveLength(16));
    await restart();
    await eventually(() => expect(stuck.mailbox.requests).toHaveLength(16 + 18));
  });

  test("each of a profile's devices is told, until it unsubscribes or is revoked", async () => {
    const { server, store, subscribed, settled, bosMove, match } = await setUp();
    const [phone, laptop, tablet, stranger] = [
      await subscribed(),
      await subscribed(),
      await subscribed(),
      await subscribed(),
    ];
    // The phone's seat is stored under an id that is then joined into another.
    const ada = await match(phone.key);
    await server.link(phone.key, await server.linkCode(laptop.key));
    await server.link(tablet.key, await server.linkCode(laptop.key));
    await ada.endTurn();
    for (const { mailbox } of [phone, laptop, tablet]) await received(mailbox, ["Your move"]);

    const own = (await server.devices(phone.key)).devices.find(({ isThis }) => isThis);
    await server.revoke(laptop.key, own.id);
    await server.unsubscribePush(tablet.key);
    await expect(server.subscribePush(phone.key, phone.mailbox.address)).rejects.toMatchObject({
      code: "revoked",
    });
    await bosMove(laptop.key);
    await ada.resign();
    await settled();
    expect([phone, laptop, tablet, stranger].map(({ mailbox }) => mailbox.requests.length)).toEqual([
      1, 3, 1, 0,
    ]);
    expect(await countOf(store, "push_subscriptions")).toBe(2);
  });

  test("the list of services is checked on subscribing and again on sending, and push can be turned off", async () => {
    const { server, restart, store, subscribed, settled, bosMove } = await setUp();
    const { key, mailbox } = await subscribed();
    const { address } = mailbox;
    const offCurve = { ...address, keys: { ...address.keys, p256dh: `B${"A".repeat(86)}` } };
    await expect(server.subscribePush(key, offCurve)).rejects.toThrow("a point on the curve");
    await restart({ push: {} });
    await expect(server.subscribePush(key, address)).rejects.toMatchObject({ code: "unknown-push-service" });
    await bosMove(key);
    await settled();
    expect([mailbox.requests, await countOf(store, "push_subscriptions")]).toEqual([[], 1]);

    await restart({ push: false });
    expect(await server.pushKey()).toBeNull();
    await expect(server.subscribePush(key, address)).rejects.toMatchObject({ code: "push-off" });
  });

  test("an endpoint has one device, a signature names the page's origin, and an unrenewed subscription goes", async () => {
    const { url, restart, store, subscribed, bosMove } = await setUp();
    const { mailbox } = await subscribed();
    const profile = newKey();
    await fetch(`${url}/api/push/subscribe`, {
      method: "POST",
      headers: { "Content-Type": "application/json", Origin: "https://play.example.com" },
      body: JSON.stringify({ profile, subscription: { ...mailbox.address, expirationTime: null } }),
    });
    expect(await countOf(store, "push_subscriptions")).toBe(1);
    await bosMove(profile);
    await received(mailbox, ["Your move"]);
    expect(mailbox.requests[0].subject).toBe("https://play.example.com");
    await query(store, `update push_subscriptions set renewed_at = renewed_at - ${181 * DAY * 1000}`);
    await restart();
    await eventually(async () => expect(await countOf(store, "push_subscriptions")).toBe(0));
  });
}
