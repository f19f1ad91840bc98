import { Command } from "commander";
import { pino } from "pino";
import heist from "../games/heist/index.ts";
import { networkAddresses } from "../http/addresses.ts";
import { serve } from "../http/index.ts";
import { loadGame } from "./load-game.ts";
import { readSettings } from "./settings.ts";
import { UsageError } from "./usage-error.ts";

interface Flags {
  readonly game?: string;
  readonly level?: string;
  readonly host?: boolean;
}

export const serveCommand = new Command("serve")
  .description("run the server")
  .option("--game <file>", "serve the game in this TypeScript or JavaScript file")
  .option("--level <file>", "make this ASCII or Moving AI level the default one")
  .option("--host", "open the server to the local network, and print the address to share")
  .action(run);

async function run(flags: Flags): Promise<void> {
  const { PORT, HOST, PUBLIC_ADDRESS, ALLOWED_ORIGINS, LOG_LEVEL } = readSettings();
  const host = flags.host ? "0.0.0.0" : HOST;
  const addressesToShare = (port: number): string[] => {
    if (PUBLIC_ADDRESS) return [PUBLIC_ADDRESS];
    return flags.host ? networkAddresses(port) : [];
  };
  const server = await serve({
    games: [flags.game === undefined ? heist : await loadGame(flags.game)],
    level: flags.level,
    port: PORT,
    host,
    shareAddress: (port) => addressesToShare(port)[0],
    allowedOrigins: PUBLIC_ADDRESS ? [...ALLOWED_ORIGINS, new URL(PUBLIC_ADDRESS).origin] : ALLOWED_ORIGINS,
    log: pino({ level: LOG_LEVEL, base: null }),
  }).catch((error: unknown) => {
    throw explained(error, host, PORT);
  });

  for (const signal of ["SIGINT", "SIGTERM"]) {
    process.once(signal, () => server.close().finally(() => process.exit()));
  }
  const shares = addressesToShare(Number(new URL(server.url).port || 80));
  const lines = [
    `Takeback is running. Play at ${server.url}`,
    ...shares.map((address) => `Others can join at ${address}`),
  ];
  if (flags.host && shares.length === 0)
    lines.push("This machine is on no network, so there is no address to share.");
  console.log(lines.join("\n"));
}

function explained(error: unknown, host: string, port: number): unknown {
  const code = error instanceof Error && "code" in error ? error.code : undefined;
  if (code === "EADDRINUSE") return new UsageError(`Port ${port} is in use. Set PORT to another.`);
  if (code === "EACCES")
    return new UsageError(`This user may not listen on port ${port}. Set PORT to another.`);
  if (code === "EADDRNOTAVAIL" || code === "ENOTFOUND" || code === "EAI_AGAIN") {
    return new UsageError(`HOST is ${JSON.stringify(host)}, which is not an address of this machine.`);
  }
  return error;
}
