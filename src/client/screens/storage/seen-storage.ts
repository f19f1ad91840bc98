/** How far this browser has watched each seat's match. The server knows only when a seat acted or was opened. */
import type { Seen } from "../../../../shared/protocol/away.ts";
import type { Player } from "../../connection/index.ts";
import { read, readList, write, writeList } from "./browser-storage.ts";

const SEEN = "takeback.seen";
const SEATS_KEPT = 50;
/** A tab that is back at its seat within this time has not been away. */
const RELOAD_MS = 60_000;

type SeatRef = Pick<Player, "matchId" | "seat">;

interface SeenAt extends Seen {
  readonly seat: string;
}

const nameOf = ({ matchId, seat }: SeatRef): string => `${matchId} ${seat}`;
const leftKey = (seat: SeatRef): string => `takeback.left.${nameOf(seat)}`;

export function lastSeen(seat: SeatRef): Seen | undefined {
  return readList(SEEN, isSeenAt).find((each) => each.seat === nameOf(seat));
}

export function saveSeen(seat: SeatRef, seen: Seen): void {
  const others = readList(SEEN, isSeenAt).filter((each) => each.seat !== nameOf(seat));
  writeList(SEEN, [{ ...seen, seat: nameOf(seat) }, ...others].slice(0, SEATS_KEPT));
}

export function noteLeaving(seat: SeatRef): void {
  write("sessionStorage", leftKey(seat), String(Date.now()));
}

export function hasJustLeft(seat: SeatRef): boolean {
  return Date.now() - Number(read("sessionStorage", leftKey(seat))) < RELOAD_MS;
}

function isSeenAt(item: unknown): item is SeenAt {
  const { seat, turn, tick, notice } = Object(item);
  return typeof seat === "string" && [turn, tick, notice].every(Number.isInteger);
}
