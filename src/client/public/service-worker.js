// Shows notifications, and opens their matches. It handles no request and keeps no cache, so it cannot serve a stale page.

/** @typedef {import("../../../shared/protocol/push.ts").PushMessage} PushMessage */

/** A page that the browser has frozen does not answer. */
const ANSWER_MS = 500;

if (self instanceof ServiceWorkerGlobalScope) listen(self);

/** @param {ServiceWorkerGlobalScope} worker */
function listen(worker) {
  worker.addEventListener("install", () => void worker.skipWaiting());
  worker.addEventListener("push", (event) => event.waitUntil(show(worker, event.data?.json())));
  worker.addEventListener("notificationclick", (event) => {
    event.notification.close();
    event.waitUntil(openMatch(worker, event.notification.data));
  });
}

/**
 * Every push must be shown, or browsers end the subscription.
 * @param {ServiceWorkerGlobalScope} worker
 * @param {PushMessage} message
 */
function show({ registration }, message) {
  const { title, body, matchId, deadline } = message;
  const format = new Intl.DateTimeFormat("en", { weekday: "long", hour: "numeric", minute: "2-digit" });
  const options = {
    body: deadline === null ? body : `${body}\nTime is up on ${format.format(deadline)}`,
    icon: "icon-192.png",
    badge: "icon-badge.png",
    // A match has one notification at a time, and each new one alerts.
    tag: matchId,
    renotify: true,
    data: message,
  };
  return registration.showNotification(title, options);
}

/**
 * In the window that has the match, or else in one that shows the home page, or else in a new one.
 * @param {ServiceWorkerGlobalScope} worker
 * @param {PushMessage} message
 */
async function openMatch({ clients, registration }, { matchId, invite }) {
  const fragment = `#${new URLSearchParams({ open: matchId })}`;
  const all = await clients.matchAll({ type: "window", includeUncontrolled: true });
  const windows = all.filter(({ url }) => url.startsWith(registration.scope));
  const fragments = await Promise.all(windows.map(fragmentOf));
  const inMatch = windows[fragments.indexOf(`#${new URLSearchParams({ join: invite })}`)];
  const chosen = inMatch ?? windows[fragments.indexOf("")];
  if (!chosen) return clients.openWindow(registration.scope + fragment);
  chosen.postMessage({ matchId, fragment });
  return chosen.focus();
}

/**
 * A client's `url` need not follow the page's own navigation, so the page is asked.
 * @param {WindowClient} client
 * @returns {Promise<string>}
 */
function fragmentOf(client) {
  const { port1, port2 } = new MessageChannel();
  client.postMessage({}, [port2]);
  return new Promise((resolve) => {
    port1.onmessage = ({ data }) => resolve(data);
    setTimeout(() => resolve(new URL(client.url).hash || "#unknown"), ANSWER_MS);
  });
}
