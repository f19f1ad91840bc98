import { spawnSync } from "node:child_process";
import {
  chmodSync,
  chownSync,
  existsSync,
  readdirSync,
  readFileSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { join } from "node:path";
import { connect } from "takeback/client";
import { describe, expect, onTestFinished, test } from "vitest";
import { settingsSchema } from "../../src/server/cli/settings.ts";
import { imageStore, innermost } from "../support/image.ts";
import { freePort } from "../support/ports.ts";
import { listening, PATIENTLY } from "../support/programs.ts";
import { scratchFolder } from "../support/scratch.ts";

const CLUSTER = "docker-compose.cluster.yml";
const PASSWORDS = { POSTGRES_PASSWORD: "one", REDIS_PASSWORD: "two" };

function composeConfig(file: string, settings = {}) {
  const empty = join(scratchFolder(), "empty.env");
  writeFileSync(empty, "");
  const env = { PATH: process.env.PATH, ...settings };
  const { error, status, stdout, stderr } = spawnSync(
    "docker-compose",
    ["--env-file", empty, "-f", file, "config"],
    { env, encoding: "utf8" },
  );
  if (error)
    throw new Error("This needs docker-compose on PATH. Get it with `apt-get install docker-compose`.");
  return { status, stdout, stderr };
}

describe("the compose files", () => {
  test("one server has a read-only root, and is passed every setting that makes sense in a container", () => {
    const { status, stdout } = composeConfig("docker-compose.yml");
    expect([status, stdout]).toEqual([0, expect.stringContaining("read_only: true")]);
    const missing = Object.keys(settingsSchema.shape).filter((name) => !stdout.includes(` ${name}:`));
    expect(missing.sort()).toEqual(["DATA_DIR", "HOST", "NODE_NAME", "PORT", "REDIS_URL"]);
  });

  test("the cluster publishes only its proxy, which knows each node by its name and address", () => {
    const { status, stdout } = composeConfig(CLUSTER, PASSWORDS);
    expect(status).toBe(0);
    const services = stdout.split(/^ {2}(?=\w)/m);
    expect(services.filter((text) => text.includes("ports:"))).toEqual([expect.stringMatching(/^proxy:/)]);
    const nodes = services.flatMap((text) => {
      const [, name, address] = /NODE_NAME: (\S+).*ipv4_address: (\S+)/s.exec(text) ?? [];
      return name ? `${name}=${address}:2567` : [];
    });
    expect([nodes.length, stdout]).toEqual([2, expect.stringContaining(`NODES: ${nodes.join(" ")}`)]);
  });

  test.each(Object.keys(PASSWORDS))("the cluster has no default for %s", (name) => {
    const { status, stderr } = composeConfig(CLUSTER, { ...PASSWORDS, [name]: "" });
    expect([status === 0, stderr]).toEqual([false, expect.stringContaining(`Set ${name}`)]);
  });
});

test("the image builds, plays a mounted level as its own user, stops cleanly and keeps its matches", {
  timeout: 1_200_000,
}, async () => {
  const { buildah, buildImage, runArguments } = imageStore();
  const image = await buildImage(".");
  const { config } = JSON.parse(await buildah("inspect", "--type", "image", image)).Docker;
  const container = await buildah("from", "--pull-never", image);
  const root = await buildah("mount", container);

  expect(readdirSync(join(root, "app")).sort()).toEqual(["bin", "dist", "node_modules", "package.json"]);
  const { devDependencies } = JSON.parse(readFileSync("package.json", "utf8"));
  // The types that a production dependency asks for stay.
  const tools = Object.keys(devDependencies).filter((name) => !name.startsWith("@types/"));
  expect(tools.filter((name) => existsSync(join(root, "app/node_modules", name)))).toEqual([]);

  // As Docker makes a named volume: with the owner and mode of the image's folder.
  const [volume, mounted] = [scratchFolder(), scratchFolder()];
  const { uid, gid, mode } = statSync(join(root, "data"));
  chownSync(volume, uid, gid);
  chmodSync(volume, mode);
  chmodSync(mounted, 0o755);
  writeFileSync(join(mounted, "game.ts"), readFileSync("test/fixtures/format-1/game.ts"));
  writeFileSync(join(mounted, "cellar.txt"), "#########\n#@......#\n#########\n");

  const port = await freePort();
  const settings = [`PORT=${port}`, "HOST=127.0.0.1"].flatMap((setting) => ["--env", setting]);
  const options = [...settings, "--volume", `${volume}:/data`, "--volume", `${mounted}:/mnt:ro`];
  const inside = (command: string[], more: string[] = []) =>
    runArguments(container, [...options, ...more], command);
  const isHealthy = () => spawnSync("buildah", inside(config.Healthcheck.Test.slice(1))).status === 0;
  const start = async (more?: string[]) => {
    const started = await listening(port, "buildah", inside([...config.Entrypoint, ...config.Cmd], more));
    onTestFinished(() => started.stop());
    await expect.poll(started.output, PATIENTLY).toContain("Takeback is running");
    const stop = () => {
      process.kill(innermost(started.pid), "SIGTERM");
      return started.exitCode;
    };
    return { ...started, stop };
  };

  const first = await start();
  expect(isHealthy()).toBe(true);
  expect(await (await fetch(`http://127.0.0.1:${port}/`)).text()).toContain("<script");
  const server = connect(`http://127.0.0.1:${port}`);
  const ada = await server.create({ game: "heist", name: "Ada", players: 1 });
  onTestFinished(() => ada.close());
  await ada.start();
  const [command] = await ada.options(ada.view.actors[0]);
  expect([await ada.queue(command), await ada.endTurn()]).toEqual([{ ok: true }, { ok: true }]);
  await ada.until(({ turn }) => turn === 2);
  await ada.close();
  expect([config.User, statSync(join(volume, "takeback.db")).uid]).toEqual(["1000:1000", 1000]);
  expect(await first.stop()).toBe(0);
  for (const line of first.output().trim().split("\n")) expect(JSON.parse(line)).toHaveProperty("msg");
  expect(isHealthy()).toBe(false);

  const second = await start();
  const back = await server.resume(ada.ticket);
  await back.close();
  expect([back.view.turn, await second.stop()]).toEqual([2, 0]);

  await start(["--env", "GAME=/mnt/game.ts", "--env", "LEVELS=/mnt"]);
  const { games } = await server.catalogue();
  expect(games.map(({ levels }) => levels[0])).toEqual(["cellar"]);
});
