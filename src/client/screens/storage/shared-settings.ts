/** The settings that follow a profile, to and from where this browser keeps each. Volume and mute stay with the device. */
import type { Settings } from "../../connection/index.ts";
import { BINDABLE } from "../../input/actions/actions.ts";
import { lastName, markTutorialDone, saveName, tutorialsDone } from "./browser-storage.ts";
import { prefer, preferences, preferencesIn } from "./preferences.ts";

/** Only what the player has set, so that a new device's defaults replace nothing. */
export function sharedSettings(): Settings {
  const { speed, motion, rebindings } = preferences.value;
  const name = lastName();
  const bindings = BINDABLE.flatMap((device) =>
    Object.entries(rebindings[device]).map(([action, inputs]) => [`${device}.${action}`, inputs]),
  );
  return {
    ...(name !== "" && { name }),
    ...(speed !== 1 && { speed }),
    ...(motion !== "system" && { motion }),
    ...Object.fromEntries(bindings),
    ...Object.fromEntries(tutorialsDone().map((game) => [`taught.${game}`, true])),
  };
}

/** Another client may have written them, so what makes no sense is passed over. */
export function adoptSettings(settings: Readonly<Record<string, unknown>>): void {
  const under = (prefix: string): [string, unknown][] =>
    Object.entries(settings).flatMap(([name, value]) =>
      name.startsWith(`${prefix}.`) && value !== null ? [[name.slice(prefix.length + 1), value]] : [],
    );
  const bindings = Object.fromEntries(BINDABLE.map((device) => [device, Object.fromEntries(under(device))]));
  const { speed, motion, rebindings } = preferencesIn({ ...settings, rebindings: bindings });
  prefer({ speed, motion, rebindings });
  saveName(typeof settings.name === "string" ? settings.name : "");
  for (const [game] of under("taught")) markTutorialDone(game);
}
