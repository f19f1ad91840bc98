import { write } from "./browser-storage.ts";

/** These say nothing of who has played. Whatever else is stored goes, so a new key needs no line here. */
const KEPT = ["takeback.preferences", "takeback.password"];

export function clearPlayer(area: "localStorage" | "sessionStorage"): void {
  try {
    for (const key of Object.keys(window[area]))
      if (key.startsWith("takeback.") && !KEPT.includes(key)) write(area, key, null);
  } catch {
    // Storage that is forbidden holds nothing.
  }
}
