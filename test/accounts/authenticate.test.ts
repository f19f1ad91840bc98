import { ascii, defineAccount, defineGame } from "takeback";
import { newKey } from "takeback/client";
import { scenario } from "takeback/testing";
import { expect, onTestFinished, test, vi } from "vitest";
import members, { authenticate, sessions } from "../../examples/members.ts";
import { LIMITS } from "../../shared/protocol/limits.ts";
import { dump, query } from "../store/stores.ts";
import { connectAs, refusal, withProvider } from "../support/accounts.ts";
import { hoard } from "../support/hoard.ts";
import { running, statusOf } from "../support/running.ts";

const HOST = { game: "hoard", name: "Ada", players: 2, spectators: true };
const runnersOf = async (player) =>
  Object.values((await player.until(({ phase }) => phase === "plan")).entities)
    .filter(({ kind }) => kind === "runner")
    .map(({ at, fields }) => [fields.title, at % 12]);

test("rules get the declared data, and nothing else of an account is stored, exported or logged", async () => {
  const row = { id: "private-id", nickname: "private-nick", email: "a@private.example", title: "Captain" };
  sessions.set("private-token", { ...row, handicap: 3 });
  const { url, server, dataDir, logged, restart } = await running([members], {}, { authenticate });
  const ada = await connectAs(url, "private-token").create({ game: "members", name: "Ada", players: 2 });
  const guest = await server.join(ada.invite, { name: "Bo", profile: newKey() });
  sessions.set("private-token", { ...row, title: "Admiral" });
  await restart();
  await Promise.all([statusOf(ada, "connected"), statusOf(guest, "connected")]);
  await ada.start();
  expect(await runnersOf(ada)).toEqual([
    ["Captain", 4],
    ["Guest", 1],
  ]);
  await Promise.all([ada.resign(), guest.resign()]);
  await ada.until(({ phase }) => phase === "over");
  const [exported, stored] = [await server.export(ada.ticket), await dump({ dataDir })];
  for (const text of [exported, stored]) expect(text).toContain("Captain");
  const others = ["seats", "match_results", "match_result_seats"].map((table) =>
    query({ dataDir }, `select * from ${table}`),
  );
  expect([exported, stored, JSON.stringify(await Promise.all(others)), logged].join()).not.toContain(
    "private",
  );
});

test("a provider's claims reach the rules only through `data`, and are not kept", async () => {
  const data = (claims) => ({ ...claims, title: claims.email.startsWith("ada@") ? "Founder" : "Member" });
  const options = { scope: "openid profile email", data };
  const { server, signedIn, dataDir, logged } = await withProvider({ games: [members] }, options);
  const ada = await (await signedIn("ada")).create({ game: "members", name: "Ada", players: 1 });
  await ada.start();
  expect((await runnersOf(ada))[0]).toEqual(["Founder", 1]);
  await ada.resign();
  const signIns = JSON.stringify(await query({ dataDir }, "select * from player_sign_ins"));
  expect([await server.export(ada.ticket), await dump({ dataDir }), signIns, logged].join()).not.toContain(
    "private",
  );
});

test("data of the wrong type or size gives way to the default, and the log names only the field", async () => {
  sessions.set("odd", { id: "odd", nickname: "", title: "x".repeat(LIMITS.accountDataBytes), handicap: 3n });
  const { url, logged } = await running([members], {}, { authenticate });
  const player = await connectAs(url, "odd").create({ game: "members", name: "Odd", players: 1 });
  await player.start();
  expect((await runnersOf(player))[0]).toEqual(["Guest", 1]);
  expect(logged.join()).toContain('"fields":["title","handicap"]');
});

test("a table takes accounts, and a slip in declaring one is named", () => {
  const play = scenario(members, "#########\n#@.....*#\n#########", { accounts: [{ title: "Captain" }] });
  expect(play.the("runner").title).toBe("Captain");
  expect(() => defineAccount({ since: null })).toThrow('field "since"');
  const definition = { name: "odd", turns: members.turns, kinds: [...members.kinds.values()], commands: {} };
  const parts = { ...definition, levels: { one: ascii("@") }, outcome: () => undefined };
  expect(() => defineGame({ ...parts, account: { title: "" } })).toThrow("defineAccount");
  const stray = defineAccount({ title: "" });
  const game = defineGame({ ...parts, setup: (world) => void stray.of(world, 0) });
  expect(() => scenario(game, "@")).toThrow("Pass it to defineGame");
});

