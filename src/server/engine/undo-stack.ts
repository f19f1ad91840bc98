import { Stack } from "mnemonist";
import type { CommandData } from "../../../shared/protocol/frame.ts";
import type { Script } from "./command.ts";

/** A queued command. */
export interface Entry {
  /** Rises in the order of queueing, across the side. */
  readonly id: number;
  readonly seat: number;
  readonly command: CommandData;
  /** The steps that its actor was handed; null until then. */
  readonly script: Script | null;
}

export interface UndoStackData {
  readonly queued: readonly Entry[];
  readonly undone: readonly CommandData[];
}

/** One seat's commands for one turn, and those that it has taken back. */
export class UndoStack {
  #queued: Stack<Entry>;
  readonly #undone: Stack<CommandData>;

  constructor({ queued, undone }: UndoStackData = { queued: [], undone: [] }) {
    this.#queued = Stack.from(queued);
    this.#undone = Stack.from(undone);
  }

  /** Oldest first. */
  get entries(): Entry[] {
    return this.#queued.toArray().reverse();
  }

  get size(): number {
    return this.#queued.size;
  }

  get canRedo(): boolean {
    return this.#undone.size > 0;
  }

  push(entry: Entry): void {
    this.#queued.push(entry);
    this.forgetUndone();
  }

  undo(): boolean {
    const entry = this.#queued.pop();
    if (entry) this.#undone.push(entry.command);
    return entry !== undefined;
  }

  /** Queues the command last undone again, as the entry that `enter` makes of it. */
  redo(enter: (command: CommandData) => Entry): boolean {
    const command = this.#undone.pop();
    if (command) this.#queued.push(enter(command));
    return command !== undefined;
  }

  /** Takes out entries from anywhere in the stack. Whether there were any. */
  remove(unwanted: (entry: Entry) => boolean): boolean {
    const sizeBefore = this.size;
    this.#queued = Stack.from(this.entries.filter((entry) => !unwanted(entry)));
    return this.size < sizeBefore;
  }

  replace(entry: Entry): void {
    this.#queued = Stack.from(this.entries.map((old) => (old.id === entry.id ? entry : old)));
  }

  forgetUndone(): void {
    this.#undone.clear();
  }

  toJSON(): UndoStackData {
    return { queued: this.entries, undone: this.#undone.toArray().reverse() };
  }
}
