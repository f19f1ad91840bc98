import { saveName } from "../storage/browser-storage.ts";
import { clearPlayer } from "../storage/clear-player.ts";
import { becomeNewGuest, wasRevoked } from "../storage/profile-sync.ts";

/** After an erasure: the browser forgets its player, and goes on as a new guest. */
export function forgetPlayer(): void {
  // First, while there is a name to change, so that the field for it hears of it.
  saveName("");
  clearPlayer("localStorage");
  clearPlayer("sessionStorage");
  becomeNewGuest();
  // A request that was under way may have found the old key revoked.
  wasRevoked.set(false);
}
