import type { Account, SignInInfo } from "../../connection/index.ts";
import { Observable } from "../../input/observable.ts";

export interface SignInState {
  readonly info: SignInInfo;
  /** Null for a guest. */
  readonly account: Account | null;
  /** Why the last sign-in failed or ended, until the player has read it. */
  readonly problem: string | null;
}

export type TokenSource = (refused?: string) => Promise<string | undefined>;

/** Null on a server that has no sign-in. */
export const signInState = new Observable<SignInState | null>(null);

let provide: (source?: TokenSource) => void;
const source = new Promise<TokenSource | undefined>((resolve) => {
  provide = resolve;
});

/** For `connect`. Calls wait until it is known who is here, or an account's key would be taken for a revoked guest's. */
export const currentToken: TokenSource = async (refused) => (await source)?.(refused);

/** With nothing, every call is a guest's. */
export function provideTokens(tokens?: TokenSource): void {
  provide(tokens);
}
