import { Router } from "express";
import {
  changeKeySchema,
  deviceSchema,
  linkSchema,
  revokeSchema,
  settingsSchema,
} from "../../../shared/protocol/devices.ts";
import { ok } from "../../../shared/protocol/reply.ts";
import { profileSchema } from "../../../shared/protocol/requests.ts";
import type { Profiles } from "../lobby/profiles.ts";
import { type Answering, type AnswerOptions, answeringWith } from "./answers.ts";

export interface DeviceOptions extends AnswerOptions {
  readonly profiles: Profiles;
}

/** A profile's devices and settings. They are mounted after `apiRoutes`, which counts the call and reads its body. */
export function deviceRoutes(options: DeviceOptions): Router {
  const { profiles, limits } = options;
  const answering = answeringWith(options);
  // For the routes by which any key can add rows to the store.
  const adding: Answering = (schema, answer) =>
    answering(schema, async (body, address, request) => {
      await limits.deviceChanges.spend(address);
      return answer(body, address, request);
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
