import type { Logger } from "pino";
import type {
  DeviceDetails,
  DeviceList,
  SettingChanges,
  Settings,
} from "../../../shared/protocol/devices.ts";
import { LIMITS } from "../../../shared/protocol/limits.ts";
import { refuse } from "../../../shared/protocol/reply.ts";
import { fromStore, refused } from "../session/refusals.ts";
import { hashOf } from "../store/hash.ts";
import type { CodeRow, Identity, ProfileRows } from "../store/profile-rows.ts";
import type { ProfileStore } from "../store/profile-store.ts";
import { signedInBy } from "./account-key.ts";
import { idOfCode, newCode } from "./link-codes.ts";
import { checkSize, united, withChanges } from "./profile-settings.ts";

const REVOKED = refuse(
  "revoked",
  "This device was removed from its profile, its key was changed, or its record has joined an account.",
);
const SIGNED_IN = refuse("signed-in", "An account has no linked devices or keys. Sign in on each device.");
const UNKNOWN_CODE = refuse("unknown-code", "That code or recovery key is wrong, used or too old.");
const OWN_CODE = refuse("own-code", "That code was made on this device. Enter it on the other one.");
const UNKNOWN_DEVICE = refuse("unknown-device", "The profile has no such device.");
const LAST_DEVICE = refuse(
  "last-device",
  "Nothing else opens this profile. Link another device or make a recovery key first.",
);
const KEY_IN_USE = refuse("key-in-use", "The next key has been used before. Make a new one.");
const TOO_MANY_DEVICES = refuse(
  "too-many-devices",
  `A profile has at most ${LIMITS.devices} devices. Remove one first.`,
);
const TOO_MANY_JOINS = refuse(
  "too-many-joins",
  `At most ${LIMITS.joinedProfiles} profiles can ever be joined into one.`,
);

/** The only way from a key to a profile, and the rules of its devices. docs/profiles.md has the design. */
export class Profiles {
  readonly #store: ProfileStore;
  readonly #log: Logger;

  constructor(store: ProfileStore, log: Logger) {
    this.#store = store;
    this.#log = log;
  }

  /** It rejects with `revoked` for a key that is no longer good, and with `unavailable` if the store fails. So do all the others. */
  identify(key: string): Promise<Identity> {
    return fromStore(identityIn(this.#store, key), this.#log);
  }

  /** The same, for a device that is to be notified. One that is signed in needs a row for that, and the oldest make room. */
  identifyAndKeep(key: string): Promise<Identity> {
    if (!signedInBy(key)) return this.identify(key);
    return this.#changeAny(key, async (rows, own) => {
      const others = (await rows.deviceRows(own.profile)).filter(({ id }) => id !== own.device);
      for (const { id } of others.reverse().slice(LIMITS.signIns - 1)) await rows.accounts.signOut([id]);
      await rows.addDevice(own.profile, { id: own.device, label: "", added_at: Date.now() });
      return own;
    });
  }

  async devices(key: string): Promise<DeviceList> {
    const { profile, device, account } = await this.identify(key);
    if (account) throw refused(SIGNED_IN);
    const [rows, recoveryKeyMadeAt] = await fromStore(
      Promise.all([this.#store.deviceRows(profile), this.#store.recoveryKeyMadeAt(profile)]),
      this.#log,
    );
    const listed = rows.length > 0 ? rows : [{ id: device, label: "", added_at: null }];
    const devices = listed.map(({ id, label, added_at }) => ({
      id: publicIdOf(id),
      label,
      addedAt: added_at,
      isThis: id === device,
    }));
    return { devices, recoveryKeyMadeAt };
  }

  /** The details wait with the code, so a code that is never used leaves nothing behind. */
  async linkCode(key: string, details: DeviceDetails): Promise<string> {
    checkSize(details.settings);
    return this.#change(key, async (rows, own) => {
      if ((await rows.deviceRows(own.profile)).length >= LIMITS.devices) throw refused(TOO_MANY_DEVICES);
      return issue(rows, own, "link", details);
    });
  }

