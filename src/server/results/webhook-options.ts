/** Apart from the webhook itself, so that reading the settings loads nothing more. */

export interface WebhookOptions {
  /** Where each result is posted. */
  readonly url: string;
  /** `whsec_` and 24 to 64 bytes in base 64. While you change it, give both the new and the old. */
  readonly secret: string | readonly string[];
}

export const WEBHOOK_URL_FORM =
  "an address such as https://example.com/results, with no user or password before the host";
export const WEBHOOK_SECRET_FORM =
  "one or two secrets, each whsec_ and 24 to 64 bytes in base 64, as `echo whsec_$(openssl rand -base64 32)` makes one";

const KEY_BYTES = { least: 24, most: 64 };

/** `fetch` refuses an address with a user or a password. */
export function isWebhookUrl(url: string): boolean {
  if (!URL.canParse(url)) return false;
  const { protocol, username, password } = new URL(url);
  return /^https?:$/.test(protocol) && username === "" && password === "";
}

export function areWebhookSecrets(secrets: readonly string[]): boolean {
  return secrets.length >= 1 && secrets.length <= 2 && secrets.every(isSecret);
}

function isSecret(secret: string): boolean {
  const [, encoded = ""] = /^whsec_(.+)$/.exec(secret) ?? [];
  const key = Buffer.from(encoded, "base64");
  // Node's decoder skips what is not base 64, and a receiver's may not.
  return key.toString("base64") === encoded && key.length >= KEY_BYTES.least && key.length <= KEY_BYTES.most;
}
