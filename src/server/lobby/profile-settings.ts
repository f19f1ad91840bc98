/** How a profile's settings change. Each is changed by itself, so two devices that change different ones lose neither. */
import type { SettingChanges, Settings } from "../../../shared/protocol/devices.ts";
import { LIMITS } from "../../../shared/protocol/limits.ts";
import { RefusedError } from "../../../shared/protocol/reply.ts";

const bytesOf = (settings: Settings): number => Buffer.byteLength(JSON.stringify(settings));

export function checkSize(settings: Settings = {}): void {
  const bytes = bytesOf(settings);
  if (bytes <= LIMITS.settingsBytes) return;
  const message = `The settings take ${bytes} bytes as JSON, and may take ${LIMITS.settingsBytes}.`;
  throw new RefusedError("settings-too-large", message);
}

/** It throws if they would be too large. */
export function withChanges(settings: Settings, changes: SettingChanges): Settings {
  const entries = Object.entries({ ...settings, ...changes });
  const changed = Object.fromEntries(
    entries.flatMap(([name, value]) => (value === null ? [] : [[name, value]])),
  );
  checkSize(changed);
  return changed;
}

/** Each setting from the first that has it. What does not fit is left out, since that must not stop a link. */
export function united(...sources: readonly (Settings | null | undefined)[]): Settings {
  const all = new Map<string, Settings[string]>();
  let bytes = 1;
  for (const [name, value] of sources.flatMap((source) => Object.entries(source ?? {}))) {
    // In the whole, a comma takes the place of its two braces.
    const more = bytesOf({ [name]: value }) - 1;
    if (all.has(name) || bytes + more > LIMITS.settingsBytes) continue;
    all.set(name, value);
    bytes += more;
  }
  return Object.fromEntries(all);
}
