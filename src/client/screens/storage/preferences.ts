/** What a player has set, for every game and match in this browser. */
import type { Motion } from "../../board/scene.ts";
import { type Rebindings, rebindingsIn } from "../../input/actions/bindings.ts";
import { Observable } from "../../input/observable.ts";
import { speaker } from "../../sound/speaker.ts";
import { read, recordIn, write } from "./browser-storage.ts";

export const SPEEDS = [1, 2, 4] as const;
export const MOTIONS = ["system", "full", "reduced"] as const;

export interface Preferences {
  readonly speed: (typeof SPEEDS)[number];
  readonly motion: (typeof MOTIONS)[number];
  readonly muted: boolean;
  /** From 0 to 1. */
  readonly volume: number;
  readonly rebindings: Rebindings;
}

const KEY = "takeback.preferences";
const systemReducesMotion = matchMedia("(prefers-reduced-motion: reduce)");

export const preferences = new Observable(stored());

export function prefer(change: Partial<Preferences>): void {
  preferences.set({ ...preferences.value, ...change });
  write("localStorage", KEY, JSON.stringify(preferences.value));
}

/** To the next faster, and from the fastest back to normal. */
export function changeSpeed(): void {
  prefer({ speed: SPEEDS.find((speed) => speed > preferences.value.speed) ?? 1 });
}

export function motion(): Motion {
  const { speed, motion: wanted } = preferences.value;
  return { speed, reduced: wanted === "system" ? systemReducesMotion.matches : wanted === "reduced" };
}

/** Keeps the speaker and the style sheet in sync with the preferences, also those set in another tab. */
export function applyPreferences(): void {
  function apply(): void {
    const { muted, volume } = preferences.value;
    speaker.volume = muted ? 0 : volume;
    document.documentElement.dataset.motion = motion().reduced ? "reduced" : "full";
  }
  apply();
  preferences.subscribe(apply);
  systemReducesMotion.addEventListener("change", apply);
  window.addEventListener("storage", ({ key }) => key === KEY && preferences.set(stored()));
}

function stored(): Preferences {
  return preferencesIn(recordIn(read("localStorage", KEY)));
}

/** Another release may have written them, so each value that makes no sense falls back by itself. */
export function preferencesIn(record: Readonly<Record<string, unknown>>): Preferences {
  const { speed, motion, muted, volume, rebindings } = record;
  return {
    speed: SPEEDS.find((each) => each === speed) ?? 1,
    motion: MOTIONS.find((each) => each === motion) ?? "system",
    muted: muted === true,
    volume: typeof volume === "number" && volume >= 0 && volume <= 1 ? volume : 0.6,
    rebindings: rebindingsIn(rebindings),
  };
}
