import type { Account, BeginRequest, FinishRequest, SignInStart } from "../../../shared/protocol/sign-in.ts";
import { call, type Endpoint } from "./api.ts";

/** Signing in at the server's OpenID Connect provider, and what can be done with the `token` of `connect`. */
export interface SignInCalls {
  /** Gives the address to send the browser to. Keep `attempt`, a key from `newKey`, until it is back at `page`. */
  beginSignIn(request: BeginRequest): Promise<SignInStart>;
  /** Gives a token for `connect`. `answer` is the query string that the browser came back with. */
  finishSignIn(request: FinishRequest): Promise<string>;
  /** Whose the token is. */
  account(): Promise<Account>;
  /**
   * Ends this sign-in on the server, or all of the account's, with their notifications. A token from `authenticate`
   * stays good, and `profile` names the key whose notifications end.
   */
  signOut(options?: { readonly everywhere?: boolean; readonly profile?: string }): Promise<void>;
}

export function signInCalls(server: Endpoint): SignInCalls {
  return {
    beginSignIn: (request) => call(server.url, "sign-in/begin", request),
    finishSignIn: async (request) =>
      (await call<{ token: string }>(server.url, "sign-in/finish", request)).token,
    account: () => call(server, "account", {}),
    signOut: async (options = {}) => void (await call(server, "sign-out", options)),
  };
}
