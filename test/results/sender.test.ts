import { once } from "node:events";
import { expect, test, vi } from "vitest";
import { readSettings } from "../../src/server/cli/settings.ts";
import { destinationsOf } from "../../src/server/results/sender.ts";
import { journalAt } from "../store/stores.ts";
import { freePort } from "../support/ports.ts";
import { scratchFolder } from "../support/scratch.ts";
import { newWebhookSecret, signatureOf } from "../support/webhook-receiver.ts";
import { endAll, ending, eventually, idsOf, NEVER_MS, receiverForTest, rowsIn, sending } from "./ended.ts";

async function setUp(options: Parameters<typeof sending>[1] = {}) {
  const [receiver, journal] = await Promise.all([receiverForTest(), journalAt({ dataDir: scratchFolder() })]);
  const started = await sending(journal, { webhook: receiver, ...options });
  const holds = (rows: object[]) => eventually(async () => expect(await rowsIn(journal)).toMatchObject(rows));
  return { receiver, journal, holds, ...started };
}

test("the receiver of these tests agrees with Standard Webhooks' own test vector", () => {
  const secret = ["whsec", "MfKQ9r8GKYqrTwjUPD8ILPZIo2LaLaSw"].join("_");
  expect(signatureOf(secret, "msg_p5jXN8AQM9LWM0D4loKWxJek", 1614265330, '{"test": 2432232314}')).toBe(
    "v1,g0hM9SsE+OTPJTGt/tmIKtSyZlE3uFJELVlNIOLJ1OE=",
  );
});

test("a result is posted with no wait for the next poll, signed with both secrets", async () => {
  const [receiver, journal] = await Promise.all([receiverForTest(), journalAt({ dataDir: scratchFolder() })]);
  const secret = [newWebhookSecret(), receiver.secret];
  await sending(journal, { webhook: { url: receiver.url, secret }, pollMs: NEVER_MS });
  await journal.write(ending("a"));
  await eventually(async () => expect(await rowsIn(journal)).toEqual([]));
  const [{ id, headers, body, event }] = receiver.received;
  expect(event).toMatchObject({ type: "match.ended", timestamp: event.data.endedAt, data: { id } });
  expect([id, event.data.seats[0].name]).toEqual(["result_a", "Zoë 🎲"]);
  expect(headers).toMatchObject({
    "content-type": "application/json",
    "webhook-signature": secret
      .map((each) => signatureOf(each, id, headers["webhook-timestamp"], body))
      .join(" "),
  });
});

test("a refusal, a redirect, a reset and silence are each tried again, under one id", async () => {
  const { receiver, journal, holds, logged } = await setUp({ retryMs: [10, 20, 40, 80], timeoutMs: 1500 });
  const answers = [
    (response) => response.writeHead(400).end(),
    (response) => response.writeHead(307, { Location: "/elsewhere" }).end(),
    (response) => response.destroy(),
    () => undefined,
    (response) => response.end(),
  ];
  receiver.answer = ({ response }) => answers.shift()(response);
  await journal.write(ending("a"));
  await holds([]);
  const requests = receiver.received.map(({ id, path, body }) => [id, path, body]);
  expect(requests).toEqual(Array(5).fill(["result_a", "/private-path", receiver.received[0].body]));
  expect(logged.flatMap((line) => JSON.parse(line).reason ?? [])).toEqual([
    "status 400",
    "status 307",
    "UND_ERR_SOCKET",
    "no answer in time",
  ]);
});

test("an answer that never ends counts by its status, and is cut off", async () => {
  const { receiver, journal, holds } = await setUp({ timeoutMs: NEVER_MS });
  receiver.answer = ({ response }) => response.writeHead(200).write("and so on");
  await journal.write(ending("a"));
  await holds([]);
  await eventually(() => expect(receiver.received.map(({ response }) => response.destroyed)).toEqual([true]));
});

test("waits grow by the schedule, and differ between results", async () => {
  const { receiver, journal, holds } = await setUp({ retryMs: [10, NEVER_MS] });
  receiver.answer = ({ response }) => response.writeHead(500).end();
  const start = Date.now();
  await endAll(journal, idsOf(10));
  await holds(Array(10).fill({ status: "waiting", tries: 2, reason: "status 500" }));
  const times = (await rowsIn(journal)).map(({ dueAt }) => dueAt);
  expect(Math.min(...times)).toBeGreaterThanOrEqual(start + NEVER_MS);
  expect(Math.max(...times)).toBeLessThanOrEqual(Date.now() + 1.2 * NEVER_MS);
  expect(Math.max(...times) - Math.min(...times)).toBeGreaterThan(30_000);
});

test.each([
  [429, "7200", { status: "waiting", dueAt: expect.toSatisfy((at) => at > Date.now() + NEVER_MS) }],
  [
    503,
    "Fri, 01 Jan 2100 00:00:00 GMT",
    { dueAt: expect.toSatisfy((at) => at < Date.now() + 30 * NEVER_MS) },
  ],
  [410, "", { status: "failed" }],
])(
  "after %i, the webhook is left alone until an operator retries, and the hook goes on",
  async (status, wait, row) => {
    const onResult = vi.fn();
    const { receiver, journal, holds, sender } = await setUp({ onResult });
    receiver.answer = ({ response }) => response.writeHead(status, { "Retry-After": wait }).end();
    await journal.write(ending("a"));
    await holds([{ reason: `status ${status}`, ...row }]);
    for (const id of ["b", "c"]) {
      await journal.write(ending(id));
      await eventually(() => expect(onResult.mock.lastCall[0].matchId).toBe(id));
    }
    await holds([{ tries: 1 }, { tries: 0 }, { tries: 0 }]);
    receiver.answer = ({ response }) => response.end();
    expect(await sender.resend(["webhook"])).toBe(3);
    await holds([]);
  },
);

