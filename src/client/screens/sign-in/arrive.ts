/** Finds out who is here as the page loads, and finishes a login that the browser has come back from. */
import { type Account, connect, RefusedError, type Server, type SignInInfo } from "../../connection/index.ts";
import { serverUrl } from "../../server-address.ts";
import { lastName, profileKey, saveName } from "../storage/browser-storage.ts";
import { profileChanges, syncSettings } from "../storage/profile-sync.ts";
import { sharedSettings } from "../storage/shared-settings.ts";
import { messageOf } from "../widgets/hooks.ts";
import { finishLogin, returnFromHost } from "./login.ts";
import { provideTokens, type SignInState, signInState } from "./state.ts";
import { forgetAndReload, ownToken, saveAccount, storedAccount, takeNotice } from "./stored.ts";

const ENDED = "Your sign-in has ended. Sign in again to get your record and your matches back.";
const HOST_TIMEOUT_MS = 10_000;

/** It may change the address, or reload the page and never resolve. */
export async function arrive(server: Server, info: SignInInfo): Promise<void> {
  const failure = info.oidc ? await finishLogin(server).then(() => null, messageOf) : null;
  if (info.page) returnFromHost();
  const known = storedAccount();
  // A guest can play while the host's system is down.
  let hostToken = await fetchHostToken(info).catch((error: unknown) => {
    if (known !== null || info.required) throw error;
    return undefined;
  });
  const account = await accountOf(ownToken() ?? hostToken);
  if (!account && ownToken()) return forgetAndReload({ notice: ENDED });
  if (known !== null && known !== account?.id) return forgetAndReload({ token: ownToken() });
  saveAccount(account?.id ?? null);

  provideTokens(async (refused) => {
    if (!account) return undefined;
    if (refused === undefined) return ownToken() ?? hostToken;
    hostToken = ownToken() ? undefined : await fetchHostToken(info);
    if ((await accountOf(hostToken))?.id !== account.id) return forgetAndReload({ notice: ENDED });
    return hostToken;
  });
  // Settings are not worth keeping anyone out for, and are synced again at each focus.
  if (account && known === null) await bringSettings(server, account).catch(() => undefined);
  const state = { info, account, problem: failure ?? takeNotice() };
  signInState.set(state);
  followChanges(state);
}

async function fetchHostToken({ tokenPath }: SignInInfo): Promise<string | undefined> {
  if (tokenPath === undefined) return undefined;
  try {
    const response = await fetch(tokenPath, {
      cache: "no-store",
      signal: AbortSignal.timeout(HOST_TIMEOUT_MS),
    });
    if (response.status === 401) return undefined;
    const { token } = await response.json();
    if (response.ok && typeof token === "string") return token;
  } catch {
    // It is reported below, like an answer that has no token.
  }
  throw new Error(`It is not known who you are, as ${tokenPath} gave neither a token nor a 401.`);
}

async function accountOf(token: string | undefined): Promise<Account | null> {
  if (token === undefined) return null;
  return connect(serverUrl(), { token })
    .account()
    .catch((error: unknown) => {
      if (error instanceof RefusedError && error.code === "wrong-token") return null;
      throw error;
    });
}

/** The first call joins this browser's record to the account, which then takes the settings that it lacks. */
async function bringSettings(server: Server, { name }: Account): Promise<void> {
  const ours = Object.entries(sharedSettings());
  const theirs = (await server.settings(profileKey())) ?? {};
  const lacking = Object.fromEntries(ours.filter(([setting]) => !(setting in theirs)));
  await server.settings(profileKey(), lacking).catch(() => undefined);
  await syncSettings(server);
  // It is shown in the field for the name before it is used.
  if (name !== null && lastName() === "") saveName(name);
}

/** Another tab may sign in or out, also while this page is in the back-forward cache. */
function followChanges({ account }: SignInState): void {
  const check = (): void => {
    if (storedAccount() !== (account?.id ?? null)) location.reload();
  };
  window.addEventListener("storage", check);
  window.addEventListener("pageshow", check);
  // An erasure empties the storage in this tab.
  profileChanges.subscribe(() => {
    if (account && storedAccount() === null) void forgetAndReload({ notice: "Your data was erased." });
  });
}
