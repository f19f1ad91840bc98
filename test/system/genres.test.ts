/** The games of other genres on the built server, as a script plays them. */
import { connect } from "takeback/client";
import { build } from "vite";
import { expect, onTestFinished, test } from "vitest";
import { scratchFolder } from "../support/scratch.ts";
import { serve } from "../support/serve.ts";
import { run } from "../support/shell.ts";

test("an open prompt, the hand and the answer each survive kill -9", async () => {
  const env = { DATA_DIR: scratchFolder() };
  const start = async () => {
    const server = await serve(["--game", "examples/genres/crypt.ts"], env);
    onTestFinished(() => server.kill());
    return server;
  };
  const reopen = async (server, player) => {
    await server.kill();
    await player.close();
    const next = await start();
    return [next, await connect(next.url).resume(player.ticket)];
  };
  let server = await start();
  let ada = await connect(server.url).create({ game: "crypt", name: "Ada", players: 1 });
  onTestFinished(() => ada.close());
  await ada.setSpeed(4);
  await ada.start();
  // The knight walks east, into a ghoul's reach, and waits to be struck.
  while (!(await ada.until(({ seats, prompt }) => seats[0].planning || prompt !== undefined)).prompt) {
    const { turn, actors } = ada.view;
    const [furthest] = (await ada.options(actors[0], "move")).sort((a, b) => (b.to % 15) - (a.to % 15));
    if (turn === 1) await ada.queue(furthest);
    await ada.endTurn();
    await ada.until((view) => view.turn > turn || view.prompt !== undefined);
  }
  const own = ({ view }) => ({ prompt: view.prompt, ...view.entities.find(({ seat }) => seat === 0).fields });
  const before = own(ada);
  [server, ada] = await reopen(server, ada);
  expect(own(ada)).toEqual(before);

  expect(await ada.answer("dive")).toEqual({ ok: true });
  const { health } = own(ada);
  [server, ada] = await reopen(server, ada);
  expect(health).toBeLessThan(before.health);
  // The turn has gone on meanwhile, and another ghoul may have struck.
  expect(own(ada).health).toBeLessThanOrEqual(health);
  expect(ada.view.prompt?.id).not.toBe(before.prompt.id);
});

test("the typed client's example plays fleet to its end, and its bundle has no game or server in it", async () => {
  const server = await serve(["--game", "examples/genres/fleet.ts"]);
  onTestFinished(() => server.stop());
  expect(await run(`npx tsx examples/fleet-client.ts ${server.url}`, ".")).toMatch(
    /rules the strait\. The script made \d+ hits\./,
  );

  const rollupOptions = { input: "examples/fleet-client.ts" };
  const { output } = await build({
    configFile: false,
    logLevel: "silent",
    build: { write: false, target: "esnext", rollupOptions },
  });
  const modules = output.flatMap(({ moduleIds = [] }) => moduleIds);
  expect(modules.some((id) => id.includes("client/connection"))).toBe(true);
  expect(modules.filter((id) => /src\/server|genres/.test(id))).toEqual([]);
});