  async recoveryKey(key: string, { label = "", settings }: DeviceDetails): Promise<string> {
    checkSize(settings);
    return this.#change(key, async (rows, own) => {
      await rows.addDevice(own.profile, { id: own.device, label, added_at: Date.now() });
      await rows.putSettings(own.profile, united(await rows.settings(own.profile), settings));
      return issue(rows, own, "recovery", {});
    });
  }

  /** Joins the key's profile, with all its devices, into that of a link code or a recovery key. A refusal uses up no code. */
  async link(key: string, typed: string, details: DeviceDetails): Promise<void> {
    checkSize(details.settings);
    const id = idOfCode(typed);
    // A wrong guess does not get as far as the lock.
    await fromStore(liveCode(this.#store, id), this.#log);
    await this.#change(key, async (rows, own) => {
      const code = await liveCode(rows, id);
      if (code.kind === "link") {
        if (code.device === own.device) throw refused(OWN_CODE);
        await rows.dropCode(id);
      }
      if (code.profile !== own.profile) await joinByCode(rows, own, code, details);
    });
  }

  revoke(key: string, publicId: string): Promise<void> {
    return this.#change(key, async (rows, { profile, device }) => {
      const devices = await rows.devicesOf(profile);
      const target = devices.find((id) => publicIdOf(id) === publicId);
      if (target === undefined) throw refused(UNKNOWN_DEVICE);
      const isLast = target === device && devices.length === 1;
      if (isLast && (await rows.recoveryKeyMadeAt(profile)) === null) throw refused(LAST_DEVICE);
      await remove(rows, profile, target);
    });
  }

  /** The device makes up the next key itself, so that it is not locked out if the answer is lost. */
  changeKey(key: string, next: string, label?: string): Promise<void> {
    return this.#change(key, async (rows, { profile, device }) => {
      const id = hashOf(next);
      if (id === device || (await rows.isUsed(id))) throw refused(KEY_IN_USE);
      const old = (await rows.deviceRows(profile)).find((row) => row.id === device);
      await rows.addDevice(profile, {
        id,
        label: label ?? old?.label ?? "",
        added_at: old?.added_at ?? Date.now(),
      });
      await remove(rows, profile, device);
      // A code that the next key made as a guest would lead to a profile that no longer is one.
      await rows.dropCodes(id, "link");
    });
  }

  /** After the changes. Null, and nothing is stored, until the profile has had a second device or a recovery key. */
  async settings(key: string, changes: SettingChanges = {}): Promise<Settings | null> {
    const stored = await fromStore(this.#store.settings((await this.identify(key)).profile), this.#log);
    if (stored === null || Object.keys(changes).length === 0) return stored;
    return this.#changeAny(key, async (rows, { profile }) => {
      const changed = withChanges((await rows.settings(profile)) ?? {}, changes);
      await rows.putSettings(profile, changed);
      return changed;
    });
  }

  /** For guests only: nothing but a sign-in may open an account's profile, or signing out would not close it. */
  #change<T>(key: string, work: (rows: ProfileRows, own: Identity) => Promise<T>): Promise<T> {
    return signedInBy(key) ? Promise.reject(refused(SIGNED_IN)) : this.#changeAny(key, work);
  }

  /** The key is identified under the lock, so one that has just been revoked changes nothing. */
  #changeAny<T>(key: string, work: (rows: ProfileRows, own: Identity) => Promise<T>): Promise<T> {
    const change = this.#store.change(async (rows) => work(rows, await identityIn(rows, key)));
    return fromStore(change, this.#log);
  }
}

async function identityIn(store: Pick<ProfileRows, "identify" | "members">, key: string): Promise<Identity> {
  const signedIn = signedInBy(key);
  if (signedIn) {
    const { profile, device, account } = signedIn;
    return { profile, device, account, members: await store.members(profile) };
  }
  const identity = await store.identify(hashOf(key));
  if (!identity) throw refused(REVOKED);
  return identity;
}

/** A device's own id may also be a profile's, which never leaves the server. */
function publicIdOf(device: string): string {
  return hashOf(`device ${device}`).slice(0, 16);
}

async function issue(
  rows: ProfileRows,
  { profile, device }: Identity,
  kind: CodeRow["kind"],
  { label, settings }: DeviceDetails,
): Promise<string> {
  const code = newCode(kind);
  const details = JSON.stringify({ label, settings });
  await rows.putCode({ id: idOfCode(code), kind, profile, device, details, made_at: Date.now() });
  return code;
}

async function liveCode(store: Pick<ProfileRows, "code">, id: string): Promise<CodeRow> {
  const code = await store.code(id);
  const isOld = code?.kind === "link" && code.made_at + LIMITS.codeSeconds * 1000 <= Date.now();
  if (!code || isOld) throw refused(UNKNOWN_CODE);
  return code;
}

async function joinByCode(
  rows: ProfileRows,
  own: Identity,
  code: CodeRow,
  details: DeviceDetails,
): Promise<void> {
  const { profile } = code;
  const maker: DeviceDetails = JSON.parse(code.details);
  await rows.addDevice(profile, { id: code.device, label: maker.label ?? "", added_at: code.made_at });
  await rows.addDevice(own.profile, { id: own.device, label: details.label ?? "", added_at: Date.now() });

  const [present, arriving] = [await rows.deviceRows(profile), await rows.deviceRows(own.profile)];
  const excess = Math.max(0, present.length + arriving.length - LIMITS.devices);
  if (excess > 0 && code.kind === "link") throw refused(TOO_MANY_DEVICES);
  // Whoever needs a recovery key may have no device left from which to make room.
  for (const { id } of present.slice(0, excess)) await remove(rows, profile, id);

  const [theirs, ours] = [await rows.settings(profile), await rows.settings(own.profile)];
  await rows.putSettings(profile, united(theirs ?? maker.settings, ours ?? details.settings));
  await rows.join(own.profile, profile);
  if ((await rows.members(profile)).length > LIMITS.joinedProfiles) throw refused(TOO_MANY_JOINS);
}

/** Its holder may have made or seen the profile's link code. */
async function remove(rows: ProfileRows, profile: string, device: string): Promise<void> {
  await rows.revoke(device);
  await rows.dropCodes(profile, "link");
}
