import { Router } from "express";
import { subscribeSchema } from "../../../shared/protocol/push.ts";
import { ok } from "../../../shared/protocol/reply.ts";
import { profileSchema } from "../../../shared/protocol/requests.ts";
import type { Subscriptions } from "../push/subscriptions.ts";
import { type AnswerOptions, answeringWith, send } from "./answers.ts";

export interface PushRouteOptions extends AnswerOptions {
  readonly subscriptions: Subscriptions;
}

/** They are mounted after `apiRoutes`, which counts the call and reads its body. */
export function pushRoutes(options: PushRouteOptions): Router {
  const { subscriptions, limits } = options;
  const answering = answeringWith(options);
  const subscribe = answering(subscribeSchema, async ({ profile, subscription }, address, request) => {
    await limits.subscriptions.spend(address);
    await subscriptions.subscribe(profile, subscription, request.get("Origin"));
    return ok;
  });
  const unsubscribe = answering(profileSchema, ({ profile }) =>
    subscriptions.unsubscribe(profile).then(() => ok),
  );
  return Router()
    .get("/push", async (_, response) => send(options, response, { key: await subscriptions.publicKey() }))
    .post("/push/subscribe", subscribe)
    .post("/push/unsubscribe", unsubscribe);
}
