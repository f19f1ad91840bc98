import type { VNode } from "preact";
import { connect, type SignInInfo } from "../../connection/index.ts";
import { serverUrl } from "../../server-address.ts";
import { messageOf, useAttempt } from "../widgets/hooks.ts";
import { beginLogin } from "./login.ts";
import { signInState } from "./state.ts";

/** Nothing, if the server names no place to sign in at. */
export function SignInButton({ info, primary }: { info: SignInInfo; primary?: boolean }): VNode | null {
  const { busy, run } = useAttempt();
  if (!info.oidc && !info.page) return null;
  const tell = (problem: string | null): void => signInState.set({ info, account: null, problem });

  function begin(): Promise<void> {
    tell(null);
    return beginLogin(connect(serverUrl()), info).catch((error: unknown) => tell(messageOf(error)));
  }

  return (
    <button
      type="button"
      class={primary ? "primary" : ""}
      aria-disabled={busy}
      onClick={() => busy || run(begin)}
    >
      Sign in
    </button>
  );
}
