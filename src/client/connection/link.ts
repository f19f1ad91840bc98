import { Client, CloseCode } from "@colyseus/sdk";
import type { Frame } from "../../../shared/protocol/frame.ts";
import { readFrame } from "../../../shared/protocol/read-frame.ts";
import type { Admission } from "../../../shared/protocol/requests.ts";
import type { SideState } from "../../../shared/protocol/schema.ts";
import { SOCKET_PATH } from "../../../shared/protocol/socket.ts";
import { unreachable } from "./api.ts";

export interface LinkListener {
  onFrame(frame: Frame): void;
  onClose(code: number): void;
}

/** One socket to a match's room. When it closes, it is done with. */
export interface Link {
  /** The first frame, and then each new one. */
  readonly frame: Frame;
  listen(listener: LinkListener): void;
  /** Rejects if the socket closes first, or if no answer comes. */
  request<T>(type: string, payload: unknown): Promise<T>;
  /** Leaves, and resolves once the server has let go. */
  leave(): Promise<void>;
  /** Gives the socket up without waiting for the server. */
  cut(): void;
}

const LEAVE_TIMEOUT_MS = 2000;

/** Resolves once the first frame is there. */
export async function openLink(url: string, { reservation }: Admission): Promise<Link> {
  const room = await new Client(`${url}${SOCKET_PATH}`)
    .consumeSeatReservation<SideState>(reservation)
    .catch(() => Promise.reject(unreachable(url)));
  // The SDK's tokens die with the server's process. A ticket does not, so the player comes back by that.
  room.reconnection.enabled = false;

  return new Promise((resolve, reject) => {
    let frame: Frame;
    let listener: LinkListener | undefined;
    let closeCode: number | undefined;
    const closed = new Promise<void>((done) => {
      room.onLeave((code) => {
        closeCode = code;
        reject(unreachable(url));
        listener?.onClose(code);
        done();
      });
    });
    const link: Link = {
      get frame() {
        return frame;
      },
      listen(next) {
        listener = next;
        if (closeCode !== undefined) next.onClose(closeCode);
      },
      request: (type, payload) => room.request(type, payload),
      async leave() {
        const timer = setTimeout(link.cut, LEAVE_TIMEOUT_MS);
        if (closeCode === undefined) void room.leave();
        await closed;
        clearTimeout(timer);
      },
      cut: () => room.connection.close(CloseCode.MAY_TRY_RECONNECT),
    };
    room.onStateChange((state) => {
      frame = readFrame(state, frame);
      listener?.onFrame(frame);
      resolve(link);
    });
  });
}
