import fc from "fast-check";
import { events, on } from "takeback";
import { newKey } from "takeback/client";
import { expect, test, vi } from "vitest";
import { hashOf } from "../../src/server/store/hash.ts";
import { ResultOutbox } from "../../src/server/store/result-outbox.ts";
import { countOf, query, spied } from "../store/stores.ts";
import { admin } from "../support/admin.ts";
import { operated, started, table } from "../support/operated.ts";
import { rivals } from "../support/rivals.ts";
import { pair, running } from "../support/running.ts";
import { eventually, receiverForTest, rowsIn } from "./ended.ts";

const TOKEN = "the-operators-own-token";
const QUICK = { resultTiming: { pollMs: 10, retryMs: [10] } };

test("the hook and the webhook get the same result, with nothing secret in it", async () => {
  const [webhook, onResult, key] = [await receiverForTest(), vi.fn(), newKey()];
  const { server, dataDir } = await running([rivals()], {}, { webhook, onResult });
  const { ada, bo } = await pair(server, { profile: key });
  await bo.resign();
  await eventually(() => expect([onResult.mock.calls.length, webhook.received.length]).toEqual([1, 1]));
  const [hers, his] = ada.view.seats.map(({ side }) => side);
  const seat = { score: null, isFirstTry: false, picks: {}, statistics: {}, achievements: [], isBot: false };
  const [[result]] = onResult.mock.calls;
  expect(result).toEqual({
    id: `result_${ada.matchId}`,
    matchId: ada.matchId,
    game: "sandbox",
    level: expect.any(String),
    day: null,
    policy: "together",
    picks: {},
    endedAt: expect.stringMatching(/^\d{4}-.*Z$/),
    turns: 1,
    outcome: { winners: [hers], drawn: [], text: "The other side has resigned.", stopped: false },
    seats: [
      {
        ...seat,
        seat: 0,
        side: hers,
        name: "Ada",
        result: "won",
        resigned: false,
        player: hashOf(key),
        account: null,
      },
      {
        ...seat,
        seat: 1,
        side: his,
        name: "Bo",
        result: "lost",
        resigned: true,
        player: null,
        account: null,
      },
    ],
  });
  expect(webhook.received[0].event.data).toEqual(result);
  const [{ seed }] = await query({ dataDir }, "select seed from matches");
  for (const secret of [seed, key, ada.invite, ada.ticket])
    expect(webhook.received[0].body).not.toContain(secret);
});

test("an ending that could not be stored reaches a handler of `ended`, and not the hook", async () => {
  const [onEnded, onResult, { parts, journal }] = [vi.fn(), vi.fn(), spied()];
  const game = rivals({ handlers: [on(events.ended, () => void onEnded())] });
  const { server, dataDir } = await running([game], parts, { onResult });
  const { ada, bo } = await pair(server);
  vi.spyOn(journal(), "write").mockResolvedValueOnce("failed");
  expect([await bo.resign(), await ada.resign()]).toMatchObject([{ code: "unavailable" }, { ok: true }]);
  await eventually(async () => expect(await countOf({ dataDir }, "match_result_outbox")).toBe(0));
  expect(onEnded).toHaveBeenCalledTimes(2);
  expect(onResult.mock.calls).toMatchObject([[{ seats: [{ result: "lost" }, { result: "won" }] }, {}]]);
});

test("each try has the player as they are then: joined, with an account, renamed and erased", async () => {
  const [onResult, { parts, journal }, key, other] = [vi.fn(), spied(), newKey(), newKey()];
  const { server, get, post, idOf } = await operated([rivals()], { onResult }, parts);
  const { ada, mallory } = await started(table(server, {}, key));
  await ada.resign();
  const sentAgain = async () => {
    await eventually(async () => expect(await rowsIn(journal())).toEqual([]));
    onResult.mockClear();
    await post(`results/${ada.matchId}/retry`);
    return eventually(() => onResult.mock.lastCall[0].seats[1]);
  };
  expect(await sentAgain()).toMatchObject({ name: "Mallory", player: hashOf(key), account: null });

  const player = hashOf(other);
  await journal().profiles.change(async (rows) => {
    await rows.join(hashOf(key), player);
    await rows.accounts.add({ id: "a", issuer: "host", subject: "user-7", profile: player, made_at: 0 });
  });
  await post(`players/${player}/rename`, { name: "Guest" });
  expect(await sentAgain()).toMatchObject({ name: "Guest", player, account: "user-7" });
  expect(await get(`players/${await idOf(mallory)}`)).toMatchObject({ player });

  await post(`players/${player}/erase`);
  expect(await sentAgain()).toMatchObject({ name: null, player: null, account: null, result: "won" });
});

