/**
 * What stands in a request for a profile's key once its token has been checked, so that no route needs to know of
 * tokens. It is JSON, which no client can send as a key, and it never leaves the process.
 */
import type { Identity } from "../store/profile-rows.ts";

interface SignedIn extends Required<Omit<Identity, "members">> {
  /** The tickets that the key opens seats with are derived from it, so it must hold a secret. */
  readonly token: string;
}

export function accountKey(signedIn: SignedIn): string {
  return JSON.stringify(signedIn);
}

/** Undefined for a guest's key. */
export function signedInBy(key: string): SignedIn | undefined {
  return key.startsWith("{") ? JSON.parse(key) : undefined;
}
