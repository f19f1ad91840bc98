import { type SpawnOptions, spawn } from "node:child_process";
import { once } from "node:events";
import { connect } from "node:net";
import { vi } from "vitest";

/** For conditions that hold within seconds on an idle machine. */
export const PATIENTLY = { timeout: 120_000, interval: 100 };

/** Starts a program, and resolves once it listens on that port of loopback. */
export async function listening(port: number, command: string, args: string[], options: SpawnOptions = {}) {
  const child = spawn(command, args, options);
  let output = "";
  for (const stream of [child.stdout, child.stderr]) {
    stream?.on("data", (chunk) => {
      output += chunk;
    });
  }
  const exited = once(child, "exit");
  const accepts = async () => {
    const socket = connect(port, "127.0.0.1");
    if (child.exitCode === null) await once(socket, "connect").finally(() => socket.destroy());
    else socket.on("error", () => undefined);
  };
  await Promise.race([vi.waitFor(accepts, PATIENTLY), exited]);
  if (child.exitCode !== null) throw new Error(`${command} did not start:\n${output}`);
  return {
    pid: child.pid,
    output: () => output,
    exitCode: exited.then(([code]) => code),
    /** Resolves with the exit code. */
    async stop(signal: NodeJS.Signals = "SIGTERM") {
      child.kill(signal);
      return (await exited)[0];
    },
  };
}
