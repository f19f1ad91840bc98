import { type ChildProcess, fork } from "node:child_process";
import { subscribe } from "node:diagnostics_channel";
import { once } from "node:events";
import type { Socket } from "node:net";
import { liveBytes } from "../measure.ts";

/** One match with its two clients. Each call resolves once the server has confirmed it, and rejects otherwise. */
export interface Table {
  /** Has a seat move a unit by one tile. False if none can move. */
  step(seat: number): Promise<boolean>;
  /** Ends the turn for both seats, and waits for the next. */
  endTurn(): Promise<void>;
  /** Opens the first seat on a new connection, and waits for its view. */
  rejoin(): Promise<void>;
  /** How often the dice have let a guard hit. */
  wounds(): number;
  close(): Promise<void>;
}

/** A contender's file exports one of these. */
export interface Contender {
  /** Runs in the server's process. Returns the address. */
  serve(): Promise<string>;
  /** Runs in the server's process. How many intents it has on record. */
  recorded?(): number;
  /** Runs in the load's process. */
  open(url: string, random: () => number): Promise<Table>;
}

export interface Reading {
  /** Of all the process's threads. */
  readonly cpuMicroseconds: number;
  /** Sent on all its sockets, framing included. */
  readonly bytes: number;
}

export interface Memory {
  readonly resident: number;
  readonly live: number;
}

type Question = "read" | "memory" | "recorded";

/** A contender's server, in a process of its own. */
export class Rig {
  readonly url: string;
  readonly #child: ChildProcess;

  static async start(file: URL, variant = ""): Promise<Rig> {
    const execArgv = ["--expose-gc", "--import", "tsx"];
    const env = { ...process.env, NODE_ENV: "production", VARIANT: variant };
    const child = fork(new URL("child.ts", import.meta.url), [file.href], { execArgv, env });
    const [url] = await once(child, "message");
    return new Rig(child, url);
  }

  constructor(child: ChildProcess, url: string) {
    this.#child = child;
    this.url = url;
  }

  read(): Promise<Reading> {
    return this.#ask("read");
  }

  /** After a full collection. */
  memory(): Promise<Memory> {
    return this.#ask("memory");
  }

  async recorded(): Promise<number> {
    const count = await this.#ask<number | null>("recorded");
    if (count === null) throw new Error("This contender cannot count its intents.");
    return count;
  }

  async stop(): Promise<void> {
    this.#child.disconnect();
    await once(this.#child, "exit");
  }

  async #ask<T>(question: Question): Promise<T> {
    this.#child.send(question);
    const [answer] = await once(this.#child, "message");
    return answer;
  }
}

/** The other end of a rig. */
export async function answerRig(contender: Contender): Promise<void> {
  const sockets = new Set<Socket>();
  let bytesOfClosed = 0;
  subscribe("net.server.socket", (message) => {
    const { socket } = message as { socket: Socket };
    sockets.add(socket);
    socket.on("close", () => {
      sockets.delete(socket);
      bytesOfClosed += socket.bytesWritten;
    });
  });
  const read = (): Reading => {
    const { user, system } = process.cpuUsage();
    const bytes = [...sockets].reduce((sum, socket) => sum + socket.bytesWritten, bytesOfClosed);
    return { cpuMicroseconds: user + system, bytes };
  };
  const memory = (): Memory => ({ live: liveBytes(), resident: process.memoryUsage.rss() });
  const answers = { read, memory, recorded: () => contender.recorded?.() ?? null };
  process.on("message", (question: Question) => process.send?.(answers[question]()));
  process.on("disconnect", () => process.exit());
  process.send?.(await contender.serve());
}
