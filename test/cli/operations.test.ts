import { execFile } from "node:child_process";
import { expect, onTestFinished, test } from "vitest";
import { admin } from "../support/admin.ts";
import { freePort } from "../support/ports.ts";
import { running } from "../support/running.ts";
import { sandbox } from "../support/sandbox.ts";
import { scratchFolder } from "../support/scratch.ts";

function takeback(args: string[], settings = {}) {
  const env = { ...process.env, PORT: "0", DATA_DIR: scratchFolder(), DATABASE_URL: "", ...settings };
  return new Promise((resolve) => {
    const child = execFile(process.execPath, ["bin/takeback.js", ...args], { env }, (error, out, err) =>
      resolve({ code: error?.code ?? 0, out, err }),
    );
    onTestFinished(() => void child.kill());
  });
}

test.each([
  [["serve"], { REDIS_URL: "redis://127.0.0.1:1" }, "REDIS_URL needs DATABASE_URL too."],
  [["serve"], { REDIS_URL: "hunter2" }, "REDIS_URL takes an address such as"],
  [["serve"], { ADMIN_TOKEN: "hunter2 hunter2" }, "ADMIN_TOKEN takes ASCII"],
  [["serve"], { WEBHOOK_URL: "http://127.0.0.1:1/hunter2" }, "WEBHOOK_URL needs WEBHOOK_SECRET too"],
  [["serve"], { WEBHOOK_SECRET: `whsec_${"hunter2A".repeat(4)}` }, "WEBHOOK_SECRET needs WEBHOOK_URL too"],
  [["serve"], { OIDC_CLIENT_SECRET: "hunter2" }, "needs OIDC_ISSUER and OIDC_CLIENT_ID too"],
  [["serve"], { OIDC_ISSUER: "http://id.example" }, "or an http one on loopback"],
  [["serve"], { SIGN_IN: "required" }, "SIGN_IN=required needs OIDC_ISSUER"],
  [["serve", "--dev"], { PUBLIC_ADDRESS: "https://play.example.com" }, "refused with PUBLIC_ADDRESS set."],
  [["load", "127.0.0.1:1"], {}, "It takes an address such as"],
  [["load", "http://127.0.0.1:1", "--seconds", "1e9"], {}, "It takes a number from 1 to 3600."],
])("%j with %j fails with the cause, and prints no secret", async (args, settings, message) => {
  const { code, err } = await takeback(args, settings);
  expect([code, err]).toEqual([1, expect.stringContaining(message)]);
  expect(err).not.toMatch(/hunter2|\n\s+at /);
});

test("load plays turns, prints ordered percentiles, and leaves only finished matches", async () => {
  const { url } = await running([sandbox()], {}, { password: "sesame", adminToken: "token" });
  const args = ["load", url, "--matches", "2", "--seconds", "4", "--rate", "100", "--json"];
  const { code, out } = await takeback(args, { SERVER_PASSWORD: "sesame" });
  const { confirmed, reconnects, latencyMs } = JSON.parse(out);
  const { count, p50, p90, p99, max } = latencyMs.queue;
  expect([code, reconnects, [p50, p90, p99, max].sort((a, b) => a - b)]).toEqual([
    0,
    0,
    [p50, p90, p99, max],
  ]);
  expect(Math.min(count, confirmed, p50)).toBeGreaterThan(0);
  expect((await admin(url, "token", "matches?stage=playing")).body.matches).toEqual([]);
});

test("load counts the matches that are refused, waits as long as it is told, and plays the rest", async () => {
  const { url } = await running([sandbox()], {}, { quotas: { matchesPerHour: 1 } });
  const args = ["load", url, "--matches", "3", "--seconds", "3", "--rate", "20"];
  const { code, out } = await takeback([...args, "--json"]);
  expect([code, JSON.parse(out)]).toMatchObject([
    0,
    { matches: 1, refusedMatches: { "too-many-matches": 2 } },
  ]);

  // Now even the first is refused.
  expect(await takeback([...args, "--seconds", "1"])).toMatchObject({
    code: 1,
    out: expect.stringContaining("Matches refused: too-many-matches 3."),
  });
});

test("load says why it cannot play", async () => {
  const { url } = await running([sandbox()], {}, { password: "sesame" });
  const runs = [[url], [url, "--game", "chess"], [`http://127.0.0.1:${await freePort()}`]];
  expect(await Promise.all(runs.map((args) => takeback(["load", ...args])))).toMatchObject(
    ["takes its password", "It has: sandbox.", "cannot be reached"].map((cause) => ({
      code: 1,
      err: expect.stringContaining(cause),
    })),
  );
});
