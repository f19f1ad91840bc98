/** Commands as a user types them, in a folder outside the checkout and with nothing of it in the environment. */
import { spawn } from "node:child_process";
import { once } from "node:events";
import { delimiter } from "node:path";
import { expect, onTestFinished } from "vitest";

const OURS = /^(VITEST|NODE_ENV$|DATA|INIT_CWD$|npm_(package|lifecycle)_|npm_config_local_prefix$)/;

function environment() {
  const inherited = Object.entries(process.env).filter(([name]) => !OURS.test(name));
  const path = process.env.PATH?.split(delimiter).filter((folder) => !folder.endsWith(".bin"));
  return {
    ...Object.fromEntries(inherited),
    PATH: path?.join(delimiter),
    PORT: "0",
    NO_COLOR: "1",
    // npm's default, which the checkout's .npmrc turns round. An image then installs just what the lock names.
    npm_config_omit_lockfile_registry_resolved: "false",
    npm_config_audit: "false",
    npm_config_fund: "false",
  };
}

/** It has a process group of its own, which is stopped with the test. */
export function launch(command: string, cwd: string) {
  const child = spawn(command, {
    cwd,
    shell: true,
    detached: true,
    env: environment(),
    stdio: ["ignore", "pipe", "pipe"],
  });
  let output = "";
  let read = 0;
  let isOver = false;
  // Not before every process that holds its output has ended.
  const closed = once(child, "close").then(([code]) => {
    isOver = true;
    return code;
  });
  for (const stream of [child.stdout, child.stderr]) {
    stream.setEncoding("utf8").on("data", (text) => {
      output += text;
    });
  }
  const stop = (signal = "SIGINT") => {
    if (!isOver && child.pid) process.kill(-child.pid, signal);
    return closed;
  };
  onTestFinished(async () => void (await stop("SIGKILL")));

  /** Waits for this to be printed, after whatever was last waited for. */
  async function prints(pattern: RegExp) {
    await expect
      .poll(() => isOver || pattern.test(output.slice(read)), { timeout: 90_000 })
      .toBe(true)
      .catch(() => undefined);
    const found = pattern.exec(output.slice(read));
    if (!found) throw new Error(`"${command}" did not print ${pattern}:\n${output}`);
    read += found.index + found[0].length;
    return found;
  }
  return {
    child,
    closed,
    stop,
    prints,
    output: () => output,
    /** The address of the next server that it starts. */
    serves: async () => (await prints(/Play at ([^\s"]+)["\n]/))[1],
  };
}

/** Its output, or a throw if it fails. */
export async function run(command: string, cwd: string) {
  const { closed, output } = launch(command, cwd);
  if ((await closed) !== 0) throw new Error(`"${command}" failed:\n${output()}`);
  return output();
}
