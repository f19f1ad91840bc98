/** `takeback/client`: play from a browser or from Node. It has no DOM and no rules. */
import type { Catalogue } from "../../../shared/protocol/game-info.ts";
import type { Admission, CreateRequest } from "../../../shared/protocol/requests.ts";
import { call } from "./api.ts";
import { openLink } from "./link.ts";
import { Player } from "./player.ts";

export type { CommandData } from "../../../shared/protocol/frame.ts";
export { RefusedError, type Reply } from "../../../shared/protocol/reply.ts";
export type { Player, Status } from "./player.ts";
export type { View } from "./view.ts";

/** Each call rejects with a `RefusedError` if it cannot be done. */
export interface Server {
  /** The games and levels on offer. */
  catalogue(): Promise<Catalogue>;
  /** Makes a match, and takes its first seat as the host. */
  create(request: CreateRequest): Promise<Player>;
  join(invite: string, player: { readonly name: string }): Promise<Player>;
  /** Takes a seat back. Whoever has it open elsewhere is told, and stops. */
  resume(ticket: string): Promise<Player>;
}

/** Nothing is sent until the first call. */
export function connect(address: string): Server {
  const url = address.replace(/\/+$/, "");
  const sit = async (route: string, body: object): Promise<Player> => {
    const admission = await call<Admission>(url, route, body);
    return new Player(url, admission, await openLink(url, admission));
  };
  return {
    catalogue: () => call(url, "games"),
    create: (request) => sit("matches", request),
    join: (invite, { name }) => sit("join", { invite, name }),
    resume: (ticket) => sit("resume", { ticket }),
  };
}
