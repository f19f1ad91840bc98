import { once } from "node:events";
import { expect, test } from "vitest";
import WebSocket from "ws";
import { networkAddresses } from "../../src/server/service/addresses.ts";
import { post, rawRoom, reserve, statusOfRaw } from "../support/raw.ts";
import { pair, running, waiting } from "../support/running.ts";
import { sandbox } from "../support/sandbox.ts";

const games = [sandbox()];

test("Colyseus's matchmaking routes are not there", async () => {
  const { url } = await running(games);
  for (const method of ["create", "joinOrCreate", "join", "joinById", "reconnect"]) {
    expect((await post(`${url}/matchmake/${method}/match`, {})).status).toBe(404);
  }
  expect((await fetch(`${url}/healthz`)).status).toBe(200);
});

test("a page of another origin gets neither a seat nor a socket, unless it is listed", async () => {
  const { url } = await running(games, {}, { allowedOrigins: ["https://friend.example"] });
  const from = (origin) => post(`${url}/api/matches`, { game: "sandbox", name: "A" }, { origin });
  const stranger = await from("https://stranger.example");
  expect([stranger.status, stranger.headers.get("access-control-allow-origin")]).toEqual([403, null]);
  expect((await from("https://friend.example")).headers.get("access-control-allow-origin")).toBe(
    "https://friend.example",
  );
  expect((await from(url)).status).toBe(200);
  const art = await fetch(`${url}/art?game=sandbox&level=yard`, {
    headers: { origin: "https://friend.example" },
  });
  expect(art.headers.get("access-control-allow-origin")).toBe("https://friend.example");
  const [error] = await once(
    new WebSocket((await reserve(url)).socketUrl, { origin: "https://stranger.example" }),
    "error",
  );
  expect(error.message).toContain("403");
});

test.each([
  ["not JSON", "{", 400, "invalid"],
  ["not an object", "[]", 400, "invalid"],
  ["too large", { game: "sandbox", name: "x".repeat(500_000) }, 413, "too-large"],
  ["with a spare key", { game: "sandbox", name: "A", seed: 1 }, 400, "invalid"],
  ["with a line break in the name", { game: "sandbox", name: "A\nB" }, 400, "invalid"],
  ["for a game that every object has", { game: "__proto__", name: "A" }, 400, "unknown-game"],
])("a body that is %s is refused", async (_, body, status, code) => {
  const response = await post(`${(await running(games)).url}/api/matches`, body);
  expect([response.status, (await response.json()).code]).toEqual([status, code]);
});

test("malformed headers and addresses leave the server up", async () => {
  const { url } = await running(games);
  const upgrade = "Host: a\r\nConnection: Upgrade\r\nUpgrade: websocket";
  expect(await statusOfRaw(url, "GET /healthz HTTP/1.1\r\nHost: [bad host")).toBe(200);
  expect(await statusOfRaw(url, "GET /healthz HTTP/1.1\r\nHost: a\r\nX-Forwarded-Proto: https, http")).toBe(
    200,
  );
  expect(await statusOfRaw(url, "GET /%E0%A4%A HTTP/1.1\r\nHost: a")).toBe(404);
  expect(await statusOfRaw(url, `GET http://[ HTTP/1.1\r\n${upgrade}`)).toBe(403);
  expect(await statusOfRaw(url, `GET /play HTTP/1.1\r\n${upgrade}`)).toBe(403);
  expect((await fetch(`${url}/healthz`)).status).toBe(200);
});

test("a socket without a reservation gets nothing", async () => {
  const { url } = await running(games);
  const { socketUrl } = await reserve(url);
  for (const session of ["123456789", "__proto__"]) {
    const [code] = await once(new WebSocket(socketUrl.replace(/=.*/, `=${session}`)), "close");
    expect(code).toBe(4002);
  }
});

test("a malformed intent gets one refusal, and the socket stays open", async () => {
  const { url } = await running(games);
  const room = await rawRoom(url, (await reserve(url)).reservation);
  const start = { id: "a:1", turn: 1, action: { type: "start" } };
  const malformed = [
    undefined,
    null,
    7,
    {},
    { ...start, seat: 1 },
    { ...start, id: "" },
    { ...start, action: { type: "win" } },
  ];
  for (const type of ["intent", "options", "usable", "preview", "candidates"]) {
    for (const sent of malformed)
      expect(await room.request(type, sent)).toMatchObject({ ok: false, code: "invalid" });
  }
  expect(await room.request("intent", start)).toEqual({ ok: true });
});

test("a resent intent gets the same reply in a later turn and room; a new one for an earlier turn is refused", async () => {
  const { url, server } = await running(games);
  const { reservation, ticket } = await reserve(url);
  const queue = { id: "a:2", turn: 1, action: { type: "queue", command: { type: "wait", actor: "pawn-1" } } };
  const first = await rawRoom(url, reservation);
  await first.request("intent", { id: "a:1", turn: 1, action: { type: "start" } });
  await first.request("intent", queue);
  await first.request("intent", { id: "a:3", turn: 1, action: { type: "endTurn" } });
  await first.leave();

  const second = await rawRoom(url, (await (await post(`${url}/api/resume`, { ticket })).json()).reservation);
  expect(await second.request("intent", queue)).toEqual({ ok: true });
  expect(await second.request("intent", { ...queue, id: "a:4" })).toMatchObject({ code: "wrong-turn" });
  expect((await server.resume(ticket)).view).toMatchObject({ turn: 2, plan: [] });
});

test("malformed frames cost their sender its socket at most, and a match next door plays on", async () => {
  const { url, server } = await running(games);
  const { ada } = await pair(server);
  const named = (type) => [0xa0 + type.length, ...Buffer.from(type)];
  const frames = [
    [],
    [13],
    [13, 0xdb, 255],
    [13, ...named("constructor")],
    [13, ...named("intent"), 0xc1],
    [17, ...named("x")],
  ];
  for (const frame of [...frames, Array(5000).fill(13)]) {
    const socket = new WebSocket((await reserve(url)).socketUrl);
    await once(socket, "message");
    socket.send(Buffer.from([10]));
    socket.send(Buffer.from(frame));
    socket.close();
    await once(socket, "close");
  }
  expect(await ada.queue(waiting(ada))).toEqual({ ok: true });
});

test("a socket that asks before acknowledging its seat is closed, since its answers could never be sent", async () => {
  const socket = new WebSocket((await reserve((await running(games)).url)).socketUrl);
  await once(socket, "message");
  socket.send(Buffer.from([21, 1, 0xa1, 120]));
  expect((await once(socket, "close"))[0]).toBe(1002);
});

test("the client refuses a spare 500 KB argument itself, and keeps its seat", async () => {
  const { ada } = await pair((await running(games)).server);
  expect(await ada.queue({ ...waiting(ada), spare: "x".repeat(500_000) })).toMatchObject({
    code: "too-large",
  });
  expect(await ada.queue(waiting(ada))).toEqual({ ok: true });
});

test("the address to share is a real network's before a virtual one's", () => {
  const at = (address, internal = false) => [{ address, internal, family: "IPv4" }];
  const interfaces = { lo: at("127.0.0.1", true), docker0: at("172.17.0.1"), wlan0: at("192.168.1.7") };
  expect(networkAddresses(2567, interfaces)).toEqual(["http://192.168.1.7:2567", "http://172.17.0.1:2567"]);
});
