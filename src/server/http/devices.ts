import { type RequestHandler, Router } from "express";
import type { z } from "zod";
import {
  changeKeySchema,
  deviceSchema,
  linkSchema,
  revokeSchema,
  settingsSchema,
} from "../../../shared/protocol/devices.ts";
import { parse } from "../../../shared/protocol/parse.ts";
import { ok } from "../../../shared/protocol/reply.ts";
import { profileSchema } from "../../../shared/protocol/requests.ts";
import type { Profiles } from "../lobby/profiles.ts";
import { refused } from "../session/refusals.ts";
import type { AddressLimits } from "./address-limits.ts";

export interface DeviceOptions {
  readonly profiles: Profiles;
  readonly limits: AddressLimits;
}

/** A profile's devices and settings. They are mounted after `apiRoutes`, which counts the call and reads its body. */
export function deviceRoutes({ profiles, limits }: DeviceOptions): Router {
  const answering =
    <T>(schema: z.ZodType<T>, answer: (request: T, address: string) => Promise<object>): RequestHandler =>
    async (request, response) => {
      const parsed = parse(schema, request.body);
      if (!parsed.ok) throw refused(parsed);
      response.set("Cache-Control", "no-store").json(await answer(parsed.value, limits.addressOf(request)));
    };
  // For the routes by which any key can add rows to the store.
  const adding: typeof answering = (schema, answer) =>
    answering(schema, async (request, address) => {
      await limits.deviceChanges.spend(address);
      return answer(request, address);
    });

  const list = answering(profileSchema, ({ profile }) => profiles.devices(profile));
  const linkCode = adding(deviceSchema, async ({ profile, ...details }) => ({
    code: await profiles.linkCode(profile, details),
  }));
  const recoveryKey = adding(deviceSchema, async ({ profile, ...details }) => ({
    code: await profiles.recoveryKey(profile, details),
  }));
  const link = adding(linkSchema, ({ profile, code, ...details }, address) =>
    limits.guess(address, () => profiles.link(profile, code, details)).then(() => ok),
  );
  const revoke = answering(revokeSchema, ({ profile, device }) =>
    profiles.revoke(profile, device).then(() => ok),
  );
  const changeKey = adding(changeKeySchema, ({ profile, next, label }) =>
    profiles.changeKey(profile, next, label).then(() => ok),
  );
  const settings = answering(settingsSchema, async ({ profile, changes }) => ({
    settings: await profiles.settings(profile, changes),
  }));

  return Router()
    .post("/devices", list)
    .post("/devices/code", linkCode)
    .post("/devices/recovery", recoveryKey)
    .post("/devices/link", link)
    .post("/devices/revoke", revoke)
    .post("/devices/key", changeKey)
    .post("/settings", settings);
}
