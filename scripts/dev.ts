// Runs `takeback serve --dev` from its source, behind Vite, which reloads the client on change.
import { fork } from "node:child_process";
import { createServer } from "vite";

const server = fork("src/server/cli/main.ts", ["serve", "--dev", ...process.argv.slice(2)], {
  execArgv: ["--conditions=takeback-source", "--import=tsx"],
});
server.on("exit", (code) => process.exit(code ?? 0));
for (const signal of ["SIGINT", "SIGTERM"] as const) process.on(signal, () => server.kill(signal));

const client = await (await createServer({ clearScreen: false })).listen();
console.log(`For a client that reloads on change, open ${client.resolvedUrls?.local[0]}`);
