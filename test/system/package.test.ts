/** Each of these installs from the registry, so there are few, and each goes a long way. */
import { chownSync, cpSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join, relative } from "node:path";
import { expect, test } from "vitest";
import { connect } from "../../src/client/connection/index.ts";
import { imageStore, innermost } from "../support/image.ts";
import { scratchFolder } from "../support/scratch.ts";
import { launch, run } from "../support/shell.ts";
import { withBrowser } from "./fixtures.ts";

const INSTALLING = { timeout: 900_000 };
const visit = withBrowser(["--disable-3d-apis"]);

async function installed(source: string) {
  const folder = scratchFolder();
  writeFileSync(join(folder, "package.json"), "{}");
  await run(`npm install ${source}`, folder);
  return folder;
}

async function expectBundledGames(folder: string) {
  const program = launch("npx takeback serve", folder);
  const url = await program.serves();
  const server = connect(url);
  const { games } = await server.catalogue();
  expect(games.map(({ name }) => name)).toEqual(["heist", "skirmish", "teahouse", "spree"]);
  for (const { name } of games) {
    const ada = await server.create({ game: name, name: "Ada" });
    await ada.start();
    await ada.until(({ seats, seat }) => seats[seat].planning);
    const [command] = await ada.options(ada.view.actors[0], "move");
    expect(await ada.queue(command)).toEqual({ ok: true });
    expect(await ada.endTurn()).toEqual({ ok: true });
    await ada.close();
  }
  const page = await (await fetch(url)).text();
  const [, script = ""] = /<script[^>]* src="([^"]+)"/.exec(page) ?? [];
  expect((await fetch(new URL(script, url))).headers.get("content-type")).toContain("javascript");
  await program.stop();
}

async function expectImagePlays(project: string, game: string) {
  const { buildah, buildImage, runArguments } = imageStore();
  const image = await buildImage(project);
  const { Entrypoint, Cmd } = JSON.parse(await buildah("inspect", "--type", "image", image)).Docker.config;
  const container = await buildah("from", "--pull-never", image);
  const volume = scratchFolder();
  chownSync(volume, 1000, 1000);
  const options = ["--env", "PORT=0", "--env", "HOST=127.0.0.1", "--volume", `${volume}:/data`];
  const program = launch(
    ["exec buildah", ...runArguments(container, options, [...Entrypoint, ...Cmd])].join(" "),
    ".",
  );
  const ada = await connect(await program.serves()).create({ game, name: "Ada" });
  expect(await ada.start()).toEqual({ ok: true });
  await ada.close();
  process.kill(innermost(Number(program.child.pid)), "SIGTERM");
  expect(await program.closed).toBe(0);
}

test("installed from a git URL, it plays the bundled games", INSTALLING, async () => {
  const repository = scratchFolder();
  const filter = (path: string) => !/^(\.git|dist|data)$|node_modules$/.test(relative(".", path));
  cpSync(".", repository, { recursive: true, filter });
  const commit = "git -c user.name=Test -c user.email=test@example.com commit -qm All";
  await run(`git init -q && git add -A && ${commit}`, repository);

  await expectBundledGames(await installed(`git+file://${repository}`));
});

test("installed from a tarball, it plays them, and starts a game that outlives it", INSTALLING, async () => {
  const home = scratchFolder();
  await run(`npm pack --silent --pack-destination ${home}`, ".");
  const folder = await installed(`${home}/takeback-*.tgz`);
  await expectBundledGames(folder);
  const { exports } = JSON.parse(readFileSync("package.json", "utf8"));
  const entries = Object.keys(exports).filter((entry) => !entry.endsWith(".json"));
  writeFileSync(
    join(folder, "all.mjs"),
    entries.map((entry) => `import "takeback${entry.slice(1)}";`).join("\n"),
  );
  await run("node all.mjs", folder);

  const game = join(home, "Bank Job");
  await run(`npx takeback new "${game}"`, folder);
  rmSync(folder, { recursive: true });
  expect(await run("npm test", game)).toMatch(/Tests +4 passed \(4\)/);

  const program = launch("npm start", game);
  const url = await program.serves();
  const ada = await visit(url);
  await ada.playSolo();
  await ada.pick(2, 2);
  await ada.untilPlanHas(1);

  const source = join(game, "game.ts");
  writeFileSync(source, readFileSync(source, "utf8").replace('label: "Steal"', 'label: "Pinch"'));
  expect(await program.serves()).toBe(url);
  await ada.button(/Pinch/).waitFor();
  await ada.untilPlanHas(1);
  await ada.press("End turn");
  await ada.untilTurn(2);
  // The browser logs each try that it made while the server was down.
  expect(ada.faults.splice(0).filter((fault) => !fault.startsWith("Failed to load resource"))).toEqual([]);
  await ada.page.close();
  await program.stop();

  await expectImagePlays(game, "bank-job");
});
