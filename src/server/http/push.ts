import { Router } from "express";
import { parse } from "../../../shared/protocol/parse.ts";
import { subscribeSchema } from "../../../shared/protocol/push.ts";
import { ok } from "../../../shared/protocol/reply.ts";
import { profileSchema } from "../../../shared/protocol/requests.ts";
import type { Subscriptions } from "../push/subscriptions.ts";
import { refused } from "../session/refusals.ts";
import type { AddressLimits } from "./address-limits.ts";

export interface PushRouteOptions {
  readonly subscriptions: Subscriptions;
  readonly limits: AddressLimits;
}

/** They are mounted after `apiRoutes`, which counts the call and reads its body. */
export function pushRoutes({ subscriptions, limits }: PushRouteOptions): Router {
  return Router()
    .get("/push", async (_request, response) => {
      response.json({ key: await subscriptions.publicKey() });
    })
    .post("/push/subscribe", async (request, response) => {
      const parsed = parse(subscribeSchema, request.body);
      if (!parsed.ok) throw refused(parsed);
      await limits.subscriptions.spend(limits.addressOf(request));
      await subscriptions.subscribe(parsed.value.profile, parsed.value.subscription, request.get("Origin"));
      response.json(ok);
    })
    .post("/push/unsubscribe", async (request, response) => {
      const parsed = parse(profileSchema, request.body);
      if (!parsed.ok) throw refused(parsed);
      await subscriptions.unsubscribe(parsed.value.profile);
      response.json(ok);
    });
}
