/** A profile's devices and settings, as they go over the wire. A browser imports only the types. */
import { z } from "zod";
import { LIMITS } from "./limits.ts";
import { key, plainText } from "./requests.ts";

const word = z.string().min(1).max(100);
const setting = z.union([z.string(), z.number(), z.boolean(), z.array(z.string())]);

/** Values by name. The server gives them no meaning. */
export type Settings = Readonly<Record<string, string | number | boolean | readonly string[]>>;

/** A null removes the setting. */
export type SettingChanges = Readonly<Record<string, Settings[string] | null>>;

/** What a device says of itself. */
export interface DeviceDetails {
  /** For the list of devices, such as "Firefox on Android". */
  readonly label?: string | undefined;
  /** The profile takes those for which it has no value yet. */
  readonly settings?: Settings | undefined;
}

export interface Device {
  /** For `revoke`. It opens nothing. */
  readonly id: string;
  /** Empty if the device has given none. */
  readonly label: string;
  /** Null while the profile is this one key and nothing more. */
  readonly addedAt: number | null;
  readonly isThis: boolean;
}

/** The answer to `POST /api/devices`. */
export interface DeviceList {
  /** The oldest first. */
  readonly devices: readonly Device[];
  /** When the latest recovery key was made, if there is one. */
  readonly recoveryKeyMadeAt: number | null;
}

const label = plainText("A label", LIMITS.deviceLabelLength).optional();

export const deviceSchema = z.strictObject({
  profile: key,
  label,
  settings: z.record(word, setting).optional(),
});
export const linkSchema = deviceSchema.extend({ code: word });
export const revokeSchema = z.strictObject({ profile: key, device: word });
export const changeKeySchema = z.strictObject({ profile: key, next: key, label });
export const settingsSchema = z.strictObject({
  profile: key,
  changes: z.record(word, setting.nullable()).optional(),
});
