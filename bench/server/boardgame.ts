/** boardgame.io on its memory store. With VARIANT=deltas it sends patches in place of whole states. */
import { randomUUID } from "node:crypto";
import { createRequire } from "node:module";
import { nextMove, SEATS } from "./arena.ts";
import { arena, type State } from "./boardgame-game.ts";
import type { Table } from "./contender.ts";

// It has no entry points for ES modules.
const require = createRequire(import.meta.url);

export async function serve(): Promise<string> {
  const { Server } = require("boardgame.io/server");
  const server = Server({ games: [arena(process.env.VARIANT === "deltas")], origins: [] });
  // Its own `run` would listen on every address.
  await server.db.connect();
  const http = await new Promise<{ address(): { port: number } }>((resolve) => {
    const listening = server.app.listen(0, "127.0.0.1", () => resolve(listening));
  });
  return `http://127.0.0.1:${http.address().port}`;
}

interface Seat {
  readonly moves: Record<string, (...input: number[]) => void>;
  getState(): { G: State; _stateID: number } | null;
  subscribe(listener: () => void): () => void;
  stop(): void;
}

function until(
  seat: Seat,
  test: (state: NonNullable<ReturnType<Seat["getState"]>>) => boolean,
): Promise<void> {
  return new Promise((resolve) => {
    const check = (): void => {
      const state = seat.getState();
      if (state && test(state)) resolve(Promise.resolve().then(() => unsubscribe()));
    };
    const unsubscribe = seat.subscribe(check);
    check();
  });
}

async function sit(url: string, matchID: string, seat: number): Promise<Seat> {
  const { Client } = require("boardgame.io/client");
  const { SocketIO } = require("boardgame.io/multiplayer");
  const multiplayer = SocketIO({ server: url, socketOpts: { transports: ["websocket"], forceNew: true } });
  const client = Client({
    game: arena(true),
    numPlayers: SEATS.length,
    multiplayer,
    matchID,
    playerID: `${seat}`,
    debug: false,
  });
  client.start();
  await until(client, () => true);
  return client;
}

export async function open(url: string, random: () => number): Promise<Table> {
  const id = randomUUID();
  let host = await sit(url, id, 0);
  const guest = await sit(url, id, 1);
  // It drops a move that is made on a stale state, so both must have each before the next.
  const play = async (seat: Seat, move: string, ...input: number[]): Promise<void> => {
    const before = seat.getState()?._stateID ?? 0;
    seat.moves[move]?.(...input);
    await Promise.all([host, guest].map((each) => until(each, ({ _stateID }) => _stateID > before)));
  };
  return {
    async step(seat) {
      const player = seat === 0 ? host : guest;
      const { units = [], guards = [] } = player.getState()?.G ?? {};
      const next = nextMove(
        units.filter((unit) => unit.seat === seat),
        [...units, ...guards],
        random,
      );
      if (next) await play(player, "step", units.indexOf(next.unit), next.to);
      return next !== undefined;
    },
    async endTurn() {
      await play(host, "end");
      await play(guest, "end");
    },
    async rejoin() {
      const former = host;
      host = await sit(url, id, 0);
      former.stop();
    },
    wounds: () => host.getState()?.G.units.reduce((sum, { wounds }) => sum + wounds, 0) ?? 0,
    async close() {
      for (const seat of [host, guest]) seat.stop();
    },
  };
}
