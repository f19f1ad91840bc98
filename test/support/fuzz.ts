/** Seeded malformed input for every route and message of a test's own server. */
import { once } from "node:events";
import fc from "fast-check";
import { connect } from "takeback/client";
import WebSocket from "ws";
import { LIMITS } from "../../shared/protocol/limits.ts";
import { type Random, seeded } from "./random.ts";
import { post, rawRoom, reserve, statusOfRaw } from "./raw.ts";

const KEY = "k".repeat(32);
const ODD = [
  ...["", " ", "__proto__", "constructor", "\u0000", "\ud800", "../..", "' or 1=1 --", "x".repeat(300)],
  ...[-1, 0.5, 2 ** 31, 2 ** 53, 1e308, null, true, [], {}, JSON.parse('{"__proto__":{"ok":true}}')],
];

/** How the inputs are shared out, in percent. */
const SHARES = { messages: 70, bodies: 22, requests: 5, frames: 3 };

/** Sends so many malformed inputs while a match next door plays, and returns whatever went wrong. */
export async function fuzz(url: string, game: string, inputs: number, seed: number) {
  const fuzzer = new Fuzzer(url, game, seed);
  const share = (percent: number) => Math.ceil((inputs * percent) / 100);
  const sending = Promise.all([
    fuzzer.messages(share(SHARES.messages)),
    fuzzer.bodies(share(SHARES.bodies)),
    fuzzer.requests(share(SHARES.requests)),
    fuzzer.frames(share(SHARES.frames)),
  ]);
  const [turnsNextDoor] = await Promise.all([playUntil(sending, url, game, fuzzer.faults), sending]);
  return { faults: fuzzer.faults, refusals: fuzzer.refusals, turnsNextDoor };
}

async function playUntil(done: Promise<unknown>, url: string, game: string, faults: string[]) {
  let going = true;
  const stop = () => {
    going = false;
  };
  done.then(stop, stop);
  const ada = await connect(url).create({ game, name: "Ada", players: 1 });
  ada.subscribe(() => going && ada.status !== "connected" && faults.push(`Next door is ${ada.status}.`));
  await ada.start();
  while (going) {
    const { turn, actors } = ada.view;
    const replies = await Promise.all([ada.queue({ type: "wait", actor: actors[0] }), ada.endTurn()]);
    if (replies.some(({ ok }) => !ok)) faults.push(`Next door got ${JSON.stringify(replies)}.`);
    await ada.until((view) => view.turn > turn);
  }
  await ada.close();
  return ada.view.turn;
}

class Fuzzer {
  readonly faults: string[] = [];
  /** How often each kind of refusal came. */
  readonly refusals: Record<string, number> = {};
  readonly #url: string;
  readonly #game: string;
  readonly #seed: number;
  readonly #junk: unknown[];

  constructor(url: string, game: string, seed: number) {
    this.#url = url;
    this.#game = game;
    this.#seed = seed;
    // A small whole number might be a place that can be walked to.
    const junk = fc
      .jsonValue({ maxDepth: 2, stringUnit: "binary" })
      .filter((value) => !/^\d\d?$/.test(JSON.stringify(value)));
    this.#junk = fc.sample(junk, { seed, numRuns: 2000 });
  }

