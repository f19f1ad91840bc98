import type { VNode } from "preact";
import { signInState } from "../sign-in/state.ts";
import { wasRevoked } from "../storage/profile-sync.ts";
import { useObservable } from "../widgets/hooks.ts";

export function RevokedNotice(): VNode | null {
  if (!useObservable(wasRevoked)) return null;
  return (
    <div class="card revoked">
      <p role="alert">
        This device was removed from its profile, its key was changed elsewhere, or its data was erased. You
        now play as a new guest. To get back a record that was not erased, enter a link code or your recovery
        key under Your devices.
        {signInState.value &&
          " If you have signed in on another device, your record is in that account: sign in here too."}
      </p>
      <button type="button" onClick={() => wasRevoked.set(false)}>
        Got it
      </button>
    </div>
  );
}
