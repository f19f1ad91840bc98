/** The way to the provider or the host's page and back, and out again. */
import { newKey, type Server, type SignInInfo } from "../../connection/index.ts";
import { profileKey } from "../storage/browser-storage.ts";
import { forgetAndReload, hasSignedOut, saveLogin, saveToken, takeLogin } from "./stored.ts";

const ownPage = (): string => new URL(".", location.href).href;

export async function beginLogin(server: Server, { oidc, page }: SignInInfo): Promise<void> {
  const attempt = newKey();
  const { url, state } = oidc
    ? await server.beginSignIn({ attempt, page: ownPage(), fresh: hasSignedOut() })
    : { url: page ?? "", state: "" };
  saveLogin({ state, attempt, fragment: location.hash });
  location.assign(url);
}

/** It does nothing unless the address holds a provider's answer, which it takes out of the history. */
export async function finishLogin(server: Server): Promise<void> {
  const answer = location.search;
  const parameters = new URLSearchParams(answer);
  const state = parameters.get("state");
  if (!state || !(parameters.has("code") || parameters.has("error"))) return;
  const login = takeLogin(state);
  history.replaceState(null, "", location.pathname + (login?.fragment ?? ""));
  if (!login) throw new Error("That sign-in was not begun in this browser, or is too old. Sign in again.");
  saveToken(await server.finishSignIn({ attempt: login.attempt, page: ownPage(), answer }));
}

export function returnFromHost(): void {
  const fragment = takeLogin("")?.fragment;
  if (fragment && location.hash === "") history.replaceState(null, "", fragment);
}

/** If the server cannot be told, this rejects and the player stays signed in. */
export async function signOut(server: Server, everywhere: boolean): Promise<void> {
  await server.signOut({ everywhere, profile: profileKey() });
  history.replaceState(null, "", location.pathname);
  await forgetAndReload();
}
