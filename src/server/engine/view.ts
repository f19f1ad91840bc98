import { CircularBuffer } from "mnemonist";
import type { Notice } from "../../../shared/protocol/frame.ts";
import { type EntityData, Scene } from "./scene.ts";

export type Learning =
  { readonly type: "know"; readonly entity: EntityData } | { readonly type: "forget"; readonly id: string };

/** Something that one side was told. Its events, in order, are all that its view is made of. */
export type ViewEvent =
  | Learning
  | { readonly type: "sight"; readonly nodes: readonly number[] }
  | { readonly type: "notice"; readonly notice: Notice }
  /** Closes the events of one tick. */
  | { readonly type: "tick" };

export interface ViewData {
  readonly entities: readonly EntityData[];
  readonly sight: readonly number[];
  readonly log: readonly Notice[];
  readonly tick: number;
}

const LOG_LENGTH = 30;

/** What one side knows: its own actors, what it sees, and what it remembers. */
export class View {
  readonly scene: Scene;
  readonly #log = new CircularBuffer<Notice>(Array, LOG_LENGTH);
  #sight: readonly number[];
  #tick: number;

  constructor({ entities, sight, log, tick }: ViewData = { entities: [], sight: [], log: [], tick: 0 }) {
    this.scene = new Scene(entities);
    this.#sight = sight;
    this.#tick = tick;
    for (const notice of log) this.#log.push(notice);
  }

  get sight(): readonly number[] {
    return this.#sight;
  }

  get log(): Notice[] {
    return [...this.#log];
  }

  get tick(): number {
    return this.#tick;
  }

  get nextNoticeId(): number {
    return (this.#log.peekLast()?.id ?? 0) + 1;
  }

  apply(event: ViewEvent): void {
    if (event.type === "sight") this.#sight = event.nodes;
    else if (event.type === "notice") this.#log.push(event.notice);
    else if (event.type === "tick") this.#tick += 1;
    else learn(this.scene, event);
  }

  toJSON(): ViewData {
    return { entities: this.scene.all(), sight: this.#sight, log: this.log, tick: this.#tick };
  }
}

export function learn(scene: Scene, learning: Learning): void {
  if (learning.type === "know") scene.set(learning.entity.id, learning.entity);
  else scene.set(learning.id, undefined);
}
