import { saveName, write } from "../storage/browser-storage.ts";
import { becomeNewGuest, wasRevoked } from "../storage/profile-sync.ts";

/** These say nothing of who has played. Whatever else is stored goes, so a new key needs no line here. */
const KEPT = ["takeback.preferences", "takeback.password"];

/** After an erasure: the browser forgets its player, and goes on as a new guest. */
export function forgetPlayer(): void {
  // First, while there is a name to change, so that the field for it hears of it.
  saveName("");
  for (const area of ["localStorage", "sessionStorage"] as const)
    for (const key of keysOf(area))
      if (key.startsWith("takeback.") && !KEPT.includes(key)) write(area, key, null);
  becomeNewGuest();
  // A request that was under way may have found the old key revoked.
  wasRevoked.set(false);
}

function keysOf(area: "localStorage" | "sessionStorage"): string[] {
  try {
    return Object.keys(window[area]);
  } catch {
    return [];
  }
}
