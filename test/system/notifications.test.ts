/** No real subscription is ever made: `pushManager` is replaced, and pushes come through the DevTools protocol. */
import type { BrowserContext, Page } from "playwright-core";
import { connect } from "takeback/client";
import { expect, onTestFinished, test } from "vitest";
import type { PushAddress } from "../../shared/protocol/push.ts";
import { countOf } from "../store/stores.ts";
import { pushService } from "../support/push-service.ts";
import { scratchFolder } from "../support/scratch.ts";
import { serve } from "../support/serve.ts";
import { seriousFindings } from "./accessibility.ts";
import { PATIENTLY, withBrowser } from "./fixtures.ts";

const visit = withBrowser();

async function served(env: Record<string, string> = {}) {
  const dataDir = scratchFolder();
  const server = await serve([], { DATA_DIR: dataDir, ...env });
  onTestFinished(async () => void (await server.stop()));
  return { url: server.url, subscriptions: () => countOf({ dataDir }, "push_subscriptions") };
}

/** The permission starts as `default`, and asking for it gives `answer`. */
function stubPush(context: BrowserContext, address: PushAddress | null, answer = "granted") {
  return context.addInitScript(`{
    const address = ${JSON.stringify(address)};
    const held = () => localStorage.testKey ? {
      endpoint: address.endpoint,
      options: { applicationServerKey: new Uint8Array(JSON.parse(localStorage.testKey)).buffer },
      toJSON: () => address,
      unsubscribe: async () => delete localStorage.testKey,
    } : null;
    PushManager.prototype.getSubscription = async () => held();
    PushManager.prototype.subscribe = async ({ applicationServerKey }) => {
      localStorage.testKey = JSON.stringify([...applicationServerKey]);
      return held();
    };
    Object.defineProperty(Notification, "permission", { get: () => localStorage.testPermission ?? "default" });
    Notification.requestPermission = async () => (localStorage.testPermission = "${answer}");
  }`);
}

const toggle = (page: Page) => page.getByRole("checkbox", { name: "Notifications" });

test("a player opts in from a match, is told of its end, and a click on the notification opens it", async () => {
  const service = await pushService();
  const { url, subscriptions } = await served({ PUSH_SERVICES: service.origin });
  const server = connect(url);
  const mailbox = service.subscribe(await server.pushKey());
  const ada = await server.create({ game: "skirmish", name: "<b>Ada</b>", players: 2, turnSeconds: 86_400 });
  onTestFinished(() => ada.close());

  const bo = await visit(url);
  const { page } = bo;
  const context = page.context();
  await stubPush(context, mailbox.address);
  await context.grantPermissions(["notifications"]);
  await page.goto(`${url}/#join=${ada.invite}`);
  await page.reload();
  await bo.join("Bo");
  await ada.start();
  await bo.button("Notify me").waitFor();
  expect(await seriousFindings(page)).toEqual([]);
  expect([await page.evaluate("Notification.permission"), context.serviceWorkers()]).toEqual(["default", []]);

  const devTools = await context.newCDPSession(page);
  const registered = new Promise<string>((resolve) =>
    devTools.on("ServiceWorker.workerRegistrationUpdated", ({ registrations: [first] }) => {
      if (first) resolve(first.registrationId);
    }),
  );
  await devTools.send("ServiceWorker.enable");
  await bo.press("Notify me");
  await bo.button("Notify me").waitFor({ state: "detached" });
  expect(await subscriptions()).toBe(1);

  await page.goto(url);
  await ada.until(({ seats }) => !seats[1].connected);
  await ada.resign();
  await expect.poll(() => mailbox.titles().at(-1), PATIENTLY).toBe("You won");
  const data = JSON.stringify(mailbox.requests.at(-1).message);
  await devTools.send("ServiceWorker.deliverPushMessage", {
    origin: url,
    registrationId: await registered,
    data,
  });
  const [worker] = context.serviceWorkers();
  const shown = () =>
    worker.evaluate("registration.getNotifications().then((all) => all.map((n) => [n.title, n.body]))");
  await expect
    .poll(shown, PATIENTLY)
    .toEqual([["You won · Skirmish", expect.stringContaining("<b>Ada</b>")]]);

  // The protocol has no click on a notification, and one made by a script may not take the focus.
  await worker.evaluate(`registration.getNotifications().then(([notification]) => {
    WindowClient.prototype.focus = async () => undefined;
    const event = new NotificationEvent("notificationclick", { notification });
    event.waitUntil = () => undefined;
    dispatchEvent(event);
  })`);
  await bo.board.waitFor();
  expect([page.url(), await shown()]).toEqual([`${url}/#join=${ada.invite}`, []]);

  await page.goto(url);
  expect((await page.reload()).fromServiceWorker()).toBe(false);
  await bo.press("Settings");
  await expect.poll(() => toggle(page).isChecked(), PATIENTLY).toBe(true);
  expect(await seriousFindings(page)).toEqual([]);
  await toggle(page).click();
  await expect.poll(subscriptions, PATIENTLY).toBe(0);
});

test("the setting says why it cannot be turned on, and the page has a manifest with its icons", async () => {
  const { url } = await served();
  const explains = async (prepare: (context: BrowserContext) => Promise<unknown>, text: string) => {
    const visitor = await visit(url);
    const { page } = visitor;
    await stubPush(page.context(), null, "denied");
    await prepare(page.context());
    await page.reload();
    await visitor.press("Settings");
    if (text.includes("blocked")) await toggle(page).click();
    await page.getByText(text).waitFor();
    expect([await toggle(page).isDisabled(), await toggle(page).isChecked()]).toEqual([true, false]);
    return page;
  };
  await explains(
    (context) => context.addInitScript(`Object.defineProperty(window, "isSecureContext", { value: false })`),
    "secure page",
  );
  await explains(
    (context) => context.addInitScript("delete Navigator.prototype.serviceWorker"),
    "Home Screen",
  );
  await explains(
    (context) => context.route("**/api/push", (route) => route.fulfill({ json: { key: null } })),
    "sends no",
  );
  const page = await explains(async () => undefined, "blocked for this site");

  const devTools = await page.context().newCDPSession(page);
  const { errors, data, url: address } = await devTools.send("Page.getAppManifest");
  expect(errors).toEqual([]);
  for (const { src } of JSON.parse(data).icons)
    expect((await fetch(new URL(src, address))).headers.get("content-type")).toBe("image/png");
  // So that they are also found under a path.
  expect(await (await fetch(url)).text()).not.toMatch(/href="\//);
});
