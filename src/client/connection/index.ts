/** `takeback/client`: play from a browser or from Node. It has no DOM and no rules. */
import type { Catalogue } from "../../../shared/protocol/game-info.ts";
import type { Profile } from "../../../shared/protocol/profile.ts";
import type { Admission, CreateRequest } from "../../../shared/protocol/requests.ts";
import { call } from "./api.ts";
import { openLink } from "./link.ts";
import { Player } from "./player.ts";

export type { CommandData } from "../../../shared/protocol/frame.ts";
export type { Career, Profile } from "../../../shared/protocol/profile.ts";
export { RefusedError, type Reply } from "../../../shared/protocol/reply.ts";
export type { Player, Status } from "./player.ts";
export type { View } from "./view.ts";

interface Guest {
  readonly name: string;
  /** A key from `newKey`. What the player learns and achieves is kept under it, from match to match. */
  readonly profile?: string | undefined;
}

/** Each call rejects with a `RefusedError` if it cannot be done. */
export interface Server {
  /** The games and levels on offer. */
  catalogue(): Promise<Catalogue>;
  /** Makes a match, and takes its first seat as the host. */
  create(request: CreateRequest): Promise<Player>;
  /** If this fails and is called again, it finds the seat that the first call may have taken. */
  join(invite: string, player: Guest): Promise<Player>;
  /** Takes a seat back. Whoever has it open elsewhere is told, and stops. */
  resume(ticket: string): Promise<Player>;
  /** What has been gathered under a profile's key. */
  profile(key: string): Promise<Profile>;
}

/** A random secret, such as the key of a new guest profile. The server needs no word of it beforehand. */
export function newKey(): string {
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

/** Nothing is sent until the first call. */
export function connect(address: string): Server {
  const url = address.replace(/\/+$/, "");
  const sit = async (route: string, body: object): Promise<Player> => {
    const admission = await call<Admission>(url, route, body);
    return new Player(url, admission, await openLink(url, admission));
  };
  const failedAttempts = new Map<string, string>();
  const join = (invite: string, { name, profile }: Guest): Promise<Player> => {
    const who = JSON.stringify([invite, name, profile]);
    const attempt = failedAttempts.get(who) ?? newKey();
    failedAttempts.delete(who);
    return sit("join", { invite, name, profile, attempt }).catch((error: unknown) => {
      failedAttempts.set(who, attempt);
      throw error;
    });
  };
  return {
    catalogue: () => call(url, "games"),
    create: (request) => sit("matches", request),
    join,
    resume: (ticket) => sit("resume", { ticket }),
    profile: (profile) => call(url, "profile", { profile }),
  };
}
