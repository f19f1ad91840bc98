import { timingSafeEqual } from "node:crypto";
import type { IncomingMessage } from "node:http";
import { hashOf } from "../store/hash.ts";

/** In a time that tells nothing of the secret, not even its length. Nothing matches a secret that is not set. */
export function matchesSecret(given: string | undefined, secret: string | undefined): boolean {
  if (!given || !secret) return false;
  return timingSafeEqual(Buffer.from(hashOf(given)), Buffer.from(hashOf(secret)));
}

/** The token in `Authorization: Bearer TOKEN`. */
export function bearerOf({ headers }: IncomingMessage): string | undefined {
  return /^Bearer +(\S+)$/i.exec(headers.authorization ?? "")?.[1];
}
