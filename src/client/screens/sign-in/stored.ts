/** What the browser keeps of a sign-in, and how it forgets the player afterwards. */
import { unsubscribeInBrowser } from "../notifications/subscription.ts";
import { read, readList, write, writeList } from "../storage/browser-storage.ts";
import { clearPlayer } from "../storage/clear-player.ts";

const TOKEN = "takeback.token";
/** The id of the account that the rest of the storage is of. Each tab notes it too, for its own tickets. */
const ACCOUNT = "takeback.account";
const SIGNED_OUT = "takeback.signed-out";
const LOGINS = "takeback.logins";
const NOTICE = "takeback.sign-in-notice";

const LOGIN_MS = 60 * 60 * 1000;
const LOGINS_KEPT = 5;

/** One that has been begun here. Several tabs may have one each. */
interface Login {
  /** "" for one at the host's own page. */
  readonly state: string;
  readonly attempt: string;
  /** Where the player was. It is sent to no server, as it may hold an invite. */
  readonly fragment: string;
  readonly at: number;
}

export function ownToken(): string | undefined {
  return read("localStorage", TOKEN) ?? undefined;
}

export function saveToken(token: string | undefined): void {
  write("localStorage", TOKEN, token ?? null);
  write("localStorage", SIGNED_OUT, token ? null : "yes");
}

export function storedAccount(): string | null {
  return read("localStorage", ACCOUNT);
}

export function saveAccount(id: string | null): void {
  const ofTab = read("sessionStorage", ACCOUNT);
  if (ofTab !== null && ofTab !== id) clearPlayer("sessionStorage");
  write("localStorage", ACCOUNT, id);
  write("sessionStorage", ACCOUNT, id);
}

/** If so, the provider may still remember that player, and must not let the next one in as them. */
export function hasSignedOut(): boolean {
  return read("localStorage", SIGNED_OUT) !== null;
}

export function saveLogin(login: Omit<Login, "at">): void {
  writeList(LOGINS, [{ ...login, at: Date.now() }, ...logins()].slice(0, LOGINS_KEPT));
}

export function takeLogin(state: string): Login | undefined {
  const all = logins();
  const others = all.filter((login) => login.state !== state);
  writeList(LOGINS, others);
  return all.find((login) => login.state === state);
}

function logins(): Login[] {
  return readList(LOGINS, isLogin).filter(({ at }) => Date.now() < at + LOGIN_MS);
}

function isLogin(item: unknown): item is Login {
  const { state, attempt, fragment, at } = Object(item);
  return [state, attempt, fragment].every((each) => typeof each === "string") && typeof at === "number";
}

/** What `forgetAndReload` left to be said after the reload. */
export function takeNotice(): string | null {
  const notice = read("sessionStorage", NOTICE);
  write("sessionStorage", NOTICE, null);
  return notice;
}

/**
 * Drops the token, the key, the tickets, the name and the notifications, and reloads the page. It never resolves.
 * `token` is the next player's.
 */
export async function forgetAndReload(
  next: { notice?: string; token?: string | undefined } = {},
): Promise<never> {
  await unsubscribeInBrowser().catch(() => undefined);
  clearPlayer("localStorage");
  clearPlayer("sessionStorage");
  saveToken(next.token);
  write("sessionStorage", NOTICE, next.notice ?? null);
  location.reload();
  return new Promise(() => undefined);
}
