import { type Client, SchemaSerializer, type Serializer } from "@colyseus/core";
import type { Frame } from "../../../shared/protocol/frame.ts";
import { SideState } from "../../../shared/protocol/schema.ts";
import { writeFrame } from "../../../shared/protocol/write-frame.ts";

interface Channel {
  readonly state: SideState;
  readonly encoder: SchemaSerializer<SideState>;
  /** What the tree mirrors. */
  frame?: Frame;
}

/**
 * A schema tree and an encoder for each side. Colyseus's own `StateView` hides values, but its reference ids
 * and empty patches still let a client count what it cannot see.
 */
export class SideSerializer implements Serializer<SideState> {
  /** The client's stock decoder answers to this. */
  readonly id = "schema";
  readonly #channels = new Map<string, Channel>();
  readonly #sideOf: (client: Client) => string;

  constructor(sideOf: (client: Client) => string) {
    this.#sideOf = sideOf;
  }

  /** Patch straight after: a change left waiting would go out at a moment chosen by another side. */
  write(side: string, frame: Frame): void {
    const channel = this.#channel(side);
    writeFrame(channel.state, frame, channel.frame);
    channel.frame = frame;
  }

  reset(): void {
    // The room's own state is an empty stand-in, and is never sent.
  }

  handshake(): Uint8Array {
    const [channel] = this.#channels.values();
    if (!channel) throw new Error("A client joined before any frame was written.");
    return channel.encoder.handshake();
  }

  getFullState(client?: Client): Uint8Array {
    return client ? this.#channel(this.#sideOf(client)).encoder.getFullState(client) : new Uint8Array();
  }

  applyPatches(clients: Client[]): boolean {
    let changed = false;
    for (const [side, { state, encoder }] of this.#channels) {
      const own = clients.filter((client) => this.#sideOf(client) === side);
      changed = encoder.applyPatches(own, state) || changed;
    }
    return changed;
  }

  #channel(side: string): Channel {
    const known = this.#channels.get(side);
    if (known) return known;
    const channel = { state: new SideState(), encoder: new SchemaSerializer<SideState>() };
    channel.encoder.reset(channel.state);
    this.#channels.set(side, channel);
    return channel;
  }
}
