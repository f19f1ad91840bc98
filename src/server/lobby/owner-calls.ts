import type { Admission, Listing, Setup } from "../../../shared/protocol/requests.ts";
import type { OperatorReport } from "../session/operator-report.ts";
import type { JoinEntry } from "../store/entry.ts";

interface OfMatch {
  readonly id: string;
  /** Of whoever asks, who pays for the work. The operator gives none. */
  readonly address?: string | undefined;
}

interface OfSeat extends OfMatch {
  readonly ticketHash: string;
}

interface WithTerrains {
  readonly terrainHashes?: readonly string[] | undefined;
}

/** The ticket itself never leaves the node to which the client gave it. */
export type AdmissionBody = Omit<Admission, "ticket">;

/** The RPCs to a match's owner, each as `[request, response]`. They are plain JSON, and safe to retry. */
export interface OwnerCalls {
  join: [OfMatch & { readonly entry: JoinEntry }, AdmissionBody];
  resume: [OfSeat & WithTerrains & { readonly epoch?: number | undefined }, AdmissionBody];
  watch: [OfMatch & WithTerrains & { readonly sideKey?: string | undefined }, AdmissionBody];
  leave: [OfSeat, null];
  checkSeat: [OfSeat, null];
  /**
   * Allows an export, and stores all of the match for it. Without a seat, it is for an operator, who need not wait for the
   * end.
   */
  prepareExport: [OfMatch & Partial<OfSeat>, null];
  report: [OfMatch, OperatorReport];
  end: [OfMatch, null];
  /** Takes the seats of one player, who may sit under any of these ids. */
  kick: [OfMatch & { readonly players: readonly string[] }, null];
  /** Has the match read from the store again, and its clients reconnect. */
  unload: [OfMatch, null];
  /** Of this node's matches alone. With `quickMatchOf`, only those of that game which a quick match can join. */
  list: [{ readonly quickMatchOf?: string | undefined } & Pick<Setup, "level" | "policy">, Listing[]];
}

export type OwnerCall = keyof OwnerCalls;
export type MatchCall = Exclude<OwnerCall, "list">;
export type RequestOf<E extends OwnerCall> = OwnerCalls[E][0];
export type ResponseOf<E extends OwnerCall> = OwnerCalls[E][1];

/** Each rejects with a `RefusedError`. */
export type OwnerHandler = { readonly [E in OwnerCall]: (request: RequestOf<E>) => Promise<ResponseOf<E>> };

export function dispatch<E extends OwnerCall>(
  handler: OwnerHandler,
  call: E,
  request: RequestOf<E>,
): Promise<ResponseOf<E>> {
  return handler[call](request);
}
