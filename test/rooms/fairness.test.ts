import { matchMaker } from "@colyseus/core";
import { defineCommand, live, target } from "takeback";
import { expect, onTestFinished, test, vi } from "vitest";
import { LIMITS } from "../../shared/protocol/limits.ts";
import { post, rawRoom, reserve } from "../support/raw.ts";
import { pair, running, waiting } from "../support/running.ts";
import { sandbox } from "../support/sandbox.ts";
import { spin } from "../support/spin.ts";

const PATIENTLY = { timeout: 60_000, interval: 50 };
const TOKEN = "the-operators-own-token";

/** A game in which each candidate of `ponder` takes a millisecond, so that one `options` takes as many as it has nodes. */
function ponderous() {
  const count = { candidates: 0 };
  const ponder = defineCommand({
    label: "Ponder",
    cost: 1,
    input: { at: target.node() },
    execute() {
      count.candidates += 1;
      spin(1);
    },
  });
  return { game: sandbox({ commands: { ponder } }), count };
}

async function solo(server, request = {}) {
  const player = await server.create({ game: "sandbox", name: "Ada", players: 1, ...request });
  await player.start();
  return player;
}

/** Fills a seat's requests in flight, and counts the answers. */
function flood(player) {
  const state = { answered: 0 };
  for (let count = 0; count < LIMITS.intentsInFlight; count++)
    void player.options(player.view.actors[0], "ponder").then(() => state.answered++);
  return state;
}

test("a seat that asks all it may holds up neither another match nor its own partner", async () => {
  const { server } = await running([ponderous().game]);
  const [{ ada, bo }, bystander] = [await pair(server), await solo(server)];
  const hog = flood(ada);
  await expect.poll(() => hog.answered, PATIENTLY).toBeGreaterThan(0);
  for (const player of [bystander, bo, bystander, bo])
    expect(await player.queue(waiting(player))).toEqual({ ok: true });
  expect(hog.answered).toBeLessThan(LIMITS.intentsInFlight / 2);
  await expect.poll(() => hog.answered, PATIENTLY).toBe(LIMITS.intentsInFlight);
});

test("questions whose socket has closed are not worked out", async () => {
  const { game, count } = ponderous();
  const { server, url } = await running([game]);
  const ada = await solo(server);
  const [actor] = ada.view.actors;
  await ada.options(actor, "ponder");
  const each = count.candidates;
  const room = await rawRoom(url, (await reserve(url, ada.ticket)).reservation);
  const asked = Array.from({ length: LIMITS.intentsInFlight }, () =>
    room.request("options", { actor, type: "ponder" }),
  );
  void Promise.allSettled(asked);
  await asked[0];
  room.connection.close();
  // A seat's requests keep their order, so this comes after all that the questions still cost.
  await server.resume(ada.ticket);
  expect(count.candidates).toBeLessThan((each * LIMITS.intentsInFlight) / 2);
});