test("a webhook that hangs gets 16 requests at once, and holds up neither the hook nor its own next ones", async () => {
  const onResult = vi.fn();
  const { receiver, journal, holds } = await setUp({ onResult, timeoutMs: NEVER_MS, pollMs: NEVER_MS });
  receiver.answer = () => undefined;
  await endAll(journal, idsOf(40));
  await eventually(() => expect([onResult.mock.calls.length, receiver.received.length]).toEqual([40, 16]));
  receiver.answer = ({ response }) => response.end();
  const [slow, ...others] = receiver.received;
  for (const { response } of others) response.end();
  await holds([{ matchId: slow.event.data.matchId, status: "sending" }]);
  slow.response.end();
});

test("a hook that throws, rejects and hangs runs out of tries, and its result is kept", async () => {
  const onResult = vi
    .fn()
    .mockImplementationOnce(() => JSON.parse("{"))
    .mockRejectedValueOnce(new Error("No table for Zoë"))
    .mockReturnValue(new Promise(() => undefined));
  const { journal, holds, logged } = await setUp({ onResult, webhook: undefined, timeoutMs: 1500 });
  await journal.write(ending("a"));
  await holds([{ status: "failed", tries: 3, reason: "no answer in time" }]);
  expect(onResult.mock.calls.map(([, { signal }]) => signal.aborted)).toEqual([false, false, true]);
  await eventually(() =>
    expect(logged.map((line) => JSON.parse(line))).toMatchObject([
      { level: 40, match: "a", reason: "onResult threw", err: { type: "SyntaxError" } },
      { level: 20, err: { message: "No table for Zoë" } },
      { level: 50, match: "a", destination: "hook", tries: 3 },
    ]),
  );
});

test("a hook that has ended the process at every try is not called again", async () => {
  const journal = await journalAt({ dataDir: scratchFolder() });
  journal.resultOutbox.open(["hook"], () => undefined);
  await journal.write(ending("a"));
  for (const _ of [1, 2, 3]) await journal.resultOutbox.claim("hook", 1, 0);
  const onResult = vi.fn();
  await sending(journal, { onResult });
  await eventually(async () => expect(await rowsIn(journal)).toMatchObject([{ status: "failed" }]));
  expect(onResult).not.toHaveBeenCalled();
});

test("a server that stops waits for a quick try, and gives a slow one back uncounted", async () => {
  const stopping = new AbortController();
  const onResult = vi.fn(() => once(stopping.signal, "abort"));
  const { receiver, journal, sender } = await setUp({ onResult });
  receiver.answer = () => undefined;
  await journal.write(ending("a"));
  await eventually(() => expect([onResult.mock.calls.length, receiver.received.length]).toEqual([1, 1]));
  const closed = sender.close();
  stopping.abort();
  await closed;
  expect(await rowsIn(journal)).toMatchObject([
    { destination: "webhook", status: "waiting", tries: 0, dueAt: 0 },
  ]);
});

test("the log has neither the address nor the secret of a webhook that is down", async () => {
  const webhook = { url: `http://127.0.0.1:${await freePort()}/private-path`, secret: newWebhookSecret() };
  const { journal, holds, logged } = await setUp({ webhook });
  await journal.write(ending("a"));
  await holds([{ status: "failed", reason: "ECONNREFUSED" }]);
  for (const hidden of ["127.0.0.1", "private-path", webhook.secret.slice(6)])
    expect(logged.join()).not.toContain(hidden);
});

const [ADDRESS, SECRET] = ["http://127.0.0.1:1/hunter2", `whsec_${"hunter2A".repeat(4)}`];

test.each([
  ["url", "hunter2", SECRET],
  ["url", "ftp://127.0.0.1/hunter2", SECRET],
  ["url", "http://me:hunter2@127.0.0.1:1/", SECRET],
  ["secret", ADDRESS, "hunter2A".repeat(4)],
  ["secret", ADDRESS, "whsec_hunter2A"],
  ["secret", ADDRESS, `${SECRET}!`],
  ["secret", ADDRESS, `whsec_${"hunter2A".repeat(11)}`],
  ["secret", ADDRESS, [SECRET, SECRET, SECRET]],
])("a bad %s is named and not shown, as an option and as a setting: %s %s", async (name, url, secret) => {
  const names = (text: string) => new RegExp(`^${text} takes (?!.*hunter2)`);
  await expect(destinationsOf({ webhook: { url, secret } })).rejects.toThrow(names(`webhook.${name}`));
  expect(() => readSettings({ WEBHOOK_URL: url, WEBHOOK_SECRET: `${secret}` }, "none")).toThrow(
    names(`WEBHOOK_${name.toUpperCase()}`),
  );
});

test("half a webhook is refused, and a setting may hold two secrets", async () => {
  await expect(destinationsOf({ webhook: { url: ADDRESS } })).rejects.toThrow("webhook.secret takes");
  await expect(destinationsOf({ webhook: { secret: SECRET } })).rejects.toThrow("webhook.url takes");
  expect(readSettings({ WEBHOOK_SECRET: `${SECRET}, ${SECRET}` }, "none").WEBHOOK_SECRET).toHaveLength(2);
});
