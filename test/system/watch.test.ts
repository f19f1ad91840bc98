import { cpSync, mkdirSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { connect } from "../../src/client/connection/index.ts";
import { scratchFolder } from "../support/scratch.ts";
import { launch } from "../support/shell.ts";

const SERVE = `exec node ${resolve("bin/takeback.js")} serve --dev --game game.ts`;
const WAITING = /It starts again when you save/;

/** The template's game, with nothing installed: a game is given the copy of Takeback that serves it. */
function project() {
  const folder = join(scratchFolder(), "game");
  cpSync("template", folder, { recursive: true });
  /** Saves as many editors do, by a rename. Returns the way to put the file back. */
  const edit = (name: string, from: string, to: string) => {
    const path = join(folder, name);
    const save = (text: string) => {
      writeFileSync(`${path}.tmp`, text);
      renameSync(`${path}.tmp`, path);
    };
    const before = readFileSync(path, "utf8");
    expect(before).toContain(from);
    save(before.replace(from, to));
    return () => save(before);
  };
  return { folder, edit };
}

test("a player keeps seat and plan through good saves and broken ones", async () => {
  const { folder, edit } = project();
  const program = launch(SERVE, folder);
  const url = await program.serves();
  const ada = await connect(url).create({ game: "my-game", name: "Ada", players: 1 });
  onTestFinished(() => ada.close());
  await ada.start();
  const [command] = await ada.options(ada.view.actors[0], "move");
  await ada.queue(command);

  const mendCode = edit("guard.ts", "patrol()", "petrol()");
  await program.prints(/guard\.ts:\d+: petrol is not defined/);
  await program.prints(WAITING);
  mendCode();
  expect(await program.serves()).toBe(url);

  const mendLevel = edit("levels/vault.txt", "= guard", "= gaurd");
  await program.prints(/vault\.txt.*gaurd/);
  await program.prints(WAITING);
  mendLevel();
  expect(await program.serves()).toBe(url);

  expect(await ada.undo()).toEqual({ ok: true });
  expect(await ada.redo()).toEqual({ ok: true });
  expect(ada.view.plan).toEqual([command]);
  // The store's writes, the tests and the editor's own files have caused none.
  expect(program.output().match(/Restarting/g)).toHaveLength(4);
  expect(await program.stop()).toBe(0);
});

test("a game that is broken from the start is waited for, and its files are followed out of its folder", async () => {
  const { folder, edit } = project();
  mkdirSync(join(folder, "../common"));
  writeFileSync(join(folder, "../common/title.ts"), 'export const title = "One";');
  edit(
    "game.ts",
    "export default defineGame({",
    'import { title } from "../common/title.ts";\nexport default defineGame({ title,',
  );
  const mend = edit("kinds.ts", "points: 5,", "points: 5,,");
  const program = launch(SERVE, folder);
  await program.prints(/kinds\.ts:6: .*Unexpected token/);
  await program.prints(WAITING);
  mend();
  const server = connect(await program.serves());

  edit("../common/title.ts", "One", "Two");
  await program.serves();
  expect((await server.catalogue()).games[0].title).toBe("Two");
});

test("a game that hangs gives way to the next save, and the server goes when its watcher is killed", async () => {
  const { folder, edit } = project();
  const mend = edit(
    "kinds.ts",
    "export const thief",
    'console.log("Stuck"); while (true);\nexport const thief',
  );
  const program = launch(SERVE, folder);
  await program.prints(/Stuck/);
  mend();
  const url = await program.serves();

  program.child.kill("SIGKILL");
  await program.closed;
  await expect(fetch(`${url}/healthz`)).rejects.toThrow();
});