test("under overload an address gets no new match, with a time to retry, while running matches and others go on", async () => {
  const options = { adminToken: TOKEN, trustedProxies: ["loopback"], quotas: { waitMs: 10 } };
  const { server, url, logged } = await running([ponderous().game], {}, options);
  const hogs = [];
  while (hogs.length < 12) hogs.push(await solo(server));
  const bystander = await solo(server);
  let isFlooding = true;
  const floods = hogs.map(async (hog) => {
    while (isFlooding) await hog.options(hog.view.actors[0], "ponder");
  });
  const metrics = () =>
    fetch(`${url}/metrics`, { headers: { Authorization: `Bearer ${TOKEN}` } }).then((r) => r.text());
  await expect.poll(metrics, PATIENTLY).toContain("\ntakeback_overloaded 1");

  const create = (headers = {}) => post(`${url}/api/matches`, { game: "sandbox", name: "Cy" }, headers);
  const refusal = await create();
  const body = await refusal.json();
  expect([refusal.status, body.code]).toEqual([503, "overloaded"]);
  expect(body.retryAfterSeconds).toBeGreaterThanOrEqual(5);
  expect(refusal.headers.get("Retry-After")).toBe(`${body.retryAfterSeconds}`);
  expect((await create({ "X-Forwarded-For": "192.0.2.7" })).status).toBe(200);
  const back = await server.resume(bystander.ticket);
  expect(await back.queue(waiting(back))).toEqual({ ok: true });
  expect(await fetch(`${url}/readyz`).then((response) => response.json())).toMatchObject({
    ok: true,
    overloaded: true,
  });
  const text = await metrics();
  for (const line of ['shed_total{work="match"} 1', 'http_refusals_total{code="overloaded"} 1'])
    expect(text).toContain(`takeback_${line}`);
  expect(text).toMatch(/takeback_questions_total\{type="options"\} [1-9]/);
  expect(text).toMatch(/takeback_wait_seconds_count [1-9]/);
  expect(text).toMatch(/takeback_store_bytes [1-9]/);

  isFlooding = false;
  await Promise.all(floods);
  await expect.poll(async () => (await create()).status, PATIENTLY).toBe(200);
  expect(logged.join()).toMatch(/"costliest":\["[\w-]+".*is overloaded.*no longer overloaded/s);
});

test("idle lobbies hide neither a quick match nor another game's lobbies", async () => {
  // On a slow machine, so many at once would count as overload.
  const { server } = await running([sandbox(), sandbox({ name: "other" })], { quotas: { waitMs: 60_000 } });
  const open = (game: string) => server.create({ game, name: "Idle", players: 2, public: true });
  await Promise.all(Array.from({ length: LIMITS.listedMatches + 1 }, () => open("sandbox")));
  const other = await open("other");
  const ada = await server.quick({ game: "sandbox", name: "Ada" });
  expect((await server.quick({ game: "sandbox", name: "Bo" })).matchId).toBe(ada.matchId);
  const listed = await server.list();
  expect(listed).toHaveLength(LIMITS.listedMatches);
  expect(listed.map(({ invite }) => invite)).toContain(other.invite);
});

test("a match's log lines tell its life, each once", async () => {
  const { server, logged, restart } = await running([sandbox()]);
  const ada = await solo(server);
  await restart();
  await ada.resign();
  await restart();
  await server.resume(ada.ticket);
  const lines = logged.map((line) => JSON.parse(line)).filter(({ match }) => match === ada.matchId);
  expect(lines.map(({ msg }) => msg)).toEqual(["Match created", "Match started", "Match ended"]);
});

function shiftClock(ms: number) {
  const real = Date.now.bind(Date);
  const clock = vi.spyOn(Date, "now").mockImplementation(() => real() + ms);
  onTestFinished(() => clock.mockRestore());
  return clock;
}

test("a match in real time ticks on when the clock goes back an hour", async () => {
  const { server } = await running([sandbox({ turns: live({ tickMs: 5, ticks: 4 }) })]);
  const ada = await solo(server);
  await ada.until(({ tick }) => tick > 1);
  shiftClock(-3_600_000);
  const { tick } = ada.view;
  await expect.poll(() => ada.view.tick, PATIENTLY).toBeGreaterThan(tick + 3);
});

test("a clock that jumps ahead ends no turn, also of a match that is loaded meanwhile, and a deadline that it set is brought back", async () => {
  const { server, restart } = await running([sandbox()]);
  const ada = await solo(server, { turnSeconds: 3600 });
  const { deadline } = await ada.until((view) => view.deadline !== null);
  const clock = shiftClock(100 * 86_400_000);
  await ada.queue(waiting(ada));
  await ada.undo();
  expect([ada.view.turn, ada.view.deadline]).toEqual([1, deadline]);
  await ada.close();
  await expect.poll(() => matchMaker.stats.local.roomCount, PATIENTLY).toBe(0);
  const back = await server.resume(ada.ticket);
  expect([back.view.turn, back.view.deadline]).toEqual([1, deadline]);

  await restart();
  const bo = await solo(server, { turnSeconds: 3600 });
  await bo.until((view) => view.deadline !== null);
  await bo.close();
  clock.mockRestore();
  await restart();
  const { view } = await server.resume(bo.ticket);
  expect(view.deadline).toBeLessThan(Date.now() + 3_610_000);
});
