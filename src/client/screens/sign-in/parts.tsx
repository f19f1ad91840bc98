/** What the first bundle has of signing in. The rest is fetched only from a server that offers it. */
import type { VNode } from "preact";
import type { Server, SignInInfo } from "../../connection/index.ts";
import { useObservable } from "../widgets/hooks.ts";
import { onDemand } from "../widgets/on-demand.tsx";
import { provideTokens, signInState } from "./state.ts";

const Button = onDemand(async () => (await import("./account-button.tsx")).AccountButton);

export async function startSignIn(server: Server, info: SignInInfo | undefined): Promise<void> {
  if (info) await (await import("./arrive.ts")).arrive(server, info);
  else provideTokens();
}

/** A guest who must sign in has a whole screen for it instead. */
export function SignInTool(): VNode | null {
  const state = useObservable(signInState);
  if (!state || (!state.account && state.info.required)) return null;
  return <Button {...state} />;
}

export function SignInNotice(): VNode | null {
  const state = useObservable(signInState);
  if (!state?.problem) return null;
  return (
    <div class="card revoked">
      <p role="alert">{state.problem}</p>
      <button type="button" onClick={() => signInState.set({ ...state, problem: null })}>
        Got it
      </button>
    </div>
  );
}
