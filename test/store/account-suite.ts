import { createECDH, randomBytes } from "node:crypto";
import { pino } from "pino";
import { alternating } from "takeback";
import { newKey, type Server } from "takeback/client";
import { expect, test } from "vitest";
import { LIMITS } from "../../shared/protocol/limits.ts";
import { Accounts } from "../../src/server/accounts/accounts.ts";
import { hashOf } from "../../src/server/store/hash.ts";
import { connectAs, refusal, withProvider } from "../support/accounts.ts";
import { hoard, loot, toldTo } from "../support/hoard.ts";
import { operated, table } from "../support/operated.ts";
import { pushService } from "../support/push-service.ts";
import { rivals } from "../support/rivals.ts";
import { running, statusOf } from "../support/running.ts";
import { sandbox } from "../support/sandbox.ts";
import { countOf, journalAt, type NewStore, query, spied, tablesWith } from "./stores.ts";

const SOLO = { game: "hoard", name: "Ada", players: 1, startsWhenFull: true };
const ENDED = refusal("wrong-token");
const merge = (one, other) => ({ wins: one.wins + other.wins, gold: one.gold + other.gold });
const authenticate = (id: string) => ({ id });

const win = async (server: Server, gold: number, profile?: string) =>
  loot([await server.create({ ...SOLO, profile }), gold]);
const goldOf = async (server: Server, key?: string) =>
  (await server.profile(key)).games.hoard?.progress?.data.gold;

function pushAddress() {
  const keys = {
    p256dh: createECDH("prime256v1").generateKeys("base64url"),
    auth: randomBytes(16).toString("base64url"),
  };
  return { endpoint: `https://127.0.0.1:1/${newKey()}`, keys };
}
const push = { services: ["https://127.0.0.1:1"] };

