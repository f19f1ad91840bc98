/** Who may say what to whom. */
import { ok, type Reply, refuse } from "../../../shared/protocol/reply.ts";
import type { Intent, RoomAction } from "../../../shared/protocol/requests.ts";
import { sharedTerrain } from "../../../shared/space/terrain/terrain-of.ts";
import { playerOf } from "../store/players.ts";
import type { Chat } from "./chat.ts";
import type { Seated } from "./kicks.ts";

type Talk = Extract<RoomAction, { type: "say" | "ping" }>;

interface Talking extends Seated {
  readonly chat: Chat;
  readonly audiences: readonly string[];
}

const CHAT_CLOSED = refuse("chat-closed", "The server's operator has closed this match's chat.");

export function isTalk({ action }: Intent): boolean {
  return action.type === "say" || action.type === "ping";
}

/** `confirmed` is for a line from the journal. */
export function post(session: Talking, seat: number, action: Talk, confirmed: boolean): Reply {
  const { record, roster, match, chat } = session;
  if (chat.isClosed) return CHAT_CLOSED;
  const [text, at] = action.type === "say" ? [action.text, null] : ["", action.at];
  const { graph } = match?.world.terrain ?? sharedTerrain(record.level.terrain);
  // A stored ping may have come while the last turn of a larger floor was being played out.
  if (at !== null && at >= graph.size && !confirmed) return refuse("invalid", "The level has no such place.");
  if (action.to === "side" && !match)
    return refuse("not-started", "Anyone may still change sides, so talk in the lobby is to all.");
  const speaker = roster.at(seat);
  const audiences = action.to === "all" ? session.audiences : [speaker.side];
  chat.add({ seat, name: speaker.name, to: action.to, text, at }, playerOf(speaker), audiences);
  return ok;
}