test("a default server writes no row and never looks for one", async () => {
  const claim = vi.spyOn(ResultOutbox.prototype, "claim");
  const { server, dataDir, url } = await running([rivals()], QUICK);
  await (await pair(server)).bo.resign();
  const counts = ["match_results", "match_result_outbox"].map((table) => countOf({ dataDir }, table));
  expect([await Promise.all(counts), claim.mock.calls]).toEqual([[1, 0], []]);
  expect((await fetch(`${url}/admin/results`)).status).toBe(404);
});

test("an operator sees what has run out of tries, also after a restart, and sends it again", async () => {
  const webhook = await receiverForTest();
  const options = { webhook: { url: webhook.url, secret: webhook.secret }, adminToken: TOKEN };
  const { server, url, restart } = await running([rivals()], QUICK, options);
  const call = async (route: string, method?: string) => (await admin(url, TOKEN, route, method)).body;
  const metrics = async () =>
    (await fetch(`${url}/metrics`, { headers: { Authorization: `Bearer ${TOKEN}` } })).text();
  webhook.answer = ({ response }) => response.writeHead(500).end();
  const ids = [(await pair(server)).ada.matchId, (await pair(server)).ada.matchId].sort();
  for (const id of ids) await call(`matches/${id}/end`, "POST");
  await eventually(async () =>
    expect(await metrics()).toContain('tries_total{destination="webhook",result="failed"} 2'),
  );

  await restart();
  expect(await eventually(metrics)).toContain('takeback_results_failed{destination="webhook"} 2');
  const page = await call("results?status=failed&limit=1");
  expect(page.results).toMatchObject([{ matchId: ids[0], tries: 2, reason: "status 500" }]);
  expect(await call(`results?after=${page.next}`)).toMatchObject({
    results: [{ matchId: ids[1] }],
    next: null,
  });
  expect(await call(`results/${ids[0]}`)).toMatchObject({
    result: { outcome: { stopped: true }, seats: [{ result: "none" }, { result: "none" }] },
    undelivered: [{ status: "failed" }],
  });

  webhook.answer = ({ response }) => response.end();
  expect(await call("results/discard?status=waiting", "POST")).toEqual({ ok: true, count: 0 });
  expect(await call(`results/${ids[1]}/discard`, "POST")).toEqual({ ok: true, count: 1 });
  expect(await call("results/retry", "POST")).toEqual({ ok: true, count: 1 });
  await eventually(async () => expect((await call("results")).results).toEqual([]));
  expect(await call(`results/${ids[1]}/retry`, "POST")).toEqual({ ok: true, count: 1 });
  await eventually(() =>
    expect(webhook.received.slice(4).map(({ id }) => id)).toEqual(ids.map((id) => `result_${id}`)),
  );
});

test("the routes want the token, and name what is wrong with a request", async () => {
  const { url } = await running([rivals()], {}, { adminToken: TOKEN, onResult: () => undefined });
  for (const [method, route, status, code] of [
    ["GET", "results?status=lost", 400, "invalid"],
    ["GET", "results?after=%00", 400, "invalid"],
    ["GET", "results/%00", 404, "unknown-match"],
    ["POST", "results/nobodys/retry", 404, "unknown-match"],
    ["POST", "results/%00/discard", 404, "unknown-match"],
    ["POST", "results/discard", 400, "invalid"],
    ["POST", "results/retry?destination=webhook", 409, "no-destination"],
  ]) {
    expect(await admin(url, TOKEN, route, method)).toMatchObject({ status, body: { code } });
    expect((await admin(url, "wrong", route, method)).status).toBe(401);
  }
});

test("no id or query makes a route fail", async () => {
  const { ask } = await operated([rivals()], { onResult: () => undefined });
  const junk = fc.string({ unit: "binary", minLength: 1 }).map(encodeURIComponent);
  const names = fc.constantFrom("status", "destination", "after", "limit", "after[a]", "__proto__");
  const routes = fc.constantFrom("", "/retry", "/discard", "/ID", "/ID/retry", "/ID/discard");
  for (const [route, id, name, value] of fc.sample(fc.tuple(routes, junk, names, junk), {
    seed: 1,
    numRuns: 120,
  })) {
    const method = /retry|discard/.test(route) ? "POST" : "GET";
    const path = `results${route.replace("ID", `~${id}`)}?${name}=~${value}`;
    expect([400, 404], path).toContain((await ask(path, method)).status);
  }
});
