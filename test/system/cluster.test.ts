import { once } from "node:events";
import { connect, newKey, type Player } from "takeback/client";
import { afterAll, beforeAll, beforeEach, describe, expect, onTestFinished, test } from "vitest";
import { WebSocket } from "ws";
import { CLOSE } from "../../shared/protocol/socket.ts";
import { entriesWith, tablesWith } from "../store/stores.ts";
import { admin } from "../support/admin.ts";
import { type Cluster, NAMES, startCluster, startProxy, TOKEN } from "../support/cluster.ts";
import { freePort } from "../support/ports.ts";
import { queryPostgres, setReadOnly } from "../support/postgres.ts";
import { PATIENTLY } from "../support/programs.ts";
import { post, rawRoom } from "../support/raw.ts";
import { REDIS_PASSWORD } from "../support/redis.ts";
import { waiting } from "../support/running.ts";
import { scratchFolder } from "../support/scratch.ts";
import { serve } from "../support/serve.ts";
import { crowdOn } from "./cluster-crowd.ts";

const ADA = { game: "sandbox", name: "Ada", players: 2 };

let cluster: Cluster;
const stops = [];
beforeAll(async () => {
  cluster = await startCluster(["--game", "test/fixtures/sandbox-game.ts"], (stop) => stops.unshift(stop));
}, 240_000);
afterAll(async () => {
  for (const stop of stops) await stop();
});
beforeEach(async () => {
  await cluster.ready();
  await expect.poll(() => sql("select sum(matches) as held from nodes"), PATIENTLY).toEqual([{ held: "0" }]);
}, 240_000);

const sql = (text: string) => queryPostgres(cluster.databaseUrl, text);
const otherThan = (name: string) => NAMES.find((other) => other !== name);

async function ownersOf(ids: string[]) {
  const held = await sql("select matches.id, name from matches join nodes on nodes.id = owner");
  return ids.map((id) => held.find((row) => row.id === id)?.name);
}

async function kept(sitting: Promise<Player>) {
  const player = await sitting;
  onTestFinished(() => player.close());
  return player;
}

/** The node answers the call, but the socket goes through the proxy, as it would for a player whom nginx sent there. */
async function askAt(name: string, route: string, body: object) {
  return (await post(`${cluster.node(name).url}/api/${route}`, body)).json();
}

