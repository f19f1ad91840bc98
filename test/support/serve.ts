import { spawn } from "node:child_process";
import { once } from "node:events";

/** Runs the built `takeback serve` on a free port, as a user would. */
export async function serve(args: string[] = [], env: Record<string, string> = {}) {
  const child = spawn(process.execPath, ["bin/takeback.js", "serve", ...args], {
    env: { ...process.env, PORT: "0", ...env },
  });
  const exited = once(child, "close");
  let output = "";
  const url = await new Promise<string>((resolve, reject) => {
    const read = (chunk: Buffer) => {
      output += chunk;
      const [, address] = /Play at (\S+)\n/.exec(output) ?? [];
      if (address) resolve(address);
    };
    child.stdout.on("data", read);
    child.stderr.on("data", read);
    exited.then(() => reject(new Error(`The server did not start:\n${output}`)));
  });
  return {
    url,
    output: () => output,
    /** Resolves with the exit code. */
    async stop() {
      child.kill();
      const [code] = await exited;
      return code;
    },
  };
}
