import { Client } from "@colyseus/sdk";
import { connect } from "takeback/client";
import { expect, onTestFinished, test } from "vitest";
import { freePort } from "../support/ports.ts";
import { listening, PATIENTLY } from "../support/programs.ts";
import { scratchFolder } from "../support/scratch.ts";

test("a mounted game is played beside its host's routes and rooms, and outlives a restart", async () => {
  const port = await freePort();
  const url = `http://127.0.0.1:${port}`;
  const env = { ...process.env, PORT: `${port}`, DATA_DIR: scratchFolder() };
  const start = () =>
    listening(port, process.execPath, ["--import", "tsx", "examples/mounted/server.ts"], { env });
  let host = await start();
  onTestFinished(() => host.stop("SIGKILL"));

  const home = await fetch(url);
  expect([await home.text(), home.headers.get("content-security-policy")]).toEqual([
    '<a href="/tactics/">Play</a>',
    null,
  ]);
  const page = await fetch(`${url}/tactics`);
  const [, script] = /<script[^>]* src="([^"]+)"/.exec(await page.text());
  expect([page.url, (await fetch(new URL(script, page.url))).status]).toEqual([`${url}/tactics/`, 200]);

  const colyseus = new Client(url);
  const echo = await colyseus.joinOrCreate("echo");
  expect(await echo.request("echo", "Hello")).toBe("Hello");
  await echo.leave();

  const server = connect(`${url}/tactics`);
  const [{ name: game }] = (await server.catalogue()).games;
  const ada = await server.create({ game, name: "Ada", players: 1 });
  onTestFinished(() => ada.close());
  await expect(colyseus.join("takeback")).rejects.toThrow(/onAuth/);
  await ada.start();
  const [command] = await ada.options(ada.view.actors[0]);
  expect(await ada.queue(command)).toEqual({ ok: true });

  expect(await host.stop()).toBe(0);
  host = await start();
  expect([await ada.redo(), ada.view.plan]).toMatchObject([{ ok: false }, [command]]);
  await ada.endTurn();
  await ada.until(({ turn, outcome }) => turn === 2 || outcome !== null);

  await ada.resign();
  const { outcome } = await ada.until((view) => view.outcome !== null);
  const results = async () => (await fetch(`${url}/results`)).json();
  await expect.poll(results, PATIENTLY).toEqual([{ matchId: ada.matchId, text: outcome.text }]);
});