test("a hook that refuses, throws, hangs or answers nonsense gives a refusal, and harms nobody", async () => {
  const answers = {
    good: () => ({ id: "ada", name: "ada@example.com" }),
    throws: (token) => JSON.parse(token),
    rejects: (token) => Promise.reject(new Error(`Bad: ${token}`)),
    hangs: () => new Promise(() => undefined),
    nameless: () => ({ id: 7 }),
  };
  const hook = (token: string) => answers[token.replace("private-", "")]?.(token);
  const { url, server, logged } = await running([hoard()], {}, { authenticate: hook });
  const create = (token: string) => connectAs(url, `private-${token}`).create(HOST);
  const limits = vi.spyOn(LIMITS, "signInSeconds", "get").mockReturnValue(0.2);
  onTestFinished(() => limits.mockRestore());
  await expect(create("unknown")).rejects.toMatchObject(refusal("wrong-token"));
  for (const token of ["throws", "rejects", "hangs", "nameless"])
    await expect(create(token), token).rejects.toMatchObject(refusal("sign-in-unavailable"));
  await server.join((await create("good")).invite, { name: "Guest" });
  expect((await connectAs(url, "good").account()).name).toBeNull();
  expect(logged.filter((line) => line.includes("authenticate"))).toHaveLength(4);
  expect(logged.join()).not.toContain("private");
});

test("a function is asked for a new token when the server refuses the old one", async () => {
  const { url } = await running(
    [hoard()],
    {},
    { authenticate: (token) => (token === "new" ? { id: "a" } : null) },
  );
  const token = vi.fn((refused?: string) => (refused ? "new" : "old"));
  await connectAs(url, token).create(HOST);
  expect(token.mock.calls).toEqual([[], ["old"]]);
  await expect(connectAs(url, () => "old").create(HOST)).rejects.toMatchObject(refusal("wrong-token"));
});

test("where a sign-in is required, no way leads to a seat or a view without one", async () => {
  const good = new Set(["ada", "bo"]);
  const options = {
    authenticate: (id: string) => (good.has(id) ? { id } : null),
    signIn: { required: true },
  };
  const { url, server, restart } = await running([hoard()], {}, options);
  expect((await server.catalogue()).signIn).toEqual({ required: true, oidc: false });
  const ada = await connectAs(url, "ada").create(HOST);
  const code = await server.handOver(ada.ticket);
  const ways = [
    (from) => from.create(HOST),
    (from) => from.quick({ game: "hoard", name: "Eve" }),
    (from) => from.join(ada.invite, { name: "Eve" }),
    (from) => from.open(ada.matchId, newKey()),
    (from) => from.claim(code),
    (from) => from.resume(ada.ticket),
    (from) => from.watch(ada.invite),
  ];
  for (const way of ways) {
    await expect(way(server), `${way}`).rejects.toMatchObject(refusal("sign-in-required"));
    await expect(way(connectAs(url, "eve")), `${way}`).rejects.toMatchObject(refusal("wrong-token"));
  }
  const bo = await connectAs(url, "bo").join(ada.invite, { name: "Bo" });
  good.delete("bo");
  await restart();
  await Promise.all([statusOf(ada, "connected"), statusOf(bo, "closed")]);
  expect(bo.problem).toContain("Sign in again");
});

test("a server with no sign-in ignores a token, which may be a proxy's", async () => {
  const { url, server } = await running([hoard()]);
  const [client, profile] = [connectAs(url, "proxy"), newKey()];
  await client.create({ ...HOST, profile });
  expect(await server.matches(profile)).toHaveLength(1);
  expect(await server.catalogue()).not.toHaveProperty("signIn");
  await expect(client.account()).rejects.toMatchObject(refusal("sign-in-off"));
});
