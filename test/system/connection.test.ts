import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { serve } from "../support/serve.ts";
import { seriousFindings } from "./accessibility.ts";
import { levelFile, PATIENTLY, serveLevel, withBrowser } from "./fixtures.ts";
import type { Visitor } from "./visitor.ts";
import { YARD } from "./yard.ts";

const visit = withBrowser();

/** A server that can be killed, and started again at the same address. */
async function mortalServer(settings: Record<string, string> = {}) {
  const folder = await mkdtemp(join(tmpdir(), "takeback-"));
  const args = ["--level", await levelFile("yard.txt", YARD)];
  let server = await serve(args, { DATA_DIR: folder, ...settings });
  onTestFinished(async () => {
    await server.stop();
    await rm(folder, { recursive: true });
  });
  return {
    url: server.url,
    kill: () => server.kill(),
    async revive(data = folder) {
      server = await serve(args, { DATA_DIR: data, PORT: new URL(server.url).port, ...settings });
    },
    emptyFolder: join(folder, "empty"),
  };
}

/** Chromium itself reports every request that fails or is refused. */
function excuseFailedRequests({ faults }: Visitor): void {
  expect(faults.splice(0).filter((fault) => !fault.startsWith("Failed to load resource"))).toEqual([]);
}

const connectionOf = ({ page }: Visitor) => page.getByRole("status", { name: "Connection", exact: true });

test("a server killed in mid-plan comes back with the plan, its undo stack, and what was picked meanwhile", async () => {
  const server = await mortalServer();
  const ada = await visit(server.url);
  await ada.playSolo();
  await ada.pick(2, 2);
  await ada.untilPlanHas(1);
  await ada.pick(3, 2);
  await ada.untilPlanHas(2);

  await server.kill();
  await connectionOf(ada).getByText("Reconnecting").waitFor();
  await ada.page.getByText("The connection is lost.").waitFor();
  await ada.pick(3, 1);
  await server.revive();
  await ada.page.getByText("The server restarted.").waitFor();
  await connectionOf(ada).getByText("Online").waitFor();
  await ada.untilPlanHas(3);
  await ada.press("Undo");
  await ada.press("Undo");
  await ada.untilPlanHas(1);
  await ada.press("End turn");
  await ada.untilTurn(2);
  excuseFailedRequests(ada);
});

test("a connection that dies in silence is noticed and replaced, though the player does nothing", async () => {
  const ada = await visit(await serveLevel("yard.txt", YARD));
  let sockets = 0;
  ada.page.on("websocket", () => sockets++);
  await ada.page.clock.install();
  await ada.playSolo();
  await ada.page.evaluate(`{
    const { send } = WebSocket.prototype;
    let dead;
    WebSocket.prototype.send = function (data) {
      if (this !== (dead ??= this)) send.call(this, data);
    };
  }`);
  const later = () => ada.page.clock.fastForward(6000).then(() => sockets);
  await expect.poll(later, PATIENTLY).toBeGreaterThan(1);
  await ada.pick(2, 2);
  await ada.untilPlanHas(1);
});

test("a tab that is woken only once a minute keeps its connection", async () => {
  const ada = await visit(await serveLevel("yard.txt", YARD));
  let [sockets, messages] = [0, 0];
  ada.page.on("websocket", (socket) => {
    sockets++;
    socket.on("framereceived", () => messages++);
  });
  await ada.page.clock.install();
  await ada.playSolo();
  const before = messages;
  const minuteLater = () => ada.page.clock.fastForward(60_000).then(() => messages - before);
  await expect.poll(minuteLater, { ...PATIENTLY, interval: 200 }).toBeGreaterThan(4);
  expect(sockets).toBe(1);
});

test("a page is told when the server has a newer one, when it cannot follow, and when its match is gone", async () => {
  const server = await mortalServer();
  const ada = await visit(server.url);
  await ada.playSolo();

  await server.kill();
  await ada.page.route(server.url, (route) => route.fulfill({ body: '<script src="newer.js"></script>' }), {
    times: 1,
  });
  await server.revive();
  await ada.page.getByText("The server has a newer version of this page.").waitFor();
  await ada.press("Reload");
  await ada.page.getByText("newer version").waitFor({ state: "detached" });
  await ada.untilTurn(1);

  await server.kill();
  await server.revive(server.emptyFolder);
  await ada.page.getByRole("dialog", { name: "This match is gone" }).waitFor();
  expect(await seriousFindings(ada.page)).toEqual([]);
  await ada.page.getByRole("link", { name: "New game" }).click();
  await ada.playSolo();

  await server.kill();
  await ada.page.route("**/api/resume?*", (route) => route.fulfill({ json: { protocol: 1000 } }));
  await ada.page.getByRole("dialog", { name: "This page is out of date" }).waitFor();
  excuseFailedRequests(ada);
});

test("a server with a password asks for it, and says when it is wrong", async () => {
  const ada = await visit((await mortalServer({ SERVER_PASSWORD: "open sesame" })).url);
  await ada.page.getByLabel("Server password").fill("open barley");
  await ada.press("Play solo");
  expect(await ada.page.getByRole("alert").innerText()).toMatch(/password/);
  await ada.page.getByLabel("Server password").fill("open sesame");
  await ada.playSolo();
  excuseFailedRequests(ada);
});

test("the page is never blank: not without its script, its server or its board", async () => {
  const ada = await visit(await serveLevel("yard.txt", YARD));
  const without = async (address: string): Promise<void> => {
    await ada.page.unrouteAll();
    await ada.page.route(address, (route) => route.abort());
    await ada.page.reload();
  };
  await without("**/*.js");
  await ada.page.getByText("If this stays, reload the page.").waitFor();
  await without("**/api/**");
  await ada.page.getByRole("alert").getByText("cannot be reached").waitFor();
  await without("**/board-*.js");
  await ada.press("Play solo");
  await ada.page.getByText("The board cannot be drawn").waitFor();
  await ada.page.unrouteAll();
  await ada.press("Try again");
  await ada.untilTurn(1);
  excuseFailedRequests(ada);
});

test("the time left is right on a device whose clock is a day off", async () => {
  const ada = await visit(await serveLevel("yard.txt", YARD));
  await ada.page.clock.setSystemTime(Date.now() + 86_400_000);
  await ada.page.getByLabel("Time per turn").selectOption("3 minutes");
  await ada.host("Ada");
  await ada.press("Start without them");
  await expect.poll(() => ada.page.getByRole("timer").innerText(), PATIENTLY).toMatch(/^2:\d\d$/);
});