describe("any node", () => {
  test("a burst of matches spreads evenly, and each socket reaches its owner", async () => {
    const creating = Array.from({ length: 30 }, () => kept(connect(cluster.secureUrl).create(ADA)));
    const owners = await ownersOf((await Promise.all(creating)).map(({ matchId }) => matchId));
    for (const name of NAMES)
      expect(owners.filter((owner) => owner === name).length).toBeGreaterThanOrEqual(14);
  });

  test("mutes, renames and erases a player in a match that another holds", async () => {
    const server = connect(cluster.url);
    const ada = await kept(server.create(ADA));
    const key = newKey();
    const mallory = await kept(server.join(ada.invite, { name: "Mallory", profile: key }));
    await ada.start();
    await mallory.say("rude words", "all");
    await ada.report({ line: 1 });
    const other = cluster.node(otherThan((await ownersOf([ada.matchId]))[0])).url;
    const [{ player }] = (await admin(other, TOKEN, "reports")).body.reports;

    await admin(other, TOKEN, `players/${player}/mute`, "POST");
    expect(await mallory.say("more")).toMatchObject({ code: "muted" });
    await admin(other, TOKEN, `players/${player}/rename`, "POST", { name: "Polite" });
    await ada.until(({ seats }) => seats[1].name === "Polite");
    await connect(other).erase(key);
    await ada.until(({ talk, room }) => talk[0].text === "(erased)" && room.bots.length === 1);
    await ada.endTurn();
    await ada.until(({ turn }) => turn === 2);
    for (const text of ["Mallory", "Polite", "rude words"])
      expect(await tablesWith({ databaseUrl: cluster.databaseUrl }, text)).toEqual([]);
  });

  test("lists, joins, hands over, watches and exports a match that another holds", async () => {
    const server = connect(cluster.url);
    const ada = await kept(server.create({ ...ADA, public: true, spectators: true }));
    const [owner] = await ownersOf([ada.matchId]);
    const other = otherThan(owner);
    expect(await connect(cluster.node(other).url).list()).toMatchObject([
      { invite: ada.invite, vacancies: 1 },
    ]);
    const bo = await askAt(other, "join", { invite: ada.invite, name: "Bo" });
    const { code } = await askAt(owner, "handover", { ticket: bo.ticket });
    const admissions = [
      bo,
      await askAt(other, "claim", { code }),
      await askAt(other, "watch", { invite: ada.invite }),
    ];
    expect(admissions.map(({ seat, reservation }) => [seat, reservation.processId])).toEqual(
      [1, 1, -1].map((seat) => [seat, owner]),
    );
    expect(await askAt(owner, "claim", { code })).toMatchObject({ code: "unknown-code" });
    for (const { reservation } of admissions) await (await rawRoom(cluster.url, reservation)).leave();

    await ada.start();
    const { url } = cluster.node(other);
    expect((await admin(url, TOKEN, `matches/${ada.matchId}`)).body).toMatchObject({ node: owner, turn: 1 });
    await admin(url, TOKEN, `matches/${ada.matchId}/end`, "POST");
    await ada.until(({ phase }) => phase === "over");
    expect(await askAt(other, "export", { ticket: ada.ticket })).toMatchObject({ kind: "takeback-replay" });
    const again = await kept(server.rematch(ada));
    expect(await ada.rematchInvite()).toBe(again.invite);
    expect(await askAt(other, "resume", { ticket: "no.such" })).toMatchObject({ code: "unknown-ticket" });
  });

  test("players who ask different nodes for a quick match at once meet", async () => {
    const asking = [...NAMES, ...NAMES].map((name) => askAt(name, "quick", { game: "sandbox", name }));
    const admissions = await Promise.all(asking);
    expect(new Set(admissions.map(({ matchId }) => matchId)).size).toBe(2);
    for (const { reservation } of admissions) await (await rawRoom(cluster.url, reservation)).leave();
  });

  test("a turn that nobody attends ends once, though both nodes see that it is due", async () => {
    const bo = await connect(cluster.url).create({ ...ADA, players: 1, turnSeconds: 5 });
    await bo.start();
    await bo.close();
    const standing = () => sql(`select due_at, owner from matches where id = '${bo.matchId}'`);
    await expect.poll(standing, PATIENTLY).toEqual([{ due_at: null, owner: null }]);
    expect(await entriesWith(cluster, "timeUp", bo.matchId)).toBe(1);
  });
});

