import { type Client, ClientState, Protocol, type Serializer } from "@colyseus/core";
import { Encoder, Reflection } from "@colyseus/schema";
import type { Frame } from "../../../shared/protocol/frame.ts";
import { SideState } from "../../../shared/protocol/schema.ts";
import { writeFrame } from "../../../shared/protocol/write-frame.ts";

interface Channel {
  readonly encoder: Encoder<SideState>;
  /** What the tree mirrors. */
  frame?: Frame;
}

/** All encoders write here, and each message is copied out at once. With buffers of their own, each would hold 32 KB. */
const scratch = new Uint8Array(4 * 1024 * 1024);

/** The shape of the tree, which is the same for every side of every game. */
const HANDSHAKE = Uint8Array.from(Reflection.encode(new Encoder(new SideState())));

/**
 * A schema tree and an encoder for each side, or for each seat where seats know different things. Colyseus's own `StateView` hides values, but its reference ids
 * and empty patches still let a client count what it cannot see.
 */
export class SideSerializer implements Serializer<SideState> {
  /** The id that selects the client's stock decoder. */
  readonly id = "schema";
  readonly #channels = new Map<string, Channel>();
  readonly #channelOf: (client: Client) => string;

  /** `channelOf` names the tree that a client is sent. */
  constructor(channelOf: (client: Client) => string) {
    this.#channelOf = channelOf;
  }

  /** Patch straight after: a change left waiting would go out at a moment chosen by another side. */
  write(name: string, frame: Frame): void {
    const channel = this.#channel(name);
    writeFrame(channel.encoder.state, frame, channel.frame);
    channel.frame = frame;
  }

  reset(): void {
    // The room's own state is an empty stand-in, and is never sent.
  }

  handshake(): Uint8Array {
    return HANDSHAKE;
  }

  getFullState(client?: Client): Uint8Array {
    if (!client) return new Uint8Array();
    return message(
      Protocol.ROOM_STATE,
      this.#channel(this.#channelOf(client)).encoder.encodeAll({ offset: 1 }),
    );
  }

  applyPatches(clients: Client[]): boolean {
    let changed = false;
    for (const [name, { encoder }] of this.#channels) {
      if (!encoder.hasChanges) continue;
      const own = clients.filter(
        (client) => client.state === ClientState.JOINED && this.#channelOf(client) === name,
      );
      const patch = own.length > 0 && message(Protocol.ROOM_STATE_PATCH, encoder.encode({ offset: 1 }));
      encoder.discardChanges();
      if (patch) for (const client of own) client.raw(patch);
      changed = true;
    }
    return changed;
  }

  #channel(name: string): Channel {
    const known = this.#channels.get(name);
    if (known) return known;
    const channel = { encoder: new Encoder(new SideState()) };
    channel.encoder.sharedBuffer = scratch;
    this.#channels.set(name, channel);
    return channel;
  }
}

/** The first byte of what was encoded has been left free for the code. */
function message(code: number, encoded: Uint8Array): Uint8Array {
  const copy = Buffer.from(encoded);
  copy[0] = code;
  return copy;
}