  /** Each sample is refused as it stands, and one change cannot make it valid. */
  async messages(count: number) {
    const random = seeded(`${this.#seed} messages`);
    const room = await rawRoom(this.#url, (await reserve(this.#url, undefined, this.#game)).reservation);
    await room.request("intent", { id: "a:0", turn: 1, action: { type: "start" } });
    const actor = "pawn-1";
    const commands = [
      { type: "move", actor, to: 99_999 },
      { type: "shoot", actor, victim: "nobody" },
      { type: "face", actor, facing: "up", spare: 1 },
    ];
    const actions = [
      ...commands.map((command) => ({ type: "queue", command })),
      { type: "remove", entry: 7 },
      { type: "clear", actor },
      { type: "say", to: "nobody", text: "\u0007" },
      { type: "ping", to: "nobody", at: 99_999 },
      { type: "side", side: "red" },
      { type: "addBot", side: "red" },
      { type: "kick", seat: 0 },
      { type: "rematch", invite: "nobodys-invite" },
      { type: "resign", spare: 1, other: 2 },
      ...["start", "undo", "undoEdit", "redo", "commit", "reopenTurn"].map((type) => ({ type })),
    ];
    const send = async (number: number) => {
      const [type, sample] = random.pick<[string, object]>([
        ["intent", { id: `a:${number}`, turn: 1, action: random.pick(actions) }],
        ["intent", { id: `a:${number}`, turn: 1, action: random.pick(actions) }],
        ["preview", { command: random.pick(commands) }],
        random.pick<[string, object]>([
          ["options", { actor: 7, type: "" }],
          ["usable", { actor: 7, on: "" }],
          ["candidates", { command: { type: "", actor: 7 } }],
          ["whyNot", { actor: 7, subject: { on: "", type: "" } }],
        ]),
        random.pick<[string, object]>([
          ["replay", { viewpoint: "*", turn: 0, spare: 1 }],
          ["sideKey", { side: "red" }],
          ["report", { line: 0, arrival: -1, reason: "\u0007" }],
          ["rematch", { invite: "mine", spare: 1 }],
        ]),
      ]);
      const spoiled = this.#spoiled(sample, random);
      // Every key of a replay request is optional, so an empty one is well-formed.
      const sent = type === "replay" && JSON.stringify(spoiled) === "{}" ? sample : spoiled;
      const answer = await room.request(type, sent);
      this.#expectRefusal(answer.code, sent, answer);
    };
    for (let sent = 0; sent < count; sent += 100) {
      const second = sent % (LIMITS.requestsPerSecond - 200) === 0 && sent > 0;
      // Beyond the limit, a request would be refused before it is even parsed.
      if (second) await new Promise((resolve) => setTimeout(resolve, 1000));
      await Promise.all(
        Array.from({ length: Math.min(100, count - sent) }, (_, index) => send(sent + index + 1)),
      );
    }
    await room.leave();
  }

  async bodies(count: number) {
    const random = seeded(`${this.#seed} bodies`);
    const samples = Object.entries({
      matches: {
        game: this.#game,
        name: "Eve",
        players: 99,
        level: "none",
        turnSeconds: 5,
        policy: "none",
        bots: 99,
        standInSeconds: 5,
        missedTurns: 2,
        onMissed: "forfeit",
        public: true,
        spectators: true,
        startsWhenFull: true,
        side: "none",
        profile: KEY,
      },
      join: { invite: "nobodys-invite", name: "Eve", side: "red", profile: KEY, attempt: KEY },
      quick: { game: "none", name: "Eve", profile: KEY },
      watch: { invite: "nobodys-invite", sideKey: KEY },
      handover: { ticket: "nobodys.ticket" },
      claim: { code: "AAAAA-AAAAA" },
      export: { ticket: "nobodys.ticket" },
      "replay/link": { ticket: "nobodys.ticket" },
      replay: { key: "nobodys.key" },
      "replay/turn": { key: "nobodys.key", viewpoint: "*", turn: 1 },
      resume: { ticket: "nobodys.ticket", epoch: 0 },
      profile: { profile: "short" },
      mine: { profile: "short", invite: "nobodys", tickets: ["nobodys.ticket"] },
      open: { matchId: "nobodys", profile: KEY, seat: 0 },
      hide: { matchId: "nobodys", profile: KEY, hidden: true },
      leaderboard: {
        game: "none",
        by: "score",
        level: "none",
        picks: { none: "none" },
        day: "2020-01-01",
        profile: KEY,
        limit: 5,
      },
      "leaderboard/report": {
        game: "none",
        by: "rating",
        row: { name: "Nobody", value: 0.5 },
        profile: KEY,
        reason: "Rude",
      },
      history: { profile: "short", after: "1:nobodys", limit: 5 },
      result: { matchId: "nobodys", profile: "short" },
      devices: { profile: "short" },
      data: { profile: "short" },
      erase: { profile: "short" },
      "push/subscribe": {
        profile: "short",
        subscription: { endpoint: "", keys: { p256dh: KEY, auth: KEY } },
      },
      "push/unsubscribe": { profile: "short" },
      "devices/code": { profile: "short", label: "", settings: { name: {} } },
      "devices/recovery": { profile: "short", label: "", settings: { name: {} } },
      "devices/link": { profile: KEY, code: "AAAA-AAAA-AAAA", label: "Eve's", settings: { keys: ["a"] } },
      "devices/revoke": { profile: KEY, device: "nobodys-device" },
      "devices/key": { profile: "short", next: "short", label: "Eve's" },
      "sign-in/begin": { attempt: "short", page: "nowhere", fresh: true },
      "sign-in/finish": { attempt: KEY, page: `${this.#url}/`, answer: "?code=none&state=none" },
      "sign-out": { profile: KEY, everywhere: true },
      account: {},
      settings: { profile: "short", changes: { name: {}, speed: [1] } },
    });
    const headers = [
      ...Array(12).fill({}),
      { "Content-Type": "text/plain" },
      { "Content-Type": "application/json; charset=utf-7" },
      { "Content-Encoding": "gzip" },
      { Authorization: "Bearer takeback.nobodys" },
      { "X-Forwarded-For": "not an address,,[" },
    ];
    for (let sent = 0; sent < count; sent++) {
      const [route, sample] = random.pick(samples);
      const text = JSON.stringify(this.#spoiled(sample, random)) ?? "";
      const cut = text.slice(0, random.below(text.length));
      const body = random.pick([text, text, text, text, text, cut, "[".repeat(4000), text.padEnd(9000, "x")]);
      const response = await post(`${this.#url}/api/${route}`, body, random.pick(headers));
      const answer = await response.json();
      this.#expectRefusal(response.status < 500 && answer.code, body, answer);
    }
  }

  /** HTTP that is broken below the body: in its method, address or headers, or as an upgrade. */
  async requests(count: number) {
    const random = seeded(`${this.#seed} requests`);
    const noise = () => {
      const bytes = this.#bytes(random, 12);
      // Most is printable, or Node's own parser would refuse nearly all of it.
      const codes = random.below(4) === 0 ? bytes : bytes.map((byte) => 33 + (byte % 94));
      // Those that part an address could make a well-formed one of it.
      return String.fromCharCode(...codes).replace(/[\r\n?#/\\@]/g, "%");
    };
    const upgrade = "\r\nConnection: Upgrade\r\nUpgrade: websocket";
    for (let sent = 0; sent < count; sent++) {
      const method = random.pick(["GET", "GET", "POST", "PUT", "DELETE", `x${noise()}`]);
      const root = random.pick([
        "/",
        "/api/",
        "/api/games/",
        "/admin/players?find=",
        "/healthz/",
        "/play/a/",
        "/assets/../",
        "http://[",
      ]);
      const extra = random.pick([
        "",
        upgrade,
        `\r\nOrigin: ${noise()}`,
        "\r\nContent-Length: -1",
        `\r\nx${noise()}`,
      ]);
      const request = `${method} ${root}~${noise()} HTTP/1.1\r\nHost: ${random.pick(["a", noise()])}${extra}`;
      const status = await statusOfRaw(this.#url, request);
      this.#expectRefusal(status >= 400 && status < 500 && `HTTP ${status}`, request, status);
    }
  }

  /** Bytes that the client library would never frame. Each must be answered, or cost the socket. */
  async frames(count: number) {
    const random = seeded(`${this.#seed} frames`);
    const { ticket } = await reserve(this.#url, undefined, this.#game);
    const named = (type: string) => [0xa0 + type.length, ...Buffer.from(type)];
    const request = [21, 1];
    const hugeArray = [0xdd, 1, 0xff, 0xff, 0xff];
    let socket: WebSocket | undefined;
    for (let sent = 0; sent < count; sent++) {
      socket ??= await this.#joined(ticket);
      const frame = random.pick([
        [
          ...request,
          ...named(random.pick(["intent", "preview", "options", "usable", "candidates", "sideKey"])),
          ...this.#bytes(random, 40),
        ],
        [...request, ...named("intent"), ...Array(500).fill(hugeArray).flat()],
        [...request, ...named("intent"), ...Array(4000).fill(0x91)],
        [...request, ...named(random.pick(["constructor", "__proto__", "*"]))],
        [...request, ...this.#bytes(random, 20)],
        [random.pick([13, 17]), ...this.#bytes(random, 20)],
        Array(LIMITS.messageBytes + 1).fill(21),
      ]);
      socket.send(Buffer.from(frame));
      const outcome = await firstOf(socket);
      if (typeof outcome === "number") socket = undefined;
      // These bytes are `ok: true`.
      const refused = typeof outcome === "number" || !outcome.includes(Buffer.from([0xa2, 0x6f, 0x6b, 0xc3]));
      this.#expectRefusal(refused && (socket ? "frame refused" : "socket closed"), frame, outcome);
    }
    socket?.close();
  }

  async #joined(ticket: string) {
    const socket = new WebSocket((await reserve(this.#url, ticket)).socketUrl);
    await once(socket, "message");
    socket.send(Buffer.from([10]));
    await once(socket, "message");
    return socket;
  }

  #bytes(random: Random, most: number) {
    return Array.from({ length: random.below(most) }, () => random.below(256));
  }

  /** A copy with one part, at any depth, replaced, dropped or added. */
  #spoiled(sample: unknown, random: Random): unknown {
    const junk = random.pick(random.below(2) ? ODD : this.#junk);
    if (!(sample instanceof Object) || random.below(12) === 0) return junk;
    const key = random.pick(Object.keys(sample));
    const { [key]: part, ...rest } = sample;
    const roll = random.below(8);
    if (roll === 0) return rest;
    if (roll === 1) return { ...sample, [String(random.pick(ODD))]: junk };
    return { ...sample, [key]: this.#spoiled(part, random) };
  }

  #expectRefusal(kind: string | false | undefined, sent: unknown, answer: unknown) {
    if (kind) this.refusals[kind] = (this.refusals[kind] ?? 0) + 1;
    else this.faults.push(`${JSON.stringify(sent)} got ${JSON.stringify(answer)}`);
  }
}

/** The next response on a socket, or the code with which it closes. */
function firstOf(socket: WebSocket) {
  return new Promise<Buffer | number>((resolve) => {
    const settle = (outcome: Buffer | number) => {
      if (typeof outcome !== "number" && outcome[0] !== 22) return;
      socket.off("message", settle).off("close", settle);
      resolve(outcome);
    };
    socket.on("message", settle).on("close", settle);
  });
}
