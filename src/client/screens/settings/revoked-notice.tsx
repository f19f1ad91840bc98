import type { VNode } from "preact";
import { wasRevoked } from "../storage/profile-sync.ts";
import { useObservable } from "../widgets/hooks.ts";

export function RevokedNotice(): VNode | null {
  if (!useObservable(wasRevoked)) return null;
  return (
    <div class="card revoked">
      <p role="alert">
        This device was removed from its profile, or its key was changed elsewhere. You now play as a new
        guest. To get your record back, enter a link code or your recovery key under Your devices.
      </p>
      <button type="button" onClick={() => wasRevoked.set(false)}>
        Got it
      </button>
    </div>
  );
}
