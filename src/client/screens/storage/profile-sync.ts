/**
 * Keeps this browser in step with its profile: the settings that follow, and a key that stops being good. A guest who
 * has never asked for a code or linked a device sends nothing from here.
 */
import type { SettingChanges } from "../../../../shared/protocol/devices.ts";
import { LIMITS } from "../../../../shared/protocol/limits.ts";
import { newKey, RefusedError, type Server, type Settings } from "../../connection/index.ts";
import { Observable } from "../../input/observable.ts";
import { profileKey, read, recordIn, saveProfileKey, settingWrites, write } from "./browser-storage.ts";
import { preferences } from "./preferences.ts";
import { adoptSettings, sharedSettings } from "./shared-settings.ts";

/** The settings as the server last had them. What differs from these has been changed here. */
const SYNCED = "takeback.synced";
/** The key that a change of key has asked for, until the answer comes. */
const NEXT_KEY = "takeback.next-profile";

/** Counts the times that the record behind this browser's key became another. */
export const profileChanges = new Observable(0);
/** Whether the player has yet to be told that this browser's key was revoked. */
export const wasRevoked = new Observable(false);

let lastSync: Promise<unknown> = Promise.resolve();

/** Starts to sync, and returns a server whose calls notice a revoked key. */
export function followProfile(server: Server): Server {
  const watched =
    <Inputs extends unknown[], T>(call: (...inputs: Inputs) => Promise<T>) =>
    (...inputs: Inputs): Promise<T> =>
      withKey(server, () => call(...inputs));
  // What fails is tried again on the next focus, and the list of devices says why.
  const sync = (): void => void (isFollowing() && syncSettings(server).catch(() => undefined));
  const sendChanges = (): void =>
    queueMicrotask(() => Object.keys(changesSince(synced())).length > 0 && sync());
  window.addEventListener("focus", sync);
  document.addEventListener("visibilitychange", () => document.hidden || sync());
  preferences.subscribe(sendChanges);
  settingWrites.subscribe(sendChanges);
  sync();
  return {
    ...server,
    profile: watched(server.profile),
    matches: watched(server.matches),
    mine: watched(server.mine),
    open: watched(server.open),
    hide: watched(server.hide),
    create: watched(server.create),
    join: watched(server.join),
    quick: watched(server.quick),
    rematch: watched(server.rematch),
  };
}

/** Calls with this browser's key. If that was revoked, the browser has another by the time this rejects. */
export async function withKey<T>(server: Server, call: (key: string) => Promise<T>): Promise<T> {
  const key = profileKey();
  try {
    return await call(key);
  } catch (error) {
    if (error instanceof RefusedError && error.code === "revoked" && profileKey() === key)
      await replaceKey(server);
    throw error;
  }
}

/** Sends what has changed here, and takes what has changed elsewhere. False if the profile keeps no settings. */
export function syncSettings(server: Server): Promise<boolean> {
  const sync = lastSync.then(async () => {
    const before = sharedSettings();
    const changes = isFollowing() ? changesSince(synced()) : {};
    const settings = await withKey(server, (key) => server.settings(key, changes));
    if (!settings) return false;
    const meanwhile = changesSince(before);
    adoptSettings(settings);
    // As this release reads them, or it would remove those that it does not know.
    saveSynced(sharedSettings());
    adoptSettings({ ...settings, ...meanwhile });
    return true;
  });
  lastSync = sync.catch(() => undefined);
  return sync;
}

/** For a call after which the profile may keep settings, and starts with these. */
export async function offerSettings(server: Server): Promise<Settings | undefined> {
  // Settings that are too large must not stop a link.
  if (await syncSettings(server).catch(ifTooLarge)) return undefined;
  const settings = sharedSettings();
  saveSynced(settings);
  return new Blob([JSON.stringify(settings)]).size <= LIMITS.settingsBytes ? settings : undefined;
}

export async function changeKey(server: Server, label: string): Promise<void> {
  const next = read("localStorage", NEXT_KEY) ?? newKey();
  write("localStorage", NEXT_KEY, next);
  await withKey(server, (key) => server.changeKey(key, next, { label }));
  takeKey(next);
}

/** The name, the preferences and the tickets stay. */
export function becomeNewGuest(): void {
  write("localStorage", SYNCED, null);
  takeKey(newKey());
}

async function replaceKey(server: Server): Promise<void> {
  const next = read("localStorage", NEXT_KEY);
  if (next !== null) {
    // This browser may have changed the key itself, and missed the answer.
    const list = await server.devices(next).catch((error: unknown) => {
      if (error instanceof RefusedError && error.code === "revoked") return undefined;
      throw error;
    });
    if (list?.devices.some(({ addedAt }) => addedAt !== null)) return takeKey(next);
  }
  becomeNewGuest();
  wasRevoked.set(true);
}

function takeKey(key: string): void {
  saveProfileKey(key);
  write("localStorage", NEXT_KEY, null);
  profileChanges.set(profileChanges.value + 1);
}

function ifTooLarge(error: unknown): boolean {
  if (error instanceof RefusedError && error.code.endsWith("too-large")) return true;
  throw error;
}

function changesSince(before: Readonly<Record<string, unknown>>): SettingChanges {
  const now = sharedSettings();
  const names = Object.keys({ ...before, ...now });
  const changed = names.filter((name) => JSON.stringify(before[name]) !== JSON.stringify(now[name]));
  return Object.fromEntries(changed.map((name) => [name, now[name] ?? null]));
}

function isFollowing(): boolean {
  return read("localStorage", SYNCED) !== null;
}

function synced(): Readonly<Record<string, unknown>> {
  return recordIn(read("localStorage", SYNCED));
}

function saveSynced(settings: Settings): void {
  write("localStorage", SYNCED, JSON.stringify(settings));
}
