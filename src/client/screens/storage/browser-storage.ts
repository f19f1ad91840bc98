/** What the browser stores between visits. */
import { newKey } from "../../connection/index.ts";
import { Observable } from "../../input/observable.ts";

type StorageArea = "sessionStorage" | "localStorage";

const NAME = "takeback.name";
const PROFILE = "takeback.profile";
const PASSWORD = "takeback.password";
const TAUGHT = "takeback.taught.";

/** What could not be stored. It lasts as long as the page does. */
const unsaved = new Map<string, string | null>();

/** Counts the changes to the name and to the tutorials done. */
export const settingWrites = new Observable(0);

export function lastName(): string {
  return read("localStorage", NAME) ?? "";
}

export function saveName(name: string): void {
  if (name !== lastName()) writeSetting(NAME, name);
}

/** The server's, for creating matches. It is kept for this tab only. */
export function serverPassword(): string | undefined {
  return read("sessionStorage", PASSWORD) || undefined;
}

export function savePassword(password: string): void {
  write("sessionStorage", PASSWORD, password);
}

/** Whether a game's tutorial was finished or skipped. */
export function isTutorialDone(game: string): boolean {
  return read("localStorage", TAUGHT + game) !== null;
}

export function markTutorialDone(game: string): void {
  if (!isTutorialDone(game)) writeSetting(TAUGHT + game, "yes");
}

/** The names of their games. */
export function tutorialsDone(): string[] {
  try {
    const keys = Object.keys(localStorage).filter((key) => key.startsWith(TAUGHT));
    return keys.map((key) => key.slice(TAUGHT.length));
  } catch {
    return [];
  }
}

function writeSetting(key: string, value: string): void {
  write("localStorage", key, value);
  settingWrites.set(settingWrites.value + 1);
}

/** The key of this browser's guest profile, made on first use. */
export function profileKey(): string {
  const stored = read("localStorage", PROFILE);
  // Writing it back could undo another tab's change of key.
  if (stored !== null) return stored;
  const key = newKey();
  saveProfileKey(key);
  return key;
}

export function saveProfileKey(key: string): void {
  write("localStorage", PROFILE, key);
}

/** A stored object, or an empty one if the text is none. */
export function recordIn(text: string | null): Readonly<Record<string, unknown>> {
  try {
    return { ...JSON.parse(text ?? "{}") };
  } catch {
    return {};
  }
}

/** A stored list, without the items that make no sense: another release may have written them. */
export function readList<T>(key: string, isItem: (item: unknown) => item is T): T[] {
  try {
    const list: unknown = JSON.parse(read("localStorage", key) ?? "[]");
    return Array.isArray(list) ? list.filter(isItem) : [];
  } catch {
    return [];
  }
}

export function writeList(key: string, list: readonly unknown[]): void {
  write("localStorage", key, list.length > 0 ? JSON.stringify(list) : null);
}

export function read(area: StorageArea, key: string): string | null {
  if (unsaved.has(area + key)) return unsaved.get(area + key) ?? null;
  try {
    return window[area].getItem(key);
  } catch {
    return null;
  }
}

export function write(area: StorageArea, key: string, value: string | null): void {
  try {
    if (value === null) window[area].removeItem(key);
    else window[area].setItem(key, value);
    unsaved.delete(area + key);
  } catch {
    // Storage may be full or forbidden. The match plays on, though a reload will not find its seat.
    unsaved.set(area + key, value);
  }
}