describe("no confirmed intent is lost, and no match gets two histories", () => {
  test("when the owner is killed", async ({ annotate }) => {
    const crowd = await crowdOn(cluster);
    expect(new Set(await ownersOf(crowd.ids))).toEqual(new Set(NAMES));
    const killedAt = performance.now();
    await cluster.node("node1").kill();
    const statuses = () => new Set(crowd.players.map(({ status }) => status));
    await expect.poll(statuses, PATIENTLY).toContain("reconnecting");
    await expect.poll(statuses, PATIENTLY).toEqual(new Set(["connected"]));
    await annotate(`All were back ${Math.round(performance.now() - killedAt)} ms after the kill.`);
    await crowd.playsOn();
    expect(new Set(await ownersOf(crowd.ids))).toEqual(new Set(["node2"]));
    await cluster.startNode("node1");
    await crowd.finish();
  });

  test("when the owner is paused past its lease: it wakes, confirms nothing and lets go", async () => {
    const crowd = await crowdOn(cluster);
    const lone = await askAt("node1", "matches", { ...ADA, players: 1 });
    const sleeper = lone.reservation.processId;
    const { url, pid, output } = cluster.node(sleeper);
    // Not through the proxy, which would cut the socket. So the sleeper finds intents waiting when it wakes.
    const room = await rawRoom(url, lone.reservation);
    const left = new Promise((resolve) => room.onLeave(resolve));
    const said = { id: "raw:1", turn: 0, action: { type: "say", to: "all", text: "Before" } };
    await room.request("intent", said);
    process.kill(pid, "SIGSTOP");
    try {
      await crowd.playsOn();
      expect(new Set(await ownersOf(crowd.ids))).toEqual(new Set([otherThan(sleeper)]));
      // The first has a receipt, and so would need no write.
      const late = [said, { id: "raw:2", turn: 0, action: { type: "start" } }].map((intent) =>
        room.request("intent", intent).catch(() => "unanswered"),
      );
      process.kill(pid, "SIGCONT");
      expect([...(await Promise.all(late)), await left]).toEqual([
        "unanswered",
        "unanswered",
        CLOSE.reconnect,
      ]);
    } finally {
      process.kill(pid, "SIGCONT");
    }
    expect(output()).toContain("lost its lease");
    const back = await kept(connect(cluster.url).resume(lone.ticket));
    expect(back.view).toMatchObject({ phase: "lobby", talk: [{ text: "Before" }] });
    await cluster.ready();
    await crowd.finish();
  });

  test("in a rolling deploy, which keeps every plan and waits for no lease", async () => {
    const crowd = await crowdOn(cluster);
    const ada = await kept(connect(cluster.secureUrl).create({ ...ADA, players: 1 }));
    await ada.start();
    await ada.queue(waiting(ada));
    const { plan } = ada.view;
    for (const name of NAMES) {
      expect(await cluster.node(name).stop()).toBe(0);
      expect(await sql("select name from nodes")).toEqual([{ name: otherThan(name) }]);
      await crowd.playsOn();
      await cluster.startNode(name);
    }
    expect([await ada.undo(), await ada.redo(), ada.view.plan]).toEqual([{ ok: true }, { ok: true }, plan]);
    expect(plan).not.toEqual([]);
    await crowd.finish();
  });

  test("when Redis is lost: play goes on, and seats can be taken again once it is back", async () => {
    const crowd = await crowdOn(cluster);
    const server = connect(cluster.secureUrl);
    await cluster.redis.crash();
    try {
      for (const name of NAMES)
        await expect
          .poll(() => cluster.readiness(name), PATIENTLY)
          .toMatchObject({ ok: false, redis: false });
      await expect(server.create(ADA)).rejects.toMatchObject({ code: "unavailable" });
      await crowd.playsOn();
    } finally {
      await cluster.redis.start();
    }
    await cluster.ready();
    const ada = await kept(server.create(ADA));
    for (const name of NAMES)
      expect(await askAt(name, "handover", { ticket: ada.ticket })).toEqual({ code: expect.any(String) });
    await crowd.finish();
  });

  const inRedis = (line: string) => () => cluster.redis.run(line);
  const toRedis = (signal: string) => () => process.kill(cluster.redis.pid(), signal);
  const toReplica = async () => cluster.redis.run(`replicaof 127.0.0.1 ${await freePort()}`);
  test.each([
    ["is full", inRedis("config set maxmemory 1"), inRedis("config set maxmemory 0"), "OOM"],
    ["has become a replica", toReplica, inRedis("replicaof no one"), "READONLY"],
    [
      "forbids messages",
      inRedis("acl setuser default -@pubsub"),
      inRedis("acl setuser default +@all"),
      "NOPERM",
    ],
    [
      "forbids only the nodes' own channels",
      inRedis("acl setuser default resetchannels &takeback:probe:* &ipc:*"),
      inRedis("acl setuser default allchannels"),
      "",
    ],
    ["is silent", toRedis("SIGSTOP"), toRedis("SIGCONT"), "did not answer"],
  ])("when Redis %s: the nodes say so, play goes on, and they recover", async (_, fail, mend, reason) => {
    const crowd = await crowdOn(cluster);
    const server = connect(cluster.url);
    const leaver = await server.create(ADA);
    const logged = NAMES.map((name) => cluster.node(name).output().length);
    const news = (index: number) => cluster.node(NAMES[index]).output().slice(logged[index]);
    await fail();
    try {
      await leaver.close();
      for (const [index, name] of NAMES.entries()) {
        await expect
          .poll(() => cluster.readiness(name), PATIENTLY)
          .toMatchObject({ ok: false, redis: false });
        await expect.poll(() => news(index), PATIENTLY).toMatch(new RegExp(`${reason}.*Redis does not work`));
      }
      for (const seating of [
        () => server.resume(leaver.ticket),
        () => server.quick({ game: "sandbox", name: "Cy" }),
      ])
        await expect(seating()).rejects.toMatchObject({ code: "unavailable" });
      await crowd.playsOn();
    } finally {
      await mend();
    }
    await cluster.ready();
    await kept(server.resume(leaver.ticket));
    for (const [index, name] of NAMES.entries()) {
      expect(await askAt(name, "handover", { ticket: leaver.ticket })).toEqual({ code: expect.any(String) });
      expect(
        news(index)
          .match(/Redis [a-z ]+/g)
          .slice(-2),
      ).toEqual(["Redis does not work", "Redis works again"]);
    }
    await crowd.finish();
  });

  test("when Postgres is read-only for a moment: each node renews the lease that it had", async () => {
    const crowd = await crowdOn(cluster);
    const leases = () => sql("select id from nodes order by name");
    const before = await leases();
    const logged = NAMES.map((name) => cluster.node(name).output().length);
    const allLog = async (text: RegExp) => {
      for (const [index, name] of NAMES.entries())
        await expect.poll(() => cluster.node(name).output().slice(logged[index]), PATIENTLY).toMatch(text);
    };
    await setReadOnly(cluster.databaseUrl, true);
    try {
      await allLog(/The lease could not be renewed/);
    } finally {
      await setReadOnly(cluster.databaseUrl, false);
    }
    await allLog(/takes this node's renewals again/);
    await cluster.ready();
    expect(await leases()).toEqual(before);
    await crowd.finish();
  });

  test("when Postgres is lost for longer than a lease", async () => {
    const crowd = await crowdOn(cluster);
    await cluster.postgres.crash();
    try {
      for (const name of NAMES) {
        await expect
          .poll(() => cluster.readiness(name), PATIENTLY)
          .toMatchObject({ store: false, lease: false });
        expect((await fetch(`${cluster.node(name).url}/healthz`)).status).toBe(200);
      }
    } finally {
      await cluster.postgres.start();
    }
    await crowd.finish();
  });
});

describe("the edges", () => {
  test("the proxy shows no metrics, reaches no address but its nodes', and sends plain HTTP on to TLS", async () => {
    const headers = { Authorization: `Bearer ${TOKEN}` };
    for (const path of ["/metrics", "/METRICS/"])
      expect((await fetch(cluster.url + path, { headers })).status).toBe(404);
    const [error] = await once(new WebSocket(`${cluster.url}/play/node3/room?sessionId=123456789`), "error");
    expect(error.message).toContain("404");
    const { headers: moved } = await fetch(`${cluster.secureUrl.replace("https", "http")}/?a=b`, {
      redirect: "manual",
    });
    expect(moved.get("location")).toBe(`${cluster.secureUrl}/?a=b`);
    const fromOwnPage = await fetch(`${cluster.secureUrl}/api/games`, {
      headers: { Origin: cluster.secureUrl },
    });
    expect(fromOwnPage.status).toBe(200);
  });

  test("a proxy that cannot read its certificate does not start", async () => {
    const folder = scratchFolder();
    const missing = { CERTIFICATE: `${folder}/typo.pem`, KEY: "/dev/null" };
    await expect(startProxy(folder, `node1=${new URL(cluster.url).host}`, missing)).rejects.toThrow(
      /typo\.pem/,
    );
  });

  test("a node does not start under another's name, or with the wrong password for Redis", async () => {
    await Promise.all([
      expect(serve([], { ...cluster.env, NODE_NAME: "node1" })).rejects.toThrow(
        /running as "node1".*NODE_NAME/,
      ),
      expect(
        serve([], { ...cluster.env, REDIS_URL: cluster.redis.url.replace(REDIS_PASSWORD, "wrong") }),
      ).rejects.toThrow(/REDIS_URL cannot be reached: WRONGPASS/),
    ]);
  });

  test("the logs name matches and nodes, and hold no secret", async () => {
    const ada = await kept(connect(cluster.url).create(ADA));
    await admin(cluster.url, TOKEN, `matches/${ada.matchId}`);
    await expect
      .poll(cluster.logs, PATIENTLY)
      .toMatch(new RegExp(`"node":"node\\d","match":"${ada.matchId}"`));
    const [{ seed }] = await sql(`select seed from matches where id = '${ada.matchId}'`);
    for (const secret of [TOKEN, REDIS_PASSWORD, ada.ticket, ada.invite, seed])
      expect(cluster.logs()).not.toContain(secret);
  });
});
