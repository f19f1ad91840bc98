/** The push services that the server may post to. An endpoint comes from a player, and could otherwise name any host. */

/** Of Chrome and the browsers built on it, Firefox, Safari, and Edge. */
export const BROWSER_SERVICES: readonly string[] = [
  "https://fcm.googleapis.com",
  "https://updates.push.services.mozilla.com",
  "https://*.push.apple.com",
  "https://*.notify.windows.com",
];

export const SERVICE_FORM = "origins such as https://push.example.com or https://*.example.com";

const WILDCARD = "*.";

/** An origin as a browser writes it. Its host may begin with `*.`, which stands for any subdomain. */
export function isService(text: string): boolean {
  const origin = text.replace(`//${WILDCARD}`, "//any.");
  return /^https?:\/\/[^*]+$/.test(origin) && URL.canParse(origin) && new URL(origin).origin === origin;
}

/** The entry that allows an endpoint, if any does. */
export function serviceOf(endpoint: string, services: readonly string[]): string | undefined {
  if (!/^[\x21-\x7e]+$/.test(endpoint) || !URL.canParse(endpoint)) return undefined;
  const { origin, href } = new URL(endpoint);
  // So it has no credentials, and no spelling of its host that another parser might read otherwise.
  if (!endpoint.startsWith(`${origin}/`) || !href.startsWith(`${origin}/`)) return undefined;
  return services.find((service) => {
    const [scheme = "", domain] = service.split(WILDCARD);
    if (domain === undefined) return origin === service;
    if (!origin.startsWith(scheme) || !origin.endsWith(`.${domain}`)) return false;
    return /^([a-z\d-]+\.)+$/.test(origin.slice(scheme.length, -domain.length));
  });
}
