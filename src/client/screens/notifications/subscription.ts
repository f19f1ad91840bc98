/** This browser's subscription to notifications. Until its player turns them on, it has no service worker. */
import { connect, RefusedError } from "../../connection/index.ts";
import { Observable } from "../../input/observable.ts";
import { serverUrl } from "../../server-address.ts";
import { currentToken } from "../sign-in/state.ts";
import { profileKey, read, write } from "../storage/browser-storage.ts";
import { profileChanges, withKey } from "../storage/profile-sync.ts";

/** Why they cannot be turned on. */
export type Obstacle = "insecure" | "unsupported" | "denied" | "server";

/** It is this device's own, and does not follow the profile. */
const WANTED = "takeback.notifications";
const LASTING_REFUSALS = ["push-off", "unknown-push-service"];

const server = connect(serverUrl(), { token: currentToken });

export const isNotifying = new Observable(false);

/** Undefined if there is none. A server that cannot be asked just now gets the benefit of the doubt. */
export async function findObstacle(): Promise<Obstacle | undefined> {
  if ((await server.pushKey().catch(() => undefined)) === null) return "server";
  return browserObstacle();
}

export function browserObstacle(): Obstacle | undefined {
  if (!isSecureContext) return "insecure";
  if (!("serviceWorker" in navigator && "PushManager" in window && "Notification" in window))
    return "unsupported";
  return Notification.permission === "denied" ? "denied" : undefined;
}

/** Call it straight from a click, as browsers ask for permission only then. */
export async function turnOn(): Promise<void> {
  if ((await Notification.requestPermission()) !== "granted")
    throw new Error("The browser was not given permission to show notifications.");
  await subscribe();
  setWanted(true);
}

/** Either half is enough: a push to a subscription that the browser has ended makes the server delete it. */
export async function turnOff(): Promise<void> {
  await Promise.any([unsubscribeInBrowser(), server.unsubscribePush(profileKey())]);
  setWanted(false);
}

export async function unsubscribeInBrowser(): Promise<void> {
  await (await (await registration())?.pushManager.getSubscription())?.unsubscribe();
}

/** Renews the subscription at each visit, since browsers replace them, and when the device gets another key. */
export function keepSubscribed(): void {
  const renew = (): void => {
    const isWanted = read("localStorage", WANTED) !== null;
    isNotifying.set(isWanted && !browserObstacle() && Notification.permission === "granted");
    if (!isNotifying.value) return;
    subscribe().catch((error: unknown) => {
      // While the server is only out of reach, what it has stored still holds.
      const isPassing = error instanceof RefusedError && !LASTING_REFUSALS.includes(error.code);
      if (!isPassing) isNotifying.set(false);
    });
  };
  profileChanges.subscribe(renew);
  window.addEventListener("storage", ({ key }) => key === WANTED && renew());
  renew();
}

/** Takes a match's notification off the screen. */
export async function dismissNotification(matchId: string): Promise<void> {
  const shown = isNotifying.value ? await (await registration())?.getNotifications({ tag: matchId }) : [];
  for (const notification of shown ?? []) notification.close();
}

async function subscribe(): Promise<void> {
  const key = await server.pushKey();
  if (key === null) throw new RefusedError("push-off", "This server sends no notifications.");
  const { pushManager } = await activeWorker();
  const applicationServerKey = bytesOf(key);
  // A browser refuses a second key while it has a subscription under another, as after the server's store was replaced.
  const old = await pushManager.getSubscription();
  const oldKey = new Uint8Array(old?.options.applicationServerKey ?? []);
  if (oldKey.join() !== applicationServerKey.join()) await old?.unsubscribe();
  const subscription = await pushManager
    .subscribe({ userVisibleOnly: true, applicationServerKey })
    .catch(() =>
      Promise.reject(new Error("The browser's push service is turned off, or cannot be reached.")),
    );
  const { p256dh = "", auth = "" } = subscription.toJSON().keys ?? {};
  const address = { endpoint: subscription.endpoint, keys: { p256dh, auth } };
  await withKey(server, (profile) => server.subscribePush(profile, address));
}

/** Not `serviceWorker.ready`, which may give the worker of a site that this one is mounted in. */
async function activeWorker(): Promise<ServiceWorkerRegistration> {
  const registered = await navigator.serviceWorker.register("./service-worker.js");
  const starting = registered.installing ?? registered.waiting;
  while (!registered.active && starting && starting.state !== "redundant")
    await new Promise((changed) => starting.addEventListener("statechange", changed, { once: true }));
  return registered;
}

async function registration(): Promise<ServiceWorkerRegistration | undefined> {
  const found = await navigator.serviceWorker.getRegistration();
  return found?.scope === new URL(".", location.href).href ? found : undefined;
}

function setWanted(isWanted: boolean): void {
  write("localStorage", WANTED, isWanted ? "yes" : null);
  isNotifying.set(isWanted);
}

function bytesOf(base64url: string): Uint8Array<ArrayBuffer> {
  const binary = atob(base64url.replaceAll("-", "+").replaceAll("_", "/"));
  return Uint8Array.from(binary, (character) => character.charCodeAt(0));
}
