import { Router } from "express";
import { NO_ART } from "../../../shared/protocol/art.ts";
import type { Offer } from "../rooms/offer.ts";

export function artRouter(offers: ReadonlyMap<string, Offer>): Router {
  return Router().get("/art", ({ query }, response, next) =>
    offers.has(String(query.game)) ? void response.json(NO_ART) : next(),
  );
}
