// Runs the server from its source and restarts it on change, behind Vite, which reloads the client on change.
import { spawn } from "node:child_process";
import { createServer } from "vite";

const watch = ["watch", "--clear-screen=false", "--include=src/server/games", "--conditions=takeback-source"];
const serve = ["src/server/cli/main.ts", "serve", ...process.argv.slice(2)];
const server = spawn(process.execPath, ["node_modules/tsx/dist/cli.mjs", ...watch, ...serve], {
  stdio: "inherit",
});
server.on("exit", (code) => process.exit(code ?? 0));
for (const signal of ["SIGINT", "SIGTERM"] as const) process.on(signal, () => server.kill(signal));

const client = await (await createServer({ clearScreen: false })).listen();
console.log(`For a client that reloads on change, open ${client.resolvedUrls?.local[0]}`);
