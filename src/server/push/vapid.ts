import { createECDH, ECDH } from "node:crypto";
import type { Journal } from "../store/journal.ts";

const CURVE = "prime256v1";

/** In base64url. Push services take a push only if it is signed by the key that the browser subscribed with. */
export interface VapidKeys {
  readonly publicKey: string;
  readonly privateKey: string;
}

/** The store's secret is 32 random bytes, which is what a private key on this curve is. */
export async function vapidKeys(journal: Journal): Promise<VapidKeys> {
  const privateKey = await journal.secret("vapid");
  const pair = createECDH(CURVE);
  pair.setPrivateKey(privateKey, "base64url");
  return { publicKey: pair.getPublicKey("base64url"), privateKey };
}

export function isPublicKey(base64url: string): boolean {
  try {
    ECDH.convertKey(base64url, CURVE, "base64url");
    return true;
  } catch {
    return false;
  }
}

export const CONTACT_FORM = "an address such as mailto:you@example.com or https://example.com";

/** Whether it will do as the subject of a signature. Apple refuses one on localhost. */
export function isContact(text: string): boolean {
  return /^(mailto:[^@\s]+@|https:\/\/)[\w-]+(\.[\w-]+)+([:/]\S*)?$/.test(text) && URL.canParse(text);
}
