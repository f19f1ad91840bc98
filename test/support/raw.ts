/** The protocol without the client library, which would not let a test break it. */
import { once } from "node:events";
import { connect } from "node:net";
import { Client } from "@colyseus/sdk";

export function post(url: string, body: unknown, headers = {}) {
  const text = typeof body === "string" ? body : JSON.stringify(body);
  return fetch(url, {
    method: "POST",
    body: text,
    headers: { "Content-Type": "application/json", ...headers },
  });
}

/** A seat in a new match, or the seat of a ticket, with the address of its socket. */
export async function reserve(url: string, ticket?: string, game = "sandbox") {
  const response = await (ticket
    ? post(`${url}/api/resume`, { ticket })
    : post(`${url}/api/matches`, { game, name: "Raw", players: 1 }));
  const admission = await response.json();
  const { processId, roomId, sessionId } = admission.reservation;
  return {
    ...admission,
    socketUrl: `${url.replace("http", "ws")}/play/${processId}/${roomId}?sessionId=${sessionId}`,
  };
}

export async function rawRoom(url: string, reservation) {
  const room = await new Client(`${url}/play`).consumeSeatReservation(reservation);
  room.reconnection.enabled = false;
  return room;
}

export async function statusOfRaw(url: string, request: string) {
  const socket = connect(Number(new URL(url).port), "127.0.0.1");
  socket.write(`${request}\r\n\r\n`, "latin1");
  const [answer] = await once(socket, "data");
  socket.destroy();
  return Number(String(answer).split(" ")[1]);
}
