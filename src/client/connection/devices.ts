import type {
  DeviceDetails,
  DeviceList,
  SettingChanges,
  Settings,
} from "../../../shared/protocol/devices.ts";
import { call, type Endpoint } from "./api.ts";

/** One profile on several devices, each with a key of its own. A key that is no longer good is refused with `revoked`. */
export interface DeviceCalls {
  /** A short code for `link` on another device, good once and for ten minutes. It voids the profile's earlier one. */
  linkCode(key: string, details?: DeviceDetails): Promise<string>;
  /** A long code for `link`, to write down. It is good until another is made. */
  recoveryKey(key: string, details?: DeviceDetails): Promise<string>;
  /** Joins the key's profile into that of a link code or a recovery key. The key stays as it is, and opens both. */
  link(key: string, code: string, details?: DeviceDetails): Promise<void>;
  devices(key: string): Promise<DeviceList>;
  /** Takes the `id` of one of the profile's devices, whose key then opens nothing. Its tickets still work. */
  revoke(key: string, device: string): Promise<void>;
  /** Puts a key from `newKey` in this one's place. Store it first, in case the answer is lost. */
  changeKey(key: string, next: string, details?: Pick<DeviceDetails, "label">): Promise<void>;
  /** The profile's settings, after these changes. Null until it has had a second device or a recovery key. */
  settings(key: string, changes?: SettingChanges): Promise<Settings | null>;
}

export function deviceCalls(server: Endpoint): DeviceCalls {
  const codeFrom = async (route: string, body: object): Promise<string> =>
    (await call<{ code: string }>(server, route, body)).code;
  const send = async (route: string, body: object): Promise<void> => void (await call(server, route, body));
  return {
    linkCode: (profile, details) => codeFrom("devices/code", { ...details, profile }),
    recoveryKey: (profile, details) => codeFrom("devices/recovery", { ...details, profile }),
    link: (profile, code, details) => send("devices/link", { ...details, profile, code }),
    devices: (profile) => call(server, "devices", { profile }),
    revoke: (profile, device) => send("devices/revoke", { profile, device }),
    changeKey: (profile, next, details) => send("devices/key", { profile, next, label: details?.label }),
    settings: async (profile, changes) =>
      (await call<{ settings: Settings | null }>(server, "settings", { profile, changes })).settings,
  };
}
