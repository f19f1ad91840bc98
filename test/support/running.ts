import { pino } from "pino";
import type { Game } from "takeback";
import { connect, type Player, type Server } from "takeback/client";
import { onTestFinished } from "vitest";
import { type ServeOptions, startServer, type TestOverrides } from "../../src/server/service/server.ts";
import { scratchFolder } from "./scratch.ts";

/**
 * A real server in this process, on a free port and a store of its own, which stops with the test.
 * `restart` stops it and starts another on the same port and store.
 */
export async function running(games: Game[], parts: TestOverrides = {}, options: Partial<ServeOptions> = {}) {
  const logged: string[] = [];
  const log = pino({}, { write: (line) => logged.push(line) });
  const dataDir = options.dataDir ?? scratchFolder();
  let current = await startServer({ games, port: 0, log, dataDir, ...options }, parts);
  const { url } = current;
  const players: Player[] = [];
  onTestFinished(async () => {
    await Promise.all(players.map((player) => player.close()));
    await current.close();
  });
  const restart = async (changes: Partial<ServeOptions> = {}, meanwhile?: () => unknown) => {
    await current.close();
    await meanwhile?.();
    const port = Number(new URL(url).port);
    current = await startServer({ games, log, dataDir, ...options, port, ...changes }, parts);
  };
  return { url, logged, dataDir, restart, server: tracked(connect(url), players) };
}

export function tracked(server: Server, players: Player[]): Server {
  const keep = (player: Player) => {
    players.push(player);
    return player;
  };
  return {
    ...server,
    create: (request) => server.create(request).then(keep),
    join: (invite, who) => server.join(invite, who).then(keep),
    quick: (request) => server.quick(request).then(keep),
    watch: (invite, sideKey) => server.watch(invite, sideKey).then(keep),
    claim: (code) => server.claim(code).then(keep),
    rematch: (player, keys) => server.rematch(player, keys).then(keep),
    open: (...given) => server.open(...given).then(keep),
    resume: (ticket) => server.resume(ticket).then(keep),
  };
}

/** Two players in a match that has started. */
export async function pair(server: Server, request: object = {}) {
  const ada = await server.create({ game: "sandbox", name: "Ada", players: 2, ...request });
  const bo = await server.join(ada.invite, { name: "Bo" });
  await ada.start();
  await bo.until(({ phase }) => phase === "plan");
  return { ada, bo };
}

export function statusOf(player: Player, status: Player["status"]) {
  return new Promise<void>((resolve) => {
    const check = () => player.status === status && resolve();
    player.subscribe(check);
    check();
  });
}

export const waiting = (player: Player) => ({ type: "wait", actor: player.view.actors[0] });
