import { expect, test } from "vitest";
import { readSettings } from "../../src/server/cli/settings.ts";
import { BROWSER_SERVICES, isService, serviceOf } from "../../src/server/push/services.ts";
import { servicesOf } from "../../src/server/push/subscriptions.ts";
import { isContact } from "../../src/server/push/vapid.ts";

test.each([
  "https://fcm.googleapis.com/fcm/send/abc:def",
  "https://fcm.googleapis.com/wp/abc",
  "https://updates.push.services.mozilla.com/wpush/v2/abc",
  "https://web.push.apple.com/abc",
  "https://wns2-par02p.notify.windows.com/w/?token=a%2bb",
])("%s is a browser's", (endpoint) => expect(serviceOf(endpoint, BROWSER_SERVICES)).toBeDefined());

test.each([
  "",
  "fcm.googleapis.com/abc",
  "http://fcm.googleapis.com/abc",
  "http://web.push.apple.com/abc",
  "https://fcm.googleapis.com:8443/abc",
  "https://web.push.apple.com:8443/abc",
  "https://ada:secret@fcm.googleapis.com/abc",
  "https://fcm.googleapis.com@example.com/abc",
  "https://fcm.googleapis.com\\@example.com/abc",
  "https://fcm.googleapis.com.example.com/abc",
  "https://fcm.googleapis.com./abc",
  "https://storage.googleapis.com/abc",
  "https://push.apple.com/abc",
  "https://.push.apple.com/abc",
  "https://webpush.apple.com/abc",
  "https://example.com/.push.apple.com/",
  "https://example.com#.push.apple.com/",
  "blob:https://fcm.googleapis.com/abc",
  "https://fcm.googleapis.com/a\u0000b",
  "https://127.0.0.1/abc",
])("%j is not", (endpoint) => expect(serviceOf(endpoint, BROWSER_SERVICES)).toBeUndefined());

test("an operator's entry allows its own scheme, host and port, and no other", () => {
  const services = servicesOf({ services: ["http://push.test:8080", "https://*.push.test"] });
  const allowed = (origin: string) => serviceOf(`${origin}/abc`, services) !== undefined;
  expect(
    ["http://push.test:8080", "https://a.b.push.test", "https://web.push.apple.com"].map(allowed),
  ).not.toContain(false);
  expect(["http://push.test", "https://push.test:8080", "https://push.test"].map(allowed)).not.toContain(
    true,
  );
});

test("a malformed setting is refused by its name", () => {
  expect(
    ["push.test", "https://push.test/path", "https://*", "https://a.*.test", "ftp://a.test"].filter(
      isService,
    ),
  ).toEqual([]);
  expect(
    ["https://localhost", "mailto:ada@localhost", "ada@example.com", "http://example.com"].filter(isContact),
  ).toEqual([]);
  expect(() => servicesOf({ services: ["push.test"] })).toThrow('push.services has "push.test"');
  const read = (settings: object) => () => readSettings({ ...settings }, "no-such-file");
  expect(read({ PUSH_SERVICES: "push.test" })).toThrow('PUSH_SERVICES is "push.test", but takes origins');
  expect(read({ PUSH: "no" })).toThrow("on or off");
  expect(read({ PUSH_SERVICES: "https://push.test/, https://*.b.test" })().PUSH_SERVICES).toEqual([
    "https://push.test",
    "https://*.b.test",
  ]);
});
