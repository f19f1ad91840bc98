import type { Logger } from "pino";
import type { PushAddress } from "../../../shared/protocol/push.ts";
import { refuse } from "../../../shared/protocol/reply.ts";
import type { Profiles } from "../lobby/profiles.ts";
import { fromStore, refused } from "../session/refusals.ts";
import type { Journal } from "../store/journal.ts";
import { BROWSER_SERVICES, isService, SERVICE_FORM, serviceOf } from "./services.ts";
import { CONTACT_FORM, isContact, isPublicKey, vapidKeys } from "./vapid.ts";

export interface PushOptions {
  /** The origins that the server may post to, besides the browsers' own push services. A host may begin with `*.`. */
  readonly services?: readonly string[] | undefined;
  /** A `mailto:` or `https:` address at which push services can reach the operator. By default, the page's origin. */
  readonly contact?: string | undefined;
}

interface SubscriptionsOptions {
  readonly journal: Journal;
  readonly profiles: Profiles;
  /** From `servicesOf`. */
  readonly services: readonly string[];
  readonly log: Logger;
}

const LONGEST_ORIGIN = 270;

const OFF = refuse("push-off", "This server sends no notifications.");
const UNKNOWN_SERVICE = refuse(
  "unknown-push-service",
  "This server does not post to that push service. Its operator can list it in PUSH_SERVICES.",
);
const BAD_KEY = refuse("invalid", "subscription.keys.p256dh: Expected a point on the curve P-256");

/** All that the server may post to, which is nothing if push is off. It throws if an option is malformed. */
export function servicesOf(options: PushOptions | false = {}): readonly string[] {
  if (options === false) return [];
  const { services = [], contact } = options;
  const malformed = services.find((service) => !isService(service));
  if (malformed !== undefined)
    throw new Error(`push.services has ${JSON.stringify(malformed)}, but takes ${SERVICE_FORM}.`);
  if (contact !== undefined && !isContact(contact))
    throw new Error(`push.contact is ${JSON.stringify(contact)}, but takes ${CONTACT_FORM}.`);
  return [...BROWSER_SERVICES, ...services];
}

/** A device has one subscription at most. Any node can answer. */
export class Subscriptions {
  readonly #options: SubscriptionsOptions;

  constructor(options: SubscriptionsOptions) {
    this.#options = options;
  }

  /** Null if push is off. The first call on a store makes the key. */
  async publicKey(): Promise<string | null> {
    const { journal, services, log } = this.#options;
    return services.length === 0 ? null : (await fromStore(vapidKeys(journal), log)).publicKey;
  }

  /** `origin` is that of the page which asks. */
  async subscribe(key: string, address: PushAddress, origin = ""): Promise<void> {
    const { journal, profiles, services, log } = this.#options;
    if (services.length === 0) throw refused(OFF);
    const service = serviceOf(address.endpoint, services);
    if (service === undefined) throw refused(UNKNOWN_SERVICE);
    if (!isPublicKey(address.keys.p256dh)) throw refused(BAD_KEY);
    const { device, members } = await profiles.identifyAndKeep(key);
    const site = origin.length <= LONGEST_ORIGIN && isContact(origin) ? origin : null;
    const isNew = await fromStore(journal.push.subscribe({ ...address, device, service, site }), log);
    if (isNew) await fromStore(journal.push.addReminders(members), log);
  }

  async unsubscribe(key: string): Promise<void> {
    const { journal, profiles, log } = this.#options;
    await fromStore(journal.push.unsubscribe((await profiles.identify(key)).device), log);
  }
}