export function accountSuite(newStore: NewStore) {
  test("a guest's record and running match join the account, and no key or code opens it afterwards", async () => {
    const store = await newStore();
    const { server, signedIn } = await withProvider({ ...store, games: [hoard({ merge })] });
    const [desk, phone] = [newKey(), newKey()];
    await win(server, 3, desk);
    await server.link(phone, await server.linkCode(desk, { settings: { name: "Ada", speed: 2 } }));
    const codes = [await server.linkCode(desk), await server.recoveryKey(desk)];
    const underWay = await server.create({ ...SOLO, profile: phone });

    const ada = await signedIn("ada");
    await win(ada, 4);
    await ada.settings(newKey(), { speed: 4 });
    expect(await goldOf(ada, desk)).toBe(7);
    expect(await ada.settings(desk)).toEqual({ name: "Ada", speed: 4 });
    const elsewhere = await signedIn("ada");
    await loot([await elsewhere.open(underWay.matchId), 5]);
    expect(await goldOf(ada, phone)).toBe(12);
    expect(await elsewhere.matches()).toHaveLength(3);

    for (const key of [desk, phone])
      await expect(server.profile(key)).rejects.toMatchObject(refusal("revoked"));
    for (const code of codes)
      await expect(server.link(newKey(), code)).rejects.toMatchObject(refusal("unknown-code"));
    expect(await goldOf(await signedIn("bo"), desk)).toBeUndefined();
    const code = await server.linkCode(newKey());
    for (const call of [
      () => ada.linkCode(desk),
      () => ada.recoveryKey(desk),
      () => ada.link(desk, code),
      () => ada.changeKey(desk, newKey()),
    ])
      await expect(call()).rejects.toMatchObject(refusal("signed-in"));
  });

  test("signing out ends one sign-in or all, with their notifications, and so does time", async () => {
    const store = await newStore();
    const { parts, journal } = spied();
    const { url, server, visit, tokenOf, signedIn, restart } = await withProvider(
      { ...store, push },
      {},
      parts,
    );
    // Nothing of a login is in the process that began it.
    const begun = await visit("ada");
    await restart();
    const token = await server.finishSignIn(begun);
    const all = [connectAs(url, token), await signedIn("ada"), await signedIn("ada"), await signedIn("bo")];
    for (const each of all) await each.subscribePush(newKey(), pushAddress());
    expect(JSON.stringify(await query(store, "select * from player_sign_ins"))).not.toContain(token);
    await expect(server.profile(token)).rejects.toMatchObject(refusal("invalid"));
    const [desk, phone, tablet, bo] = all;

    await desk.signOut();
    await expect(desk.matches()).rejects.toMatchObject(ENDED);
    expect(await countOf(store, "push_subscriptions")).toBe(3);
    await phone.signOut({ everywhere: true });
    await expect(tablet.matches()).rejects.toMatchObject(ENDED);
    expect(await countOf(store, "push_subscriptions")).toBe(1);
    await bo.matches();

    const last = await tokenOf("ada");
    await query(store, `update player_sign_ins set expires_at = ${Date.now()} where id <> '${hashOf(last)}'`);
    await expect(bo.matches()).rejects.toMatchObject(ENDED);
    await journal().maintain();
    const tables = ["push_subscriptions", "profile_devices", "player_sign_ins"];
    expect(await Promise.all(tables.map((table) => countOf(store, table)))).toEqual([0, 0, 1]);
  });

  test("requests at once on two nodes make one account, and a record joins one account only", async () => {
    const store = await newStore();
    const { parts, journal } = spied();
    const { server } = await running([hoard()], parts, store);
    const key = newKey();
    await win(server, 1, key);
    const first = journal();
    const journals = [first, store.databaseUrl ? await journalAt(store) : first];
    const log = pino({ level: "silent" });
    const nodes = journals.map((journal) => new Accounts({ games: [], journal, log, authenticate }));
    await Promise.all(nodes.flatMap((node) => ["ada", "bo", "ada"].map((token) => node.keyFor(token, key))));
    expect([await countOf(store, "player_accounts"), await countOf(store, "profile_joins")]).toEqual([2, 1]);
  });

  test("an empty guest uses up no join, and a full account leaves a guest as they were", async () => {
    const store = await newStore();
    const { url, server } = await running([hoard()], {}, { ...store, authenticate });
    const [ada, key] = [connectAs(url, "ada"), newKey()];
    await win(ada, 2, key);
    expect(await countOf(store, "profile_joins")).toBe(0);
    expect(await goldOf(server, key)).toBeUndefined();

    const [{ profile }] = await query(store, "select profile from player_accounts");
    const rows = Array.from(
      { length: LIMITS.joinedProfiles - 1 },
      (_, index) => `('${index}', '${profile}')`,
    );
    await query(store, `insert into profile_joins values ${rows}`);
    await win(server, 9, key);
    expect([await goldOf(ada, key), await goldOf(server, key)]).toEqual([2, 9]);
  });

  test("an erased account is signed out, starts again empty, and keeps its ban", async () => {
    const store = await newStore();
    const { url, signedIn } = await withProvider({ ...store, push, adminToken: "operator" });
    const ada = await signedIn("ada");
    await win(ada, 3);
    await ada.subscribePush(newKey(), pushAddress());
    const [{ profile }] = await query(store, "select profile from player_accounts");
    const ban = { method: "POST", headers: { Authorization: "Bearer operator" } };
    expect((await fetch(`${url}/admin/players/${profile}/ban`, ban)).status).toBe(200);
    const download = JSON.stringify(await ada.download());
    expect(download).toContain("private-subject-ada");
    expect(download).not.toContain(profile);

    await ada.erase();
    await expect(ada.matches()).rejects.toMatchObject(ENDED);
    expect(await tablesWith(store, "private")).toEqual([]);
    expect(await countOf(store, "push_subscriptions")).toBe(0);
    const again = await signedIn("ada");
    expect([await again.profile(), await again.matches()]).toEqual([{ games: {} }, []]);
    expect(await query(store, "select profile from player_accounts")).not.toEqual([{ profile }]);
    await expect(again.create(SOLO)).rejects.toMatchObject(refusal("banned"));
  });

  test("a guest who was banned in their first match brings the ban and their lines into the account", async () => {
    const store = await newStore();
    const { url, server, post, idOf } = await operated([sandbox()], { ...store, authenticate });
    const { mallory, key } = await table(server);
    await mallory.say("rude words");
    await post(`players/${await idOf(mallory)}/ban`);
    const signedIn = connectAs(url, "mallory");
    await expect(signedIn.create({ game: "sandbox", name: "M", profile: key })).rejects.toMatchObject(
      refusal("banned"),
    );
    await signedIn.erase();
    expect(await tablesWith(store, "rude words")).toEqual([]);
  });

  test("a guest's ban does not fall on an account that has played, whose owner signs in at the same browser", async () => {
    const { url, server, post, idOf } = await operated([hoard(), sandbox()], {
      ...(await newStore()),
      authenticate,
    });
    const ada = connectAs(url, "ada");
    await win(ada, 3);
    const { mallory, key } = await table(server);
    await post(`players/${await idOf(mallory)}/ban`);
    await win(ada, 4, key);
    expect(await goldOf(ada)).toBe(7);
    await expect(server.create({ ...SOLO, profile: key })).rejects.toMatchObject(refusal("banned"));
  });

  test("erasing takes no open report from the operator, who can then ban the account from every seat", async () => {
    const store = await newStore();
    const { url, get, post } = await operated([sandbox()], {
      ...store,
      authenticate,
      signIn: { required: true },
    });
    const [hers, his] = [connectAs(url, "ada"), connectAs(url, "mallory")];
    const ada = await hers.create({ game: "sandbox", name: "Ada", players: 2 });
    await (await his.join(ada.invite, { name: "Mallory" })).say("rude words");
    await ada.report({ line: 1 });
    await his.erase();
    const again = await his.join(ada.invite, { name: "Other" });
    const [{ player, text }] = (await get("reports")).reports;
    expect(text).toBe("rude words");

    await post(`players/${player}/ban`);
    await statusOf(again, "kicked");
    await expect(his.resume(ada.ticket)).rejects.toMatchObject(refusal("banned"));
    await post(`players/${player}/erase`);
    expect(await tablesWith(store, "rude words")).toEqual([]);
    await expect(his.join(ada.invite, { name: "Third" })).rejects.toMatchObject(refusal("banned"));
  });

  test("erasing gives an account no second daily try", async () => {
    const { url } = await running([hoard()], {}, { ...(await newStore()), authenticate });
    const ada = connectAs(url, "ada");
    const counts = [];
    for (const _ of [1, 2]) {
      const player = await ada.create({ ...SOLO, level: "daily" });
      counts.push((await toldTo(player))[0].daily.counts);
      await loot([player, 1]);
      await ada.erase();
    }
    expect(counts).toEqual([true, false]);
  });

  test("a signed-in browser is notified of a match that was joined as a guest", async () => {
    const service = await pushService();
    const options = { ...(await newStore()), authenticate, push: { services: [service.origin] } };
    const game = rivals({ turns: alternating({ tickMs: 0 }) });
    const { url, server } = await running([game], { pushTiming: { pollMs: 20 } }, options);
    const [key, mailbox] = [newKey(), service.subscribe(await server.pushKey())];
    const ada = await server.create({ game: "sandbox", name: "Ada", players: 2, turnSeconds: 86_400 });
    await (await server.join(ada.invite, { name: "Bo", profile: key })).close();
    await connectAs(url, "bo").subscribePush(key, mailbox.address);
    await ada.start();
    await ada.endTurn();
    await expect.poll(() => mailbox.titles(), { timeout: 20_000 }).toEqual(["Your move"]);
  });

  test("an account's notified devices are bounded, and signing out with the host's token drops one", async () => {
    const store = await newStore();
    const { url } = await running([hoard()], {}, { ...store, authenticate, push });
    const ada = connectAs(url, "ada");
    const keys = Array.from({ length: LIMITS.signIns + 2 }, newKey);
    for (const key of keys) await ada.subscribePush(key, pushAddress());
    await ada.signOut({ profile: keys.at(-1) });
    for (const table of ["push_subscriptions", "profile_devices"])
      expect(await countOf(store, table)).toBe(LIMITS.signIns - 1);
  });
}
