import type { IncomingMessage, Server } from "node:http";
import { WebSocketTransport } from "@colyseus/ws-transport";
import type { Logger } from "pino";
import { WebSocket } from "ws";
import { LIMITS } from "../../../shared/protocol/limits.ts";
import { SOCKET_PATH } from "../../../shared/protocol/socket.ts";
import type { OriginRule } from "./origins.ts";

type Payload = Parameters<WebSocket["send"]>[0];
type SendOptions = Parameters<WebSocket["send"]>[1];
type Sent = (error?: Error) => void;

/** Exactly what the client asks for: a process, a room and a reservation. */
const ADDRESS = new RegExp(`^${SOCKET_PATH}/[\\w-]+/[\\w-]+\\?sessionId=[\\w-]{9}$`);

const PROTOCOL_ERROR = 1002;

/** Colyseus's transport on our own HTTP server, behind a check of each upgrade. */
export function socketsOn(server: Server, allows: OriginRule, log: Logger): WebSocketTransport {
  const admits = (request: IncomingMessage): boolean => ADDRESS.test(request.url ?? "") && allows(request);
  server.on("upgrade", (request, socket) => {
    if (admits(request)) return;
    socket.on("error", () => socket.destroy());
    socket.end("HTTP/1.1 403 Forbidden\r\nConnection: close\r\n\r\n", () => socket.destroy());
  });
  const options = { noServer: true, maxPayload: LIMITS.messageBytes, WebSocket: guardedSocket(log) };
  return new WebSocketTransport(options).attachToServer(server, { filter: admits });
}

function guardedSocket(log: Logger): typeof WebSocket {
  return class extends WebSocket {
    /** Colyseus decodes frames in a listener, where a throw on a malformed one would end the process. */
    override emit(event: string | symbol, ...details: unknown[]): boolean {
      try {
        return super.emit(event, ...details);
      } catch (err) {
        log.debug({ err }, "A socket was closed for a malformed frame");
        this.close(PROTOCOL_ERROR);
        return true;
      }
    }

    /** Colyseus reuses its encoders' buffers, which a slow socket may not have sent yet. */
    override send(data: Payload, options?: SendOptions | Sent, sent?: Sent): void {
      const copy = data instanceof Uint8Array ? Buffer.from(data) : data;
      if (typeof options === "object") super.send(copy, options, sent);
      else super.send(copy, options);
    }
  };
}
