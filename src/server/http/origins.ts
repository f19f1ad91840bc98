import type { IncomingMessage } from "node:http";
import type { RequestHandler } from "express";
import { refuse } from "../../../shared/protocol/reply.ts";

export type OriginRule = (request: Pick<IncomingMessage, "headers">) => boolean;

/** Lets in the server's own pages, the listed origins, and programs, which send no origin. */
export function originRule(allowed: readonly string[]): OriginRule {
  return ({ headers: { origin, host } }) =>
    origin === undefined ||
    allowed.includes(origin) ||
    (URL.canParse(origin) && new URL(origin).host === host);
}

export function cors(allows: OriginRule): RequestHandler {
  return (request, response, next) => {
    response.vary("Origin");
    if (!allows(request)) {
      response
        .status(403)
        .json(refuse("origin", "Pages of that origin may not use this server. See ALLOWED_ORIGINS."));
      return;
    }
    const { origin } = request.headers;
    if (origin)
      response.set({
        "Access-Control-Allow-Origin": origin,
        "Access-Control-Allow-Headers": "Content-Type, Authorization",
        "Access-Control-Expose-Headers": "Retry-After",
      });
    if (request.method === "OPTIONS") response.sendStatus(204);
    else next();
  };
}
